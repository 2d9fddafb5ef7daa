"""A user's work folder as release 0.1.0 left it: study file, program, backend and run."""

import csv
import shutil
from pathlib import Path

import pytest
from support import Sandbox

import fhe_assay

KEPT = Path(__file__).parent / "own"
RUN = ("run", "--config", "study.yaml", "--backend-path", "mine")
SAME = ("case", "workload", "backend", "variant", "status", "metric", "value", "unit")


@pytest.fixture
def user(tmp_path):
    sandbox = Sandbox(tmp_path)
    shutil.copytree(KEPT, sandbox.work, dirs_exist_ok=True)
    return sandbox


def released_summary():
    with (KEPT / "results/quick/summary.csv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def records(work):
    return {path.name: path.read_bytes() for path in work.glob("results/quick/records/*")}


def test_it_loads_with_every_sample():
    run = fhe_assay.load(KEPT)
    assert set(run.summary["case"]) == {row["case"] for row in released_summary()}
    assert len(run.samples.query("metric == 'encrypt_cpu'")) == 3


def test_it_is_redrawn_with_the_released_values(user):
    (user.work / "results/quick/summary.csv").unlink()
    user.assay("report", expect=0)
    now, then = (
        [[row[k] for k in SAME] for row in t] for t in (user.summary(), released_summary())
    )
    assert now == then
    assert "haar" in (user.work / "figures/quick/kept/comparison.md").read_text()


def test_it_is_resumed_and_compared_and_loses_no_record(user):
    user.assay(*RUN, expect=0)
    assert records(KEPT).items() < records(user.work).items()
    assert {row["status"] for row in user.summary()} == {"ok"}

    compared = user.assay("compare", KEPT / "results/quick", "quick", "--metric", "upload_bytes")
    assert "4 results in both runs, 0 only in the first" in compared.out and compared.status == 0
