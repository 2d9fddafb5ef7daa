import itertools
import math

import numpy as np
import pytest

from fhe_assay.formulas import enclosure
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.studies.ripple import polynomial, search
from fhe_assay.studies.ripple.cost import lookup_cost
from fhe_assay.studies.ripple.model import METHODS, Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.workloads.lookup import WORKLOAD
from fhe_assay.system.digits import rounded_up
from fhe_assay.system.errors import InputError

ANY = ("lookup", "--function", "tanh", "--domain", "-2", "2", "--max-error", "0.05")
RADIX = ("--scheme", "tfhe")
SMALL = (*ANY, *RADIX)
GELU = ("--function", "0.5*x*(1+erf(x/sqrt(2)))", "--domain", -8, 8, "--max-error", 1e-4)
KINK = ("--function", "relu(x)", "--domain", -8, 8, "--max-error", 1e-3)


def record_unit(desk, seconds, **where):
    params = {"function": "tanh", "domain": (0, 1), "table_bits": 4}
    desk.record("lookup", "tfhe-rs", params, "haar", {"unit_seconds": seconds}, **where)


def unit_used(answer):
    """By the option of most work, whose rounded count is the most exact."""
    return answer["options"][-1]["seconds"] / answer["options"][-1]["bootstraps"]


def advised_and_true_error(desk, function, low, high, error, beside=()):
    """The bound, and the largest error of the written study's table on many real inputs."""
    path = desk.work / "check.yaml"
    asked = ("--function", function, "--domain", low, high, "--max-error", error)
    advised = desk.json("lookup", *asked, *RADIX, "--write", path)["recommended"]
    (experiment,) = load(StudyFile, path).experiments
    params = WORKLOAD.Params(**experiment.params)
    lookup = Lookup.build(params, *experiment.variants, params.table_bits)
    assert round(lookup_cost(lookup).units) == advised["bootstraps"]
    rng, grid = np.random.default_rng(0), params.grid
    near = [x + rng.normal(0, 10.0**-digits, 10_000) for x in beside for digits in range(2, 8)]
    x = np.concatenate([rng.uniform(low, high, 200_000), beside, *near]).clip(low, high)
    codes = grid.encode(x.clip(*grid.decode([0, grid.count - 1])))
    errors = np.abs(lookup.outputs.decode(lookup.evaluate(codes)) - params.formula(x))
    return advised["error_bound"], errors.max()


@pytest.mark.parametrize(
    ("function", "low", "high", "error"),
    [
        ("sigmoid", -8, 8, 1e-3),
        ("0.5*x*(1+erf(x/sqrt(2)))", -8, 8, 1e-2),
        ("relu(x)", -8, 8, 1e-2),
        ("sin(40*x)", 0, 1, 0.1),
        ("sqrt", 0, 1, 0.02),
        ("sqrt(1-x^2)", -1, 1, 0.05),
        ("1/x", 1, 128, 1e-2),
        ("log(x)", 0.1, 9, 1e-2),
        ("exp(x)", -3, 2.5, 0.01),
    ],
)
def test_the_written_study_keeps_a_close_bound_on_real_inputs(desk, function, low, high, error):
    bound, worst = advised_and_true_error(desk, function, low, high, error, (low, high))
    assert worst <= bound <= min(error, 1.5 * worst)


@pytest.mark.parametrize(
    ("function", "low", "high", "error", "where"),
    [
        ("exp(-(1000*(x-0.3))^2)", -8, 8, 1e-2, 0.3),
        ("sin(2*pi*1024*x)", 0, 1, 1e-2, 1 / 4096),
        ("1/(1+1000000*(x-0.3)^2)", -8, 8, 0.1, 0.3),
        ("x*exp(-(1000*x)^2)*1000", -8, 8, 1e-2, 0.000707),
        ("sqrt(abs(x-0.3))", -8, 8, 1e-2, 0.3),
        # No table of the whole domain is fine enough, but one between two tails is.
        ("exp(-(1e6*(x-0.3))^2)", -8, 8, 1e-2, 0.3),
    ],
)
def test_a_narrow_feature_gets_a_table_that_holds_it(desk, function, low, high, error, where):
    bound, worst = advised_and_true_error(desk, function, low, high, error, (where,))
    assert worst <= bound <= error


