"""The tables and their integer models, against the mathematics and against PyWavelets."""

import numpy as np
import pytest
import pywt
from hypothesis import given
from hypothesis import strategies as st

from fhe_assay.schema.base import validated
from fhe_assay.studies.ripple.cost import lookup_cost
from fhe_assay.studies.ripple.model import METHODS, Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.sizing import matching_full
from fhe_assay.studies.ripple.tables import UnavailableError
from fhe_assay.studies.ripple.wavelets import approximation
from fhe_assay.studies.ripple.workloads.lookup import LookupParams
from fhe_assay.system.errors import InputError

waves = st.tuples(
    st.integers(-40, 40).filter(bool),
    st.integers(1, 3),
    st.integers(-30, 30),
    st.integers(-4, 3),
    st.sampled_from([3, 4, 5.5, 8]),
    st.integers(6, 10),
)

BOUNDED = ["full", "quantized", "haar", "bior-fused", "bior-slope"]


def wave(height, frequency, level, low, span, precision):
    function = f"{height}*sin({frequency}*x)+{level}"
    return Problem(function=function, domain=(low, low + span), precision_bits=precision)


def every_code(lookup):
    return np.arange(lookup.inputs.count)


@given(waves, st.integers(4, 8), st.sampled_from(BOUNDED))
def test_errors_stay_within_the_bound_that_the_derivatives_give(shape, table_bits, method):
    problem, (height, frequency, *_) = wave(*shape), shape
    lookup = Lookup.build(problem, method, table_bits)
    step, slope = problem.grid.step, abs(height) * frequency
    cell = step * 2**lookup.table.low_bits
    bound = {
        "full": step,
        "quantized": slope * cell + step,
        "haar": slope * cell / 2 + step,
        "bior-fused": slope * frequency * cell**2 / 4 + 2 * step,
    }
    bound["bior-slope"] = bound["bior-fused"]
    assert lookup.absolute_errors(every_code(lookup)).max() <= bound[method]


@given(waves, st.integers(1, 8), st.sampled_from(list(METHODS)))
def test_no_result_overflows_the_width_sent_to_the_backend(shape, table_bits, method):
    lookup = Lookup.build(wave(*shape), method, table_bits)
    results = lookup.evaluate(every_code(lookup))
    assert 0 <= results.min() <= results.max() < 1 << lookup.table.describe()["output_bits"]


@given(waves, st.integers(1, 8))
def test_bior_is_the_papers_two_products(shape, table_bits):
    lookup = Lookup.build(wave(*shape), "bior", table_bits)
    table, codes = lookup.table, every_code(lookup)
    m, low = np.divmod(codes, 2**table.low_bits)
    total = table.knots[m] * (2**table.low_bits - low) + table.knots[m + 1] * low
    assert np.array_equal(lookup.evaluate(codes), total // 2 ** (table.low_bits + table.extra_bits))


@pytest.mark.parametrize("wavelet", ["haar", "db2", "bior2.2"])
def test_the_sampled_transform_equals_the_whole_one(wavelet):
    signal = Window.of(Problem(function="sqrt", domain=(0, 4), precision_bits=16)).signal()
    samples = signal.at(np.arange(signal.count, dtype=float))
    whole = pywt.downcoef("a", np.array(samples), wavelet, "symmetric", 10) / 2**5
    assert approximation(signal, wavelet, 10, whole_bits=12) == pytest.approx(whole, abs=0.05)


def test_sampled_errors_agree_with_exhaustive_ones():
    lookup = Lookup.build(Problem(function="sqrt", domain=(0, 16)), "bior", 9)
    sampled, exact = lookup.errors(1 << 16), lookup.errors(1 << 20)
    assert sampled.mae == pytest.approx(exact.mae, rel=0.02)
    assert sampled.max_error == pytest.approx(exact.max_error, abs=lookup.inputs.step)


def test_rounding_to_nearest_halves_the_error_of_a_full_table():
    floored = Problem(function="sin(x)", domain=(-4, 4), precision_bits=10)
    rounded = floored.model_copy(update={"round_to_nearest": True})
    errors = [Lookup.build(each, "full", 1).errors().mae * 2**10 for each in (floored, rounded)]
    assert errors == pytest.approx([0.5, 0.25], abs=0.02)


@pytest.mark.parametrize("method", ["haar", "bior-slope", "haar-tuned", "bior-fused"])
@pytest.mark.parametrize("function", ["sin(x)", "sqrt(x+5)"])
def test_a_matched_table_is_the_cheapest_with_the_full_ones_error(function, method):
    problem = Problem(function=function, domain=(-4, 4), precision_bits=9)
    target = Lookup.build(problem, "full", 1).errors().mae
    rounding = problem.model_copy(update={"round_to_nearest": True})
    every = [Lookup.build(rounding, method, bits) for bits in range(1, 13)]
    least = min(lookup_cost(each).units for each in every if each.errors().mae <= target)
    matched = matching_full(problem, method, 4096, 0)
    assert matched.errors().mae <= target
    assert lookup_cost(matched).units == least


def test_the_authors_tables_are_as_wide_as_their_lookups():
    problem = Problem(function="sqrt", domain=(0, 256), precision_bits=12)
    quantized, haar, bior = (
        Lookup.build(problem, f"paper-{name}", 10).table for name in ("quantized", "haar", "bior")
    )
    assert len(np.unique(quantized.entries)) <= 1 << 10
    assert np.array_equal(haar.entries, Lookup.build(problem, "haar", 10).table.entries)
    assert 1 << 8 <= bior.knots.max() < 1 << 10


def test_a_constant_function_is_exact():
    for method in METHODS.keys() - {"db2"}:
        problem = Problem(function="-2.5", domain=(0, 1), precision_bits=8)
        assert Lookup.build(problem, method, 3).errors().max_error == 0, method


def test_a_full_table_past_24_bits_is_declined_with_its_memory():
    with pytest.raises(UnavailableError, match="32 bits would take about 550 GB"):
        Lookup.build(Problem(function="sqrt", domain=(0, 4096), precision_bits=20), "full", 16)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"function": "1/x"}, "not finite at x = 0"),
        ({"function": "sqrt"}, "not finite at x = -4"),
        ({"function": "tan(x)"}, "not finite at x = -1.5708"),
        ({"function": "exp(10*x)"}, "past the limit of 48 output bits"),
        ({"function": "sinus(x)"}, "unknown function 'sinus'"),
        ({"domain": [4, -4]}, "reversed or empty"),
        ({"domain": [0, 1e15]}, "the limit is 40"),
        ({"table_bits": 12}, "more than the 11 input bits"),
        ({"table_bits": None}, "give table_bits for a table, or max_error or degree"),
        ({"max_error": 0.1, "degree": 3}, "max_error or degree, not both"),
        ({"degree": 2048}, "degree"),
        ({"match_full": True}, "table_bits or match_full, not both"),
        ({"match_full": True, "table_bits": None, "precision_bits": 22}, "limit is 24 bits"),
        ({"table_bits": 0}, "the limits are 1 and 24"),
        ({"table_bits": 11, "symmetry": "auto"}, "that symmetry and tails leave"),
        ({"scored": [5, 6]}, "holds no input"),
        ({"symmetry": {"y": 0.5}}, "does not have the symmetry given"),
    ],
)
def test_bad_parameters_are_refused_with_their_cause(change, cause):
    good = {"function": "tanh", "domain": [-4, 4], "precision_bits": 8, "table_bits": 6}
    with pytest.raises(InputError, match=cause):
        validated(LookupParams, good | change, "params")
