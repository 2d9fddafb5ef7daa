"""`--study-path`, on a folder made of the listings in the reference of docs/extending.md."""

import shutil

import pytest
from support import REPOSITORY, TOY, Sandbox, listings

import fhe_assay

REFERENCE = (REPOSITORY / "docs/extending.md").read_text(encoding="utf-8").split("## Reference")[1]
(_, WORKLOAD), (_, EXHIBIT) = listings(REFERENCE, "python")
STUDY = """\
study: squares
experiments:
  - {workload: square, backends: [a-long-named-backend], exhibits: [times], rounds: 2}
claims:
  - {id: brief, statement: It is brief, exhibit: times, where: {count: 8}, below: 1}
"""
BACKEND = """\
name: a-long-named-backend
library: {name: Toy, version: "1"}
run: ["{python}", "{source}/main.py"]
workloads: {square: {}}
"""
FOLDER = ("--study-path", "my study")


def with_study(root):
    box = Sandbox(root, toy=False)
    box.env["ASSAY_CACHE"] = str(box.cache)
    files = {
        "configs/study.yaml": STUDY,
        "workloads/square.py": WORKLOAD,
        "exhibits/times.py": EXHIBIT,
        "backends/toy/backend.yaml": BACKEND,
        "backends/toy/main.py": (TOY / "toy_backend.py").read_text(),
    }
    for name, text in files.items():
        path = box.work / "my study" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return box


@pytest.fixture
def box(tmp_path):
    return with_study(tmp_path)


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    box = with_study(tmp_path_factory.mktemp("ran"))
    box.assay("run", *FOLDER, expect=0)
    return box


def test_with_no_target_only_the_folders_study_runs(ran):
    assert {(row["study"], row["status"]) for row in ran.summary()} == {("squares", "ok")}
    (time,) = ran.summary(metric="evaluate_cpu")
    (cell,) = ran.table("figures/quick/squares/times.csv")
    (claim,) = ran.table("results/quick/claims.csv")
    assert cell["value"] == claim["ours"] == time["value"]
    assert (ran.work / "figures/quick/squares/times.pdf").is_file()


def test_a_run_remembers_the_folder(ran):
    assert "0 cases to run, 1 final" in ran.assay("run", "squares", "--dry-run", expect=0).out


def test_a_copied_run_is_redrawn_only_from_a_folder_that_is_named(ran, box):
    shutil.copytree(ran.work / "results", box.work / "results")
    box.assay("report").refused("'squares'", "--study-path")
    box.assay("report", *FOLDER, expect=0)
    table = "figures/quick/squares/times.csv"
    assert box.table(table) == ran.table(table)


def test_load_needs_no_folder_but_warns_of_verdicts_that_it_lacks(ran, tmp_path):
    copy = shutil.copytree(ran.work / "results/quick", tmp_path / "copy")
    (stored,) = ran.table("results/quick/claims.csv")
    (claim,) = fhe_assay.load(copy).claims.itertuples()
    assert (claim.verdict, claim.ours) == (stored["verdict"], float(stored["ours"]))
    (copy / "claims.csv").unlink()
    with pytest.warns(UserWarning, match="assay report --study-path"):
        assert fhe_assay.load(copy).claims.empty


def test_list_shows_the_study_with_its_workload_and_backend(box):
    words = box.assay("list", *FOLDER, expect=0).out.split()
    assert {"squares/times", "square", "a-long-named-backend", "zinc/table1"} <= set(words)


def test_fetch_takes_only_what_the_study_needs(box):
    lines = box.assay("fetch", *FOLDER, expect=0).out.splitlines()
    assert [line.split()[-1] for line in lines if " backend " in line] == ["a-long-named-backend"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--study-path", "absent"], ["'absent' is not a folder"]),
        (["--study-path", "."], ["holds no study", "did you mean 'my study'"]),
        (["my study"], ["unknown target", "--study-path 'my study'"]),
    ],
)
def test_a_wrong_folder_is_refused(box, words, message):
    box.assay("run", *words).refused(*message)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("configs/study.yaml", "study: squares", "study: Zinc", ["'zinc' is taken"]),
        ("configs/study.yaml", "{count: 8}", "{count: 8", ["study.yaml", "line"]),
        ("workloads/square.py", "import numpy", "import nunpy", ["square.py: line 1", "nunpy"]),
        ("workloads/square.py", "= Square()", "= Square", ["WORKLOAD must be an instance"]),
        ("backends/toy/backend.yaml", "a-long-named-backend", "seal", ["'seal' is taken"]),
    ],
)
def test_a_fault_in_the_folder_is_named(box, file, old, new, message):
    path = box.work / "my study" / file
    path.write_text(path.read_text().replace(old, new))
    box.assay("run", *FOLDER).refused(*message)
    assert not list(box.work.glob("results/*/records/*"))


def test_two_folders_cannot_hold_one_study(box):
    shutil.copytree(box.work / "my study", box.work / "twin")
    box.assay("list", *FOLDER, "--study-path", "twin").refused("'squares' is taken", "my study")
