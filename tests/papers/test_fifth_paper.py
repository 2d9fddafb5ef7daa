"""examples/iliashenko-zucca, and the circuits of a study of one's own."""

import ast
import re
import runpy
import shutil

import pytest
import yaml
from support import REPOSITORY, listings

import fhe_assay

EXAMPLE = REPOSITORY / "examples/iliashenko-zucca"
MANUAL = "\n".join(path.read_text("utf-8") for path in (REPOSITORY / "docs").glob("*.md"))
CUBE = next(text for _, text in listings(MANUAL, "python") if "ProgramWorkload" in text)


@pytest.fixture(scope="module")
def names():
    return runpy.run_path(str(EXAMPLE / "workloads/less_than.py"))


def test_it_takes_under_200_lines():
    files = [p for p in EXAMPLE.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in files) < 200


@pytest.mark.parametrize("folder", [EXAMPLE, REPOSITORY / "templates/study"], ids=lambda p: p.name)
def test_only_documented_names_are_imported(folder):
    nodes = (n for p in folder.rglob("*.py") for n in ast.walk(ast.parse(p.read_text("utf-8"))))
    used = {
        name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and "assay" in node.module
        for name in (node.module, *(alias.name for alias in node.names))
    }
    assert used
    assert {name for name in used if not re.search(rf"\b{name}\b", MANUAL)} == set()


@pytest.mark.parametrize("p", [5, 7, 17, 31, 131, 257])
def test_the_polynomial_is_the_papers_and_compares_every_pair(names, p):
    digits = range((p + 1) // 2)
    published = [sum(a ** (p - 1 - i) for a in digits) % p * (i % 2) for i in range(1, p - 1)]
    assert names["coefficients"](p) == [*published, (p + 1) // 2]
    # Only the difference counts.
    for x, y in [(0, d) for d in digits] + [(d, 0) for d in digits]:
        assert [value % p for value in names["univariate"](x, y, p, True)] == [x < y, x == y]


def test_it_can_be_planned_as_it_stands(real):
    plan = real.assay("run", "--study-path", EXAMPLE, "--dry-run", expect=0).out
    assert "less-than on seal" in plan and "less-than on lattigo" in plan


@pytest.mark.native
def test_it_runs_at_a_small_size(real):
    path = shutil.copytree(EXAMPLE, real.work / "small") / "configs/study.yaml"
    study = yaml.safe_load(path.read_text("utf-8"))
    comparators, counts = study["experiments"]
    study["experiments"] = [comparators | {"points": comparators["points"][:1]}, counts]
    path.write_text(yaml.safe_dump(study))
    real.assay("run", "--study-path", "small", "--rounds", 1, expect=0)

    run = fhe_assay.load(real.work)
    times = run.summary.query("metric == 'evaluate_cpu' and plain_modulus == 17")
    assert set(times["status"] + " " + times["basis"]) == {"ok measured"}
    assert times.groupby("backend")["variant"].agg(set).to_dict() == {
        backend: {"bridged", "bridged-tuned", "univariate"} for backend in ("seal", "lattigo")
    }
    assert all(security.startswith("128-bit") for security in times["security"])
    verdicts = run.claims.set_index("id")["verdict"]
    assert set(verdicts[["sparse", "products", "equality"]]) == {"reproduced"}
    helib = run.claims[run.claims["note"].str.contains("HElib")]
    assert set(helib["id"]) == {"pair", "gain", "tfhe", "sort", "minimum"}
    assert set(helib["verdict"]) == {"not-run"}


def cube(real, text):
    study = {
        "study": "cubes",
        "experiments": [{"workload": "cube", "backends": ["model"]}],
        "exhibits": {"counts": {"metric": "multiplications"}},
    }
    for name, content in {
        "configs/a.yaml": yaml.safe_dump(study),
        "workloads/cube.py": text,
    }.items():
        (real.work / name).parent.mkdir()
        (real.work / name).write_text(content)
    return real.assay("run", "--study-path", ".")


def test_the_manuals_circuits_are_counted(real):
    assert cube(real, CUBE).status == 0
    counts = {row["variant"]: int(row["value"]) for row in real.summary(metric="multiplications")}
    assert counts["residue"] == 2 != counts["bits"]


def test_a_circuit_that_computes_something_else_is_wrong(real):
    assert cube(real, CUBE.replace("x * x * x", "x * x")).status == 1
    assert {row["status"] for row in real.summary()} == {"wrong"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("high=3", "high=2 + (variant == 'bits')", "ranges must be those of 'bits'"),
        (', sent_as="bridged-tuned"', "", "sent_as: give one of"),
    ],
)
def test_variants_that_cannot_be_compared_are_refused(real, old, new, message):
    cube(real, CUBE.replace(old, new)).refused(message)
