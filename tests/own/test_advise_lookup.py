import itertools

import numpy as np
import pytest

from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.studies.ripple.cost import lookup_cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.workloads.lookup import WORKLOAD
from fhe_assay.system.errors import InputError

SMALL = ("lookup", "--function", "tanh", "--domain", "-2", "2", "--max-error", "0.05")


def record_unit(desk, seconds, **where):
    params = {"function": "tanh", "domain": (0, 1), "table_bits": 4}
    desk.record("lookup", "tfhe-rs", params, "haar", {"unit_seconds": seconds}, **where)


def unit_used(answer):
    return answer["recommended"]["seconds"] / answer["recommended"]["bootstraps"]


@pytest.mark.parametrize(
    ("function", "truth", "low", "high", "error"),
    [
        ("sigmoid", lambda x: 1 / (1 + np.exp(-x)), -8, 8, 1e-3),
        ("sin(40*x)", lambda x: np.sin(40 * x), 0, 1, 0.1),
        ("sqrt", np.sqrt, 0, 1, 0.02),
        ("exp(x)", np.exp, -3, 2.5, 0.01),
    ],
)
def test_the_written_study_keeps_the_bound_on_real_inputs(desk, function, truth, low, high, error):
    path = desk.work / "check.yaml"
    asked = ("--function", function, "--domain", low, high, "--max-error", error)
    advised = desk.json("lookup", *asked, "--write", path)["recommended"]
    (experiment,) = load(StudyFile, path).experiments
    params = WORKLOAD.Params(**experiment.params)
    lookup = Lookup.build(params, *experiment.variants, params.table_bits)
    x = np.random.default_rng(0).uniform(low, high, 200_000)
    codes = params.grid.encode(np.minimum(x, high - params.grid.step))
    worst = np.abs(lookup.outputs.decode(lookup.evaluate(codes)) - truth(x)).max()
    assert worst <= advised["error_bound"] <= error


def test_no_table_that_meets_the_error_is_cheaper(desk):
    asked = ("--function", "tanh", "--domain", -8, 8, "--max-error", 0.01, "--precision-bits", 9)
    costs = []
    for symmetry, tails in itertools.product((None, "auto"), repeat=2):
        problem = Problem(
            function="tanh", domain=(-8, 8), precision_bits=9, symmetry=symmetry, tails=tails
        )
        sizes = range(1, Window.of(problem).signal().bits + 1)
        for method, bits in itertools.product(("quantized", "haar", "bior", "bior-fused"), sizes):
            lookup = Lookup.build(problem, method, bits)
            if lookup.errors().max_error <= 0.01:
                costs.append(lookup_cost(lookup).units)
    work = [option["bootstraps"] for option in desk.json("lookup", *asked)["options"]]
    assert work == sorted(work) and len(work) > 1
    assert work[0] <= round(min(costs))


def test_a_jump_cannot_be_met_and_the_nearest_is_shown(desk):
    asked = ("lookup", "--function", "floor(x+0.3)", "--domain", 0, 1, "--max-error", 0.01)
    answer = desk.json(*asked, "--write", desk.work / "check.yaml")
    assert answer["recommended"] is None
    assert answer["nearest"]["error_bound"] >= 1
    assert not (desk.work / "check.yaml").exists()
    assert desk.text(*asked).startswith("Nothing meets the request. The nearest is")
    assert desk.json(*asked, "--precision-bits", 8)["recommended"]["error_bound"] <= 0.01


def test_without_unit_costs_it_gives_no_time_and_names_the_command(desk):
    answer = desk.json(*SMALL)
    assert (answer["unit_costs"], answer["recommended"]["seconds"]) == (None, None)
    (command,) = answer["record_costs_with"]
    assert "advise/lookup.yaml" in command
    assert command in desk.text(*SMALL)


def test_this_machine_comes_before_the_reference_run_and_others_never_count(desk):
    record_unit(desk, 9, run="copied", machine="elsewhere")
    record_unit(desk, 8, run="threaded", threads=2)
    record_unit(desk, 7, run="mistaken", status="wrong")
    assert desk.json(*SMALL)["unit_costs"] is None

    record_unit(desk, 5, run="reference", machine="Far CPU")
    assert unit_used(desk.json(*SMALL)) == pytest.approx(5, rel=0.02)
    assert "another machine, Far CPU, in the run 'reference'" in desk.text(*SMALL)

    record_unit(desk, 2)
    answer = desk.json(*SMALL)
    assert unit_used(answer) == pytest.approx(2, rel=0.02)
    assert (answer["unit_costs"]["runs"], answer["record_costs_with"]) == (["quick"], [])
    assert unit_used(desk.json(*SMALL, "--name", "copied")) == pytest.approx(9, rel=0.02)


def test_write_replaces_no_file_unasked(desk):
    (path := desk.work / "my study; 1.yaml").write_text("precious")
    with pytest.raises(InputError, match="--force"):
        desk.text(*SMALL, "--write", path)
    assert path.read_text() == "precious"
    assert "my study; 1.yaml'" in desk.text(*SMALL, "--write", path, "--force")
    assert load(StudyFile, path).study == "advised-my-study-1"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("--function", "1/x"), "not finite at x = 0"),
        (("--function", "x+" * 2000 + "x"), "limit is 2000"),
        (("--domain", 2, -2), "reversed"),
        (("--max-error", 0), "--max-error"),
        (("--max-error", "nan"), "--max-error"),
        (("--name", "absent"), "unknown run"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_questions(desk, change, message):
    with pytest.raises(InputError, match=message):
        desk.text(*SMALL, *change)
