import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fhe_assay.formulas.fixedpoint import Grid
from fhe_assay.formulas.formula import FormulaError, parse, undefined_points


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.5*x*(1+erf(x/sqrt(2)))", 1 + math.erf(math.sqrt(2))),
        ("-x^2", -4),
        ("1 + x^3*2", 17),
        ("2**-x", 0.25),
        ("where(x < 3, pi, e)", math.pi),
        ("max(x, 5) − 1", 4),
        (" 7\n", 7),
    ],
)
def test_a_formula_means_what_it_says(text, expected):
    assert parse(text)([2.0, 2.0]) == pytest.approx([expected] * 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("open('f')", "unknown function 'open'"),
        ("x.real", "not allowed"),
        ("[x]", "not allowed"),
        ("lambda: x", "not allowed"),
        ("'x'", "not allowed"),
        ("x # the rest", "not allowed"),
        ("y + 1", "unknown name 'y'"),
        ("sin", r"write sin\(x\)"),
        ("2x", "write products with"),
        ("", "cannot read"),
        ("max(x)", "takes 2"),
        ("-" * 500 + "x", "nesting"),
        ("(" * 500 + "x" + ")" * 500, "nesting"),
        ("x+" * 1500 + "x", "characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse(text)


def test_a_tower_of_powers_is_infinite_at_once():
    assert parse("9**9**9**9")(0.0) == math.inf


@pytest.mark.parametrize(
    ("text", "pole"), [("tan(x)", math.pi / 2), ("1/(x-0.3)", 0.3), ("log(abs(x-e))", math.e)]
)
def test_a_pole_between_two_probes_is_found(text, pole):
    assert undefined_points(parse(text), np.linspace(0, 3, 17)) == pytest.approx([pole])


def test_a_steep_but_finite_function_has_no_pole():
    assert not undefined_points(parse("1/(1e-6+(x-0.3)^2)"), np.linspace(0, 3, 17)).size


@given(st.floats(-100, 100), st.floats(2, 100), st.integers(0, 20), st.data())
def test_codes_round_trip_and_stay_in_the_domain(low, span, precision, data):
    grid = Grid.covering(low, low + span, precision)
    code = data.draw(st.integers(0, grid.count - 1))
    assert low <= grid.decode(code) < low + span
    assert grid.encode(grid.decode(code)) == code < 1 << grid.bits


@pytest.mark.parametrize("number", [-1.5, 1.0, math.nan])
def test_a_number_outside_the_grid_is_never_wrapped(number):
    with pytest.raises(ValueError, match="outside"):
        Grid.covering(-1, 1, 4).encode([0, number])
