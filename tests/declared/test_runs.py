"""The real command on declared exhibits and claims."""

import shutil

import yaml
from support import Sandbox
from toy.drawn_exhibit import AWKWARD

from fhe_assay.analysis.run import load_run
from fhe_assay.exhibits.latex_text import escaped
from fhe_assay.planning.merging import later_edits
from fhe_assay.records.paths import RunPaths

EXPERIMENT = {"workload": "square", "backends": ["toy"], "variants": ["slow", "fast"]}
HYPOTHESIS = {"id": "twice", "metric": "evaluate_cpu", "of": "slow", "over": "fast"}


def study(name, at_least, **exhibit):
    content = {
        "study": name,
        "experiments": [EXPERIMENT | {"rounds": 6}],
        "exhibits": {"speed": {"metric": "evaluate_cpu", "baseline": "slow"} | exhibit},
        "claims": [HYPOTHESIS | {"statement": f"={AWKWARD}", "at_least": at_least}],
    }
    return yaml.safe_dump(content, sort_keys=False)


def test_a_single_file_is_drawn_edited_and_redrawn_without_it(tmp_path):
    box = Sandbox(tmp_path)
    path, figures = box.work / "mine.yaml", box.work / "figures/quick"
    run = ("run", "--config", path, *box.backend())
    path.write_text(study("mine", 2))
    out = box.assay(*run, expect=0).out
    assert "hypothesis: at least 2, ours 4 [4, 4]" in out
    assert "published" not in out
    events = box.events()

    path.write_text(study("mine", 5, plot="bars", title=AWKWARD, labels={"fast": AWKWARD}))
    assert "Nothing had to be measured" in box.assay(*run, expect=0).out
    assert box.events() == events
    (claim,) = box.table("results/quick/claims.csv")
    assert (claim["published"], claim["verdict"]) == ("hypothesis: at least 5", "differs")
    assert claim["statement"].startswith("'=")
    macros = (figures / "macros.tex").read_text()
    for kind, text in {"value": "4", "interval": "4{--}4", "verdict": "differs"}.items():
        assert rf"\assaydefine{{{kind}}}{{mine/twice/toy}}{{{text}}}" in macros
    assert r"\assaydefine{hypothesis}{mine/twice}{at least 5}" in macros
    assert escaped(AWKWARD) in (figures / "mine/speed.tex").read_text()
    page = (figures / "index.html").read_text()
    assert "hypothesis: at least 5" in page
    assert AWKWARD not in page

    drawn = {file: file.read_bytes() for file in figures.rglob("*.*")}
    assert figures / "mine/speed.pdf" in drawn
    path.write_text(study("mine", 3))
    (warning,) = later_edits(load_run(paths := RunPaths("quick", box.work)).manifest, paths)
    assert "mine.yaml has other exhibits or claims" in warning
    path.unlink()
    shutil.rmtree(figures)
    shutil.rmtree(box.work / "results/quick/.drawn")
    box.assay("report", expect=0)
    assert {file: file.read_bytes() for file in figures.rglob("*.*")} == drawn


def test_a_package_is_redrawn_from_its_edited_file(tmp_path):
    box = Sandbox(tmp_path)
    path = box.site / "toy_study/configs/paper.yaml"
    path.write_text(study("toy", 2, metric="evaluate_time"))
    error = box.assay("run", "toy/speed", *box.backend(), expect=1).err
    assert "toy/speed could not be tabulated: paper.yaml: line 11: no record has this" in error
    assert "did you mean 'evaluate_" in error
    path.write_text(study("toy", 2, labels={"sloww": "Slow"}))
    assert "paper.yaml: line 15: exhibits.speed.labels" in box.assay("report", expect=0).err
    cells = {row["quantity"]: row["value"] for row in box.table("figures/quick/toy/speed.csv")}
    assert cells["fast over slow"] == "0.25"
