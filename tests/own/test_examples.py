"""The worked examples, run by the real command. Advised times are checked by a benchmark."""

import json

import numpy as np
import pytest
from support import REPOSITORY

from fhe_assay.circuits import Program, WordType
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.package import shipped

EXAMPLES = REPOSITORY / "configs/examples"


def run(real, example):
    return real.assay("run", "--config", EXAMPLES / f"{example}.yaml", "--rounds", 1, expect=0)


def advised(real, *question):
    """The recommendation from the example's own records, and the experiment that checks it."""
    options = ("--name", "quick", "--json", "--write", "check.yaml")
    answer = json.loads(real.assay("advise", *question, *options, expect=0).out)
    assert answer["unit_costs"]["this_machine"]
    assert answer["recommended"]["seconds"] > 0
    return answer["recommended"], load(StudyFile, real.work / "check.yaml").experiments[0]


def measured(real, experiment):
    """The metrics of the example's case that is the advised one."""
    (backend,), (variant,) = experiment.backends, experiment.variants
    keys = experiment.params.keys() - {"program", "max_tuned_seconds"}
    rows = [
        row
        for row in real.summary(backend=backend, variant=variant, status="ok")
        if all(json.loads(row["params"])[key] == experiment.params[key] for key in keys)
    ]
    assert rows, f"the example does not hold the advised case: {experiment}"
    return {row["metric"]: float(row["value"]) for row in rows}


@pytest.mark.native
def test_gelu(real):
    run(real, "gelu")
    gelu = ("--function", "0.5*x*(1+erf(x/sqrt(2)))", "--domain", -8, 8)
    advice, experiment = advised(real, "lookup", *gelu, "--max-error", "1e-4")
    metrics = measured(real, experiment)
    assert (advice["variant"], advice["security"]) == ("polynomial", "128-bit")
    assert metrics["decrypted_error"] <= advice["error_bound"] <= 1e-4
    assert (real.work / "figures/quick/gelu/trade-off.svg").exists()


@pytest.mark.native
def test_readings(real):
    said = run(real, "readings").out
    assert "93 values were used, and 3 dropped" in said
    assert "Left out as titles, comments or repeated headers: 1 (row 1)." in said
    data = ("--data", EXAMPLES / "readings.csv", "--column", "glucose")
    advice, experiment = advised(real, "upload", *data, "--bandwidth", "12.5MB/s")
    metrics = measured(real, experiment)
    assert metrics["max_error"] <= advice["error_bound"] < 0.01
    assert metrics["total_bytes"] == advice["upload_bytes"]

    assert metrics["input_count"] == 93 and "input_sum" not in metrics
    table = (real.work / "figures/quick/readings/comparison.md").read_text()
    assert "93 values were used, and 3 dropped" in table


@pytest.mark.native
def test_auction(real):
    run(real, "auction")
    advice, experiment = advised(real, "circuit", EXAMPLES / "auction.py", "--width", 6)
    metrics = measured(real, experiment)
    assert metrics["decrypts"] == 1
    for name in ("multiplications", "depth", "ring_degree"):
        assert metrics[name] == advice[name]


def test_the_auction_is_second_price():
    program = Program.load(EXAMPLES / "auction.py", WordType(6))
    values = program.draw(np.random.default_rng(0), 200)
    bids = values["bids"]
    assert np.array_equal(
        program.expected(values), [bids.argmax(axis=0), np.sort(bids, axis=0)[-2]]
    )


@pytest.mark.parametrize(
    "path", sorted(shipped("configs").glob("advise/*.yaml")), ids=lambda path: path.name
)
def test_the_files_that_record_unit_costs_can_be_planned(path, tmp_path):
    plan = plan_run(Options(config=path, workdir=tmp_path, dry_run=True))
    assert plan.manifest.cases
