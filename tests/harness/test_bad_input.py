"""Status 2 and one message, before anything is built or written."""

import pytest

GOOD = {"workload": "square", "backends": ["toy"]}
BAD_EXPERIMENTS = {
    "key": ({"varients": ["slow"]}, "'varients'", "did you mean 'variants'"),
    "workload": ({"workload": "sqare"}, "workload", "did you mean 'square'"),
    "backend": ({"backends": ["tyo"]}, "backends", "did you mean 'toy'"),
    "variant": ({"variants": ["fats"]}, "variants", "did you mean 'fast'"),
    "unoffered": ({"variants": ["leaky"]}, "variants", "'leaky' is not offered by toy"),
    "parameter": ({"params": {"cuont": 3}}, "params", "did you mean 'count'"),
    "value": ({"sweep": {"count": [3, -7]}}, "count", "(got -7)"),
    "dataset": ({"params": {"dataset": "pengiuns"}}, "did you mean 'penguins'"),
    "data": ({"data": {"file": "x.csv"}}, "data", "takes none"),
    "missing file": (
        {"workload": "encrypt", "backends": ["seal"], "data": {"file": "absent.csv"}},
        "data.file",
        "'absent.csv'",
    ),
}
BAD_COMMANDS = {
    "study": (["run", "tyo"], "did you mean 'toy'"),
    "exhibit": (["run", "toy/tabel1"], "did you mean 'toy/table1'"),
    "backend": (["run", "toy", "--backend", "sael"], "--backend", "did you mean 'seal'"),
    "scale": (["run", "--scale", "huge"], "--scale", "'huge'"),
    "rounds": (["run", "--rounds", "0"], "--rounds", "(got 0)"),
    "threads": (["run", "--threads", "9999"], "--threads", "9999"),
    "name": (["run", "--name", "../up"], "--name", "'../up'"),
    "config": (["run", "--config", "absent.yaml"], "absent.yaml", "No such file"),
    "backend path": (["run", "--backend-path", "nowhere"], "--backend-path", "'nowhere'"),
    "report": (["report", "--name", "never"], "no run 'never'"),
}


def assert_refused(sandbox, outcome, words):
    outcome.refused(*words)
    assert len(outcome.err.splitlines()) == 1
    assert not (sandbox.work / "results").exists() and not sandbox.cache.exists()


@pytest.mark.parametrize("fault", BAD_EXPERIMENTS)
def test_a_bad_study_file(sandbox, fault):
    change, *words = BAD_EXPERIMENTS[fault]
    outcome = sandbox.assay("run", *sandbox.backend(), *sandbox.own_study(GOOD, GOOD | change))
    assert_refused(sandbox, outcome, ["mine.yaml", "experiments[1]", *words])


@pytest.mark.parametrize("fault", BAD_COMMANDS)
def test_a_bad_command(sandbox, fault):
    command, *words = BAD_COMMANDS[fault]
    assert_refused(sandbox, sandbox.assay(*command), words)


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ({"biuld": []}, ["did you mean 'build'"]),
        ({"run": ["{sorce}/main.py"]}, ["did you mean 'source'"]),
        ({"format": 2}, ["format", "(got 2)"]),
    ],
)
def test_a_bad_backend_manifest(sandbox, manifest, words):
    outcome = sandbox.assay("run", *sandbox.backend(**manifest), *sandbox.own_study(GOOD))
    assert_refused(sandbox, outcome, ["backend.yaml", *words])
