"""Nothing that was measured is replaced, mixed or dropped in silence."""

import shutil

import pytest
import yaml
from support import REPOSITORY

from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.records import store
from fhe_assay.system.errors import InputError

PROGRAM = """
from fhe_assay.circuits import Input

def inputs(word):
    return {"x": Input(high=2)}

def main(x):
    return %s
"""


def lookup(function):
    params = {"function": function, "domain": [0, 1], "precision_bits": 10, "table_bits": 4}
    return {"workload": "lookup", "backends": ["model"], "variants": ["haar"], "params": params}


def write_study(path, *experiments, name="mine"):
    path.write_text(yaml.safe_dump({"study": name, "experiments": list(experiments)}))
    return path


def commit(config, **options):
    """Plan, and leave a file where each record would be: planning then sets it aside."""
    options = Options(config=config, workdir=config.parent, **options)
    draft = plan_run(options)
    draft.commit(options.paths)
    for case_id in draft.plan.slots:
        options.paths.record(case_id).parent.mkdir(exist_ok=True)
        options.paths.record(case_id).touch()
    return draft


@pytest.mark.parametrize("harm", ["exit 3", "kill -9 $PPID", "echo nonsense", "build"])
def test_a_failed_attempt_keeps_the_earlier_result_and_fails_the_run(sandbox, harm):
    run = ["sh", "-c", f'[ -z "$HARM" ] || {{ {harm}; exit; }}; exec {{python}} {{source}}/main.py']
    options = sandbox.backend(run=run, build=[["sh", "-c", f"test ! -e {sandbox.root}/broken"]])
    sandbox.toy_experiments({})
    sandbox.assay("run", "toy", *options, expect=0)
    records, summary = sandbox.records(), sandbox.summary()
    if harm == "build":
        shutil.rmtree(sandbox.cache)
        (sandbox.root / "broken").touch()

    again = sandbox.assay("run", "toy", *options, "--remeasure", env={"HARM": "1"}, expect=1)

    assert "failed: toy: square on toy, slow: " in again.out
    assert "the earlier result is kept" in again.out and "Report: " in again.out
    assert (sandbox.records(), sandbox.summary()) == (records, summary)
    if harm == "exit 3":
        assert "Nothing had to be measured" in sandbox.assay("run", "toy", *options, expect=0).out
        sandbox.assay("run", "toy", *options, "--remeasure", expect=0)
        assert sandbox.records() != records


@pytest.mark.parametrize("targets", [[], ["mine/comparison"]])
def test_an_edited_program_leaves_no_older_version_in_the_run(tmp_path, targets):
    (program := tmp_path / "power.py").write_text(PROGRAM % "x * x")
    params = {"program": "power.py", "width": 8}
    experiment = {"workload": "circuit", "backends": ["model", "seal"], "params": params}
    config = write_study(tmp_path / "study.yaml", experiment)
    first = commit(config).manifest
    assert commit(config, backend=["model"]).manifest == first

    program.write_text(PROGRAM % "x * x * x")
    for case_id in first.cases:
        Options(workdir=tmp_path).paths.record(case_id).touch()
    edited = plan_run(Options(config=config, workdir=tmp_path, backend=["model"], targets=targets))

    assert [case.backend for case in edited.manifest.cases.values()] == ["model"]
    assert first.cases.keys().isdisjoint(edited.manifest.cases)
    assert any("of circuit on seal will leave the tables" in line for line in edited.warnings)


def test_a_second_file_of_the_same_study_replaces_nothing(tmp_path):
    first = write_study(tmp_path / "first.yaml", lookup("x"))
    second = write_study(tmp_path / "second.yaml", lookup("x*x"))
    manifest = commit(first).manifest
    with pytest.raises(InputError, match=r"already holds a study 'mine', from .*first\.yaml"):
        commit(second)
    assert store.read_manifest(Options(workdir=tmp_path).paths) == manifest

    first.unlink()
    (warning,) = commit(second).warnings
    assert "1 earlier case of lookup on model will leave the tables" in warning
    assert len(commit(write_study(first, lookup("x*x"), lookup("x"))).manifest.cases) == 2


@pytest.mark.parametrize("name", ["index.html", "Scorecard.MD", "zinc"])
def test_a_study_cannot_take_a_name_of_ours(tmp_path, name):
    with pytest.raises(InputError, match=f"study: '{name}'"):
        commit(write_study(tmp_path / "study.yaml", lookup("x"), name=name))


def test_nothing_from_outside_joins_the_published_run(sandbox, tmp_path):
    config = write_study(tmp_path / "study.yaml", lookup("x"))
    for outside in ({"config": config}, {"backend_path": [sandbox.backend()[1]]}):
        with pytest.raises(InputError, match="the project's published run"):
            plan_run(Options(name="reference", workdir=REPOSITORY / "docs/..", **outside))
    assert commit(config, name="reference").plan.slots