def test_a_narrow_pulse_is_a_jump(desk):
    asked = ("lookup", "--function", "abs(x-0.3)<0.001", "--domain", -8, 8, "--max-error", 0.01)
    answer = desk.json(*asked)
    assert answer["recommended"] is None
    assert answer["nearest"]["error_bound"] >= 1
    assert any("jumps" in note for note in answer["nearest"]["notes"])
    assert desk.json(*asked, "--precision-bits", 12)["recommended"]["error_bound"] <= 0.01


def test_where_the_proof_runs_out_of_work_nothing_is_recommended(desk, monkeypatch):
    monkeypatch.setattr(enclosure, "MAX_WORK", 2000)
    answer = desk.json(*SMALL, "--function", "sin(1e9*x)")
    assert answer["recommended"] is None
    assert any("limit of work" in note for note in answer["nearest"]["notes"])


def test_a_search_that_runs_out_of_work_says_so(desk, monkeypatch):
    monkeypatch.setattr(search, "_MAX_WORK", 20_000)
    assert "search reached its limit" in desk.text(*SMALL)


def test_a_table_that_fools_the_samples_gives_way_to_one_that_is_proved(desk, monkeypatch):
    monkeypatch.setattr(Lookup, "absolute_errors", lambda _, codes: np.zeros(len(codes)))
    bound, worst = advised_and_true_error(desk, "sin(40*x)", 0, 1, 0.01)
    assert worst <= bound <= 0.01


def test_a_bound_is_shown_rounded_up():
    assert [rounded_up(x) for x in (1.2301e-4, 1e-4, 0.9991, 0)] == ["0.000124", "0.0001", "1", "0"]


def test_no_table_that_meets_the_error_is_cheaper(desk):
    asked = ("--function", "tanh", "--domain", -8, 8, "--max-error", 0.01, "--precision-bits", 9)
    fixed = {"precision_bits": 9, "round_to_nearest": True}
    costs = []
    for symmetry, tails in itertools.product((None, "auto"), repeat=2):
        problem = Problem(function="tanh", domain=(-8, 8), symmetry=symmetry, tails=tails, **fixed)
        sizes = range(1, Window.of(problem).signal().bits + 1)
        for method, bits in itertools.product(METHODS.keys() - {"db2"}, sizes):
            lookup = Lookup.build(problem, method, bits)
            if lookup.errors().max_error <= 0.01:
                costs.append(lookup_cost(lookup).units)
    work = [option["bootstraps"] for option in desk.json("lookup", *asked, *RADIX)["options"]]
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


def test_many_values_of_a_smooth_function_get_a_secure_polynomial(desk):
    path = desk.work / "check.yaml"
    answer = desk.json("lookup", *GELU, "--values", 4096, "--write", path)
    advised = answer["recommended"]
    assert (advised["variant"], advised["security"]) == ("polynomial", "128-bit")
    assert f"degree {advised['degree']}" in answer["why"]
    (experiment,) = load(StudyFile, path).experiments
    params = WORKLOAD.Params(**experiment.params)
    series = polynomial.fit(params, params.max_error, None).series
    x = np.linspace(-8, 8, 100_001)
    assert (series.degree, params.values) == (advised["degree"], 4096)
    assert np.abs(series(x) - params(x)).max() <= advised["error_bound"] <= 1e-4


def test_seconds_are_for_all_values_and_grow_by_whole_batches(desk):
    record_unit(desk, 2)

    def seconds(values):
        options = desk.json(*ANY, "--values", values)["options"]
        return {(o["variant"], o["backend"]): (o["seconds"], o["slots"]) for o in options}

    one, many = seconds(1), seconds(50_000)
    assert {slots > 1 for _, slots in one.values()} == {True, False}
    for option, (each, slots) in one.items():
        assert many[option][0] == pytest.approx(each * math.ceil(50_000 / slots))


