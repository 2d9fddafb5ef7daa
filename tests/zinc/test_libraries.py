"""The study on the real libraries, through the real command."""

import pytest
import yaml
from support import REPOSITORY

LIBRARIES = {"seal", "openfhe-cpp", "lattigo"}
BROKEN_BY = {"zinc": "recovered_by_difference", "rache": "recovered_by_span"}


@pytest.mark.native
def test_zinc_and_rache_leak_on_every_library_and_nothing_else_does(real):
    real.assay("run", "zinc/leakage", "--rounds", 1, "--strict", expect=0)
    assert {row["status"] for row in real.summary()} == {"ok"}
    for check in BROKEN_BY.values():
        rows = real.summary(metric=check)
        assert len(rows) == 3 * (9 + 6 + 6) + 2
        for row in rows:
            assert (row["security"] == "broken") == (row["variant"] in BROKEN_BY), row
            if BROKEN_BY.get(row["variant"]) == check:
                assert float(row["value"]) == 8, row
            elif row["variant"] not in BROKEN_BY:
                assert float(row["value"]) == 0, row
    claims = real.table("results/quick/claims.csv")
    verdicts = {row["backend"]: row["verdict"] for row in claims if row["id"] == "zinc-ind-cpa"}
    assert verdicts == dict.fromkeys(LIBRARIES, "differs")
    at_127_pivots = [(r["backend"], r["verdict"]) for r in claims if r["id"] == "rache-ind-cpa"]
    assert at_127_pivots == [("seal", "differs")]


@pytest.mark.native
def test_a_whole_file_is_encrypted_and_its_bytes_are_those_written(real):
    experiment = {
        "workload": "encrypt",
        "backends": ["seal"],
        "variants": ["symmetric", "packed", "tuned-public"],
        "params": {"ring_degree": 4096, "sample": 1, "whole_file": True},
        "data": {"dataset": "penguins", "column": "body_mass_g"},
    }
    real.assay("run", *real.own_study(experiment), "--rounds", 1, "--strict", expect=0)

    def values(metric):
        return {row["variant"]: float(row["value"]) for row in real.summary(metric=metric)}

    assert set(values("input_sum").values()) == {1437000}
    polynomial = 4096 * 2 * 8
    polynomials = {"symmetric": 342, "packed": 2, "tuned-public": 2 * 342}
    assert values("file_bytes") == pytest.approx(
        {variant: count * polynomial for variant, count in polynomials.items()}, rel=0.005
    )


def test_seal_with_hexl_is_seal_in_all_but_the_library():
    plain, hexl = (
        yaml.safe_load((REPOSITORY / "impls" / name / "backend.yaml").read_text())
        for name in ("seal", "seal-hexl")
    )
    offered = [{name: w["variants"] for name, w in b["workloads"].items()} for b in (plain, hexl)]
    assert offered[0] == offered[1]
    assert hexl["dependencies"][-1]["archive"] == plain["dependencies"][-1]["archive"]


def test_seal_with_gcc_has_the_same_library_and_toolchain():
    def read(name, file):
        return yaml.safe_load((REPOSITORY / "impls" / name / file).read_text())

    (plain,), (gcc,) = (read(name, "backend.yaml")["dependencies"] for name in ("seal", "seal-gcc"))
    assert gcc["archive"] == plain["archive"]
    options = [{word for word in each["build"][0] if "-DSEAL_" in word} for each in (plain, gcc)]
    assert options[0] == options[1]
    assert read("seal-gcc", "environment.yml") == read("seal", "environment.yml")
