"""Attempts to break the proved bounds, against dense evaluation."""

from pathlib import Path

import numpy as np
import pytest

from fhe_assay.api import Bench, Task
from fhe_assay.formulas import enclosure, formula
from fhe_assay.formulas.enclosure import enclose
from fhe_assay.formulas.formula import parse
from fhe_assay.formulas.intervals import over
from fhe_assay.studies.ripple import bound, chebyshev
from fhe_assay.studies.ripple.bound import error_bound, on_fixed_point
from fhe_assay.studies.ripple.chebyshev import Expansion, fit_bound
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.workloads.lookup import WORKLOAD

METHODS = ("quantized", "haar", "bior", "bior-fused", "bior-slope", "paper-quantized", "paper-bior")
OPERATIONS = [
    *(f"{name}({', '.join(['{}'] * count)})" for name, (count, _) in formula._FUNCTIONS.items()),
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "^", "<", "<=", ">", ">=")),
    *("(-{})", "(+{})", "({})^2", "({})^3", "({})^-1", "({})^-2", "({})^1.5"),
]
LEAVES = ("x", "x", "(x-0.5)", "(1-x)", "(3*x)", "(x*x)", "0", "1", "2", "(-1.5)", "pi")
SHAPES = (
    "tanh(3*x)",
    "sigmoid(9*x)",
    "x*sigmoid(8*x)",
    "abs(x)",
    "cos(2*x)",
    "-x^3",
    "exp(x)",
    "0",
)
FEATURES = (
    "exp(-({u})^2)",
    "{u}*exp(-({u})^2)",
    "1/(1+({u})^2)",
    "(abs({u})<1)",
    "relu(1-abs({u}))",
    "where({u}>0, exp(-abs({u})), 0)",
    "min(1, sqrt(abs({u})))",
    "sin({u})*exp(-({u}/9)^2)",
)


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice(LEAVES)
    return rng.choice(OPERATIONS).format(*(random_formula(rng, depth - 1) for _ in range(3)))


def assert_enclosed(text, low, high):
    function, x = parse(text), np.linspace(low, high, 1001)
    y = function(x)
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    # NumPy's own rounding.
    noise = 1e-11 * (1 + np.abs(y))
    least, most, _ = over(function, low, high).interval
    assert ((least <= y + noise) & (y - noise <= most)).all(), (text, low, high)
    pieces = enclose(function, low, high, 1e-5)
    piece = np.searchsorted(pieces.highs, x)
    near = enclosure.shifted(pieces.coefficients[:, piece], x - pieces.middles[piece])[0]
    assert (np.abs(near - y) <= pieces.radii[piece] + noise).all(), (text, low, high)
    return pieces


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(enclosure, "MAX_WORK", 600)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_is_enclosed_and_closely_where_it_is_smooth(operation, little_work):
    text = operation.format("x", "(x*x+0.7)", "(2-x)")
    for low, high in ((-3.1, 2.9), (-1, 0), (0, 1), (-900, 1100)):
        assert_enclosed(text, low, high)
    pieces = assert_enclosed(text, 0.4, 0.6)
    assert pieces.finished and pieces.radii.max() <= 1e-5


def test_random_formulas_are_enclosed(little_work):
    rng = np.random.default_rng(0)
    for _ in range(200):
        low = rng.uniform(-3, 2)
        assert_enclosed(random_formula(rng, 2), low, low + rng.choice([0.01, 1, 4]))


def test_one_to_an_undefined_power_is_one_as_in_numpy(little_work):
    assert_enclosed("ceil(x)^sqrt(-1)", 0.5, 1.5)


def errors_at(lookup, x):
    grid = lookup.inputs
    codes = grid.encode(x.clip(*grid.decode([0, grid.count - 1])))
    return np.abs(lookup.outputs.decode(lookup.evaluate(codes)) - lookup.window.problem(x))


def random_lookup(rng):
    """With a feature of any width, which detected symmetry and tails may overlook."""
    centre, width = rng.uniform(-1.5, 1.5), 10 ** rng.uniform(-7, -1)
    feature = rng.choice(FEATURES).format(u=f"((x-({centre}))/{width})")
    cubic = {"interval": (-1, 1.2), "left": (-1, 0.1, 0.3, 0.2), "right": (1, 0.01, -0.02)}
    problem = Problem(
        function=f"{rng.choice(SHAPES)} + {rng.choice([0, 1e-3, -0.1, 1])}*{feature}",
        domain=[(-2, 2), (-1.7, 2.01), (-2.3, 1.6)][rng.integers(3)],
        precision_bits=int(rng.integers(5, 15)),
        symmetry=rng.choice([None, "auto"]),
        tails=rng.choice([None, "auto", "auto", cubic]),
        tail_error=1e-3,
        round_to_nearest=bool(rng.integers(2)),
    )
    bits = int(rng.integers(1, Window.of(problem).signal().bits + 1))
    return Lookup.build(problem, rng.choice(METHODS), bits), centre, width