def test_it_names_the_very_count_from_which_another_method_wins(desk):
    record_unit(desk, 2)
    answer = desk.json("lookup", *KINK)
    first, later = answer["crossovers"]
    count, winner = later["from_values"], answer["options"][later["option"]]
    assert (first["from_values"], answer["recommended"]["scheme"]) == (1, "tfhe")
    assert f"From {count} values, {winner['variant']} on seal" in desk.text("lookup", *KINK)
    before, at = (desk.json("lookup", *KINK, "--values", n) for n in (count - 1, count))
    assert (before["recommended"]["scheme"], at["recommended"]["scheme"]) == ("tfhe", "bfv")
    assert len(at["crossovers"]) == 1


def test_a_winner_that_needs_the_client_says_so_first_and_names_the_servers_best(desk):
    record_unit(desk, 2)
    asked = ("lookup", *KINK, "--values", 4096)
    answer = desk.json(*asked)
    server = next(o for o in answer["options"] if o["eligible"] and o["scheme"] != "bfv")
    assert (answer["recommended"]["input_from"], server["input_from"]) == ("client", "either")
    caveat = desk.text(*asked).splitlines()[1]
    assert "holds x in the clear" in caveat and answer["why"].startswith(caveat)
    assert f"server computed, use {server['variant']} on {server['backend']}" in caveat
    assert "No option below" in desk.text(*asked, "--scheme", "bfv").splitlines()[1]
    assert "is faster, if the client holds x" in desk.text("lookup", *KINK)


@pytest.mark.parametrize(
    ("function", "times"), [("tanh", 0), ("1+max(x, 0)", 1), ("x>0.3", 1)], ids=str
)
def test_exact_integer_operations_are_named_where_the_formula_has_one(desk, function, times):
    assert desk.text(*SMALL, "--function", function).count("exact operations") == times


def test_a_polynomial_that_would_be_too_deep_is_declined_with_the_reason(desk):
    answer = desk.json("lookup", *KINK, "--scheme", "ckks")
    (option,) = answer["options"]
    assert answer["recommended"] is None
    assert option["objection"].startswith("too deep")


def test_a_library_without_records_borrows_from_the_same_machine_and_says_so(desk):
    def advised():
        answer = desk.json(*ANY, "--scheme", "ckks")
        best = answer["recommended"]
        return (
            best["backend"],
            best["seconds"],
            any("not timed" in n for n in best["notes"]),
            answer,
        )

    params = {"function": "tanh", "domain": (0, 1), "degree": 4}
    far = {"run": "reference", "machine": "Far CPU"}
    desk.record("lookup", "lattigo", params, "polynomial", {"unit_seconds": 100}, **far)
    record_unit(desk, 2)
    _, borrowed, says_so, answer = advised()
    assert says_so and answer["unit_costs"]["runs"] == ["quick"] and answer["record_costs_with"]

    desk.record("lookup", "seal", params, "polynomial", {"unit_seconds": 3})
    assert advised()[:3] == ("seal", pytest.approx(1.5 * borrowed), False)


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
        (("--function", "where(x>0, x*log(x), 0)"), "no bound can be proved.*near x = 0:"),
        (("--function", "x+" * 2000 + "x"), "limit is 2000"),
        (("--domain", 2, -2), "reversed"),
        (("--max-error", 0), "--max-error"),
        (("--max-error", "nan"), "--max-error"),
        (("--values", 0), "--values"),
        (("--values", 1.5), "--values"),
        (("--scheme", "rsa"), "--scheme"),
        (("--name", "absent"), "unknown run"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_questions(desk, change, message):
    with pytest.raises(InputError, match=message):
        desk.text(*SMALL, *change)
