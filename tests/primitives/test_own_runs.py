"""A user's five lines, the edges of what fits, and a scaffold that joins the study."""

import json

import pytest
from support import REPOSITORY, listings

EXAMPLE = REPOSITORY / "configs/examples/fastest.yaml"
RINGS = ["seal", "lattigo", "openfhe-python"]


def test_the_readme_shows_the_example_of_five_lines():
    assert ("yaml", EXAMPLE.read_text()) in listings((REPOSITORY / "README.md").read_text())
    assert len(EXAMPLE.read_text().splitlines()) == 5


@pytest.mark.native
def test_five_lines_give_checked_secure_rows_beside_their_parameters(real):
    said = real.assay("run", "--config", EXAMPLE, "--rounds", 1, expect=0).out
    assert "takes depth 12" in said and "ring degree 65536" in said
    rows = real.table("figures/quick/fastest/comparison.csv")
    for backend in RINGS:
        own = [row for row in rows if row["backend"] == backend]
        times = {row["operation"]: row for row in own if row["quantity"] == "time"}
        assert {"add", "multiply", "rotate", "dot-product", "encrypt", "key generation"} < {*times}
        assert {row["security"] for row in own} == {"128-bit"}
        assert (
            times["multiply"]["modulus"] == "250 bits in 6" and times["multiply"]["special primes"]
        )
        assert {r["value"] for r in real.summary(backend=backend, metric="checked_depth")} == {"5"}


@pytest.mark.native
def test_the_deepest_modulus_of_a_ring_bears_its_depth(real):
    points = [{"scheme": s, "depth": d} for s, d in (("ckks", 4), ("bfv", 5), ("bgv", 3))]
    experiment = {"workload": "operation", "backends": RINGS, "variants": ["rotate"], "rounds": 1}
    study = real.own_study(experiment | {"params": {"ring_degree": 8192}, "points": points})
    real.assay("run", *study, expect=0)
    deep = real.summary(metric="checked_depth", security="128-bit")
    assert len(deep) == 8
    (declined,) = real.summary(status="skipped")
    assert (declined["backend"], json.loads(declined["params"])["scheme"]) == (RINGS[2], "bgv")
    assert "special primes" in declined["reason"]


def test_a_scaffold_joins_with_add_and_multiply(sandbox):
    sandbox.assay("backend", "new", "mine", expect=0)
    mine = ("--backend-path", "mine", "--backend", "mine")
    sandbox.assay("run", "primitives/matrix", *mine, "--rounds", 1, expect=0)
    rows = sandbox.summary(status="ok", metric="evaluate_cpu")
    assert sorted(row["variant"] for row in rows) == ["add", "multiply"]
    assert "unencrypted" in (sandbox.work / "figures/quick/primitives/matrix.md").read_text()

    source = sandbox.work / "mine/operation.py"
    source.write_text(source.read_text().replace("a * b", "a * a"))
    lines = sandbox.assay("backend", "check", "mine", expect=1).out.splitlines()
    failed = [line for line in lines if line.startswith("FAILED")]
    assert failed and all("operation" in line and "multiply: wrong" in line for line in failed)
