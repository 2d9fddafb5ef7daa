"""Algorithm 1, and the detection of symmetry and tails."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fhe_assay.studies.ripple.detect import reductions
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem

GELU = "0.5*x*(1+erf(x/sqrt(2)))"


def automatic(function, domain=(-16, 16)):
    return Problem(
        function=function, domain=domain, precision_bits=10, symmetry="auto", tails="auto"
    )


@given(st.integers(-12, 12), st.integers(-5, 5), st.sampled_from([-1, 1, 2, -0.5, 0]))
def test_any_symmetry_point_and_constant_give_the_function(quarters, y, constant):
    x = quarters / 4
    problem = Problem(
        function=f"{y} + where(x < {x}, {constant}, 1) * tanh(abs(x - {x}))",
        domain=(-4, 4),
        precision_bits=8,
        symmetry={"x": x, "y": y, "constant": constant},
    )
    lookup = Lookup.build(problem, "full", 1)
    # The table's floor, scaled by the constant, and the rounding of that product.
    assert lookup.errors().max_error <= (max(abs(constant), 1) + 0.75) * problem.grid.step


@given(st.sampled_from(["quantized", "haar", "bior", "bior-fused"]), st.integers(2, 9))
def test_an_odd_function_stays_exactly_odd(method, table_bits):
    problem = Problem(function="tanh", domain=(-4, 4), precision_bits=8, symmetry={})
    lookup, distances = Lookup.build(problem, method, table_bits), np.arange(1, 1024)
    left, right = (
        lookup.outputs.decode(lookup.evaluate(1024 + d)) for d in (-distances, distances)
    )
    assert np.array_equal(left, -right)


coefficients = st.lists(st.integers(-300, 300).map(lambda c: c / 100), min_size=1, max_size=4)


@given(coefficients, coefficients)
def test_tails_are_their_polynomials_to_a_step(left, right):
    tails = {"interval": (-1, 2), "left": left, "right": right}
    problem = Problem(function="sin(x)", domain=(-6, 7), precision_bits=7, tails=tails)
    lookup, codes = Lookup.build(problem, "full", 1), np.arange(problem.grid.count)
    x, value = problem.grid.decode(codes), np.polynomial.polynomial.polyval
    expected = np.select([x < -1, x >= 2], [value(x, left), value(x, right)], np.sin(x))
    assert np.abs(lookup.outputs.decode(lookup.evaluate(codes)) - expected).max() <= 2**-7


@pytest.mark.parametrize(
    ("function", "x", "y", "constant", "after_tails"),
    [
        ("sigmoid", 0, 0.5, -1, False),
        ("3 + tanh(x - 1.5)", 1.5, 3, -1, False),
        ("exp(-(x + 2)^2)", -2, 0, 1, False),
        (GELU, 0, 0, 1, True),
    ],
)
def test_symmetry_and_tails_are_found_and_lower_the_error(function, x, y, constant, after_tails):
    problem = automatic(function)
    symmetry, tails = reductions(problem)
    assert (symmetry.x, symmetry.y, symmetry.constant) == pytest.approx((x, y, constant), abs=1e-3)
    assert symmetry.after_tails == after_tails
    assert -16 < tails.interval[0] < x < tails.interval[1] < 16
    plain = Problem(function=function, domain=problem.domain, precision_bits=10)
    reduced, whole = (Lookup.build(p, "haar", 7).errors().max_error for p in (problem, plain))
    assert reduced < 0.6 * whole


def test_nothing_is_found_where_there_is_nothing():
    assert reductions(automatic("exp(x)", (-2, 3))) == (None, None)