@pytest.mark.parametrize("seed", range(60))
def test_no_input_breaks_the_bound(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    lookup, centre, width = random_lookup(rng)
    problem, grid = lookup.window.problem, lookup.inputs
    fixed = grid.decode(np.arange(grid.count))
    halfway = [fixed + side * 0.499999 * grid.step for side in (-1, 1)]
    real = np.concatenate([fixed, *halfway, centre + width * np.linspace(-30, 30, 6001)])
    real = np.append(real.clip(*problem.domain), problem.domain)
    for x, function in (
        (fixed, on_fixed_point(problem, grid.step)),
        (real, enclose(problem.formula, *problem.domain, grid.step / 256)),
    ):
        worst = errors_at(lookup, x).max()
        # A band allows for rounding the result, also where none happens.
        assert worst <= error_bound(lookup, function) <= 2 * worst + grid.step, problem
        # With no run cut down to single inputs, the bands alone must hold.
        with monkeypatch.context() as patch:
            patch.setattr(bound, "_RUNS_KEPT", 0)
            patch.setattr(bound, "_CELLS_AT_ONCE", 999)
            assert worst <= error_bound(lookup, function), problem


@pytest.mark.parametrize("seed", range(40))
def test_the_runs_hold_every_input_and_each_keeps_to_its_band(seed):
    lookup, _, _ = random_lookup(np.random.default_rng([1, seed]))
    function = on_fixed_point(lookup.window.problem, lookup.inputs.step)
    _, first, last = np.hstack(list(bound._runs(lookup, function)))
    run = np.repeat(np.arange(len(first)), last - first + 1)
    codes = np.arange(lookup.inputs.count)
    assert ((first[run] <= codes) & (codes <= last[run])).all()
    height, gradient, slack = (column[run] for column in lookup.band(first, last))
    strays = lookup.evaluate(codes) - height - gradient * (codes - first[run])
    assert (np.abs(strays) <= slack + 1e-9).all()


@pytest.mark.parametrize("seed", range(60))
def test_no_input_breaks_the_bound_of_a_series(seed, monkeypatch):
    rng = np.random.default_rng([2, seed])
    lookup, centre, width = random_lookup(rng)
    problem, degree = lookup.window.problem, int(rng.choice([1, 2, 7, 30, 200]))
    x = np.append(np.linspace(*problem.domain, 20_001), centre + width * np.linspace(-30, 30, 6001))
    x = x.clip(*problem.domain)
    whole = Expansion.of(problem, *problem.domain)
    series, function = whole.cut(degree), enclose(problem.formula, *problem.domain, 1e-6)
    worst = np.abs(series(x) - problem(x)).max()
    assert worst <= fit_bound(series, function, worst + 1e-9) <= 2 * worst + 1e-5, problem
    # With hardly any nodes, what is allowed for between them must hold alone.
    monkeypatch.setattr(chebyshev, "_MOST_NODES", -8 * degree + 3)
    assert worst <= fit_bound(series, function, 1), problem


def finished(variant, **given):
    task = Task(WORKLOAD.Params(**given), ("model",), (variant,))
    return WORKLOAD.start(task, Bench(Path(), {}, {}, {})).finish(variant)


def test_a_sampled_error_says_so_and_stands_beside_a_bound():
    spike = {"function": "exp(-(1e5*(x-0.3))^2)", "domain": (-8, 8), "precision_bits": 20}
    metrics = finished("haar", **spike, table_bits=4, samples=1000)
    assert metrics["max_error"].value < 0.01
    assert metrics["max_error"].note == metrics["mae"].note == "sampled"
    assert 0.99 < metrics["max_error_bound"].value <= 1.01


def test_a_declared_singularity_counts_at_its_declared_value():
    log = {"function": "log2", "domain": (0, 4), "precision_bits": 10, "table_bits": 5}
    log["singularities"] = [{"x": 0, "value": 7}]
    whole, sampled = (finished("bior", **log, samples=n) for n in (4096, 64))
    assert whole["max_error"].note == ""
    assert 1 <= sampled["max_error_bound"].value / whole["max_error"].value <= 1.01
