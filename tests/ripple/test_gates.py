"""The netlists of `gates`, run in the clear, against the integer models."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fhe_assay.studies.ripple.gates import RootCircuit, gate_lookup
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.netlist import Netlist
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.sums import DotProduct, SquaredDistance


def simulate(arrays, codes, bits):
    """The output for each row of `codes`."""
    nodes = [0 * codes[:, 0], *(column >> place & 1 for column in codes.T for place in range(bits))]
    for operation, *wires in arrays["gates"]:
        a, b, c = (nodes[wire >> 1] ^ wire & 1 for wire in wires)
        nodes.append([a & b, a ^ b, np.where(a, b, c)][operation])
    return sum((nodes[w >> 1] ^ w & 1) << place for place, w in enumerate(arrays["outputs"]))


@settings(max_examples=30)
@given(st.lists(st.integers(0, 63), min_size=1, max_size=4), st.integers(-40, 0))
def test_sums_on_gates_are_exact(public, shift):
    shape, public = (30, len(public)), np.array(public)
    codes = np.vstack([np.random.default_rng(0).integers(64, size=shape), 0 * public + [[0], [63]]])
    for total in (
        SquaredDistance(codes, public, 6, 14),
        DotProduct(codes, public + shift, 6, 15, constant=1 << 14),
    ):
        assert np.array_equal(simulate(total.circuit().arrays(), codes, 6), total.totals())


@pytest.mark.parametrize("table_bits", [3, 6, 7, 12])
@pytest.mark.parametrize("function", ["sqrt(x + 8)", "sigmoid", "sin(x)"])
def test_the_function_on_gates_is_its_model_and_as_accurate_as_haar(function, table_bits):
    problem = Problem(function=function, domain=(-8, 8), precision_bits=8)
    lookup, codes = gate_lookup(problem, table_bits), np.arange(1 << 12)
    assert np.array_equal(
        simulate(lookup.table.arrays(), codes[:, None], 12), lookup.evaluate(codes)
    )
    assert lookup.errors().mae <= Lookup.build(problem, "haar", table_bits).errors().mae


def test_constant_repeated_and_unused_gates_cost_nothing():
    netlist = Netlist(3)
    a, b, c = netlist.inputs
    netlist.select(a, b, c)
    netlist.outputs = [netlist.both(a, b), netlist.both(b, a), netlist.differ(c, c)]
    netlist.outputs += netlist.look_up([a, b], np.array([0, 0, 1, 1]))
    assert netlist.bootstraps() == 1


@pytest.mark.parametrize(("top", "zero_bits"), [(16, 0), (8, 1), (16, 4)])
def test_the_square_root_on_gates_is_within_half_of_its_last_bit(top, zero_bits):
    grid = Problem(function="sqrt", domain=(0, top), precision_bits=6).grid
    root, codes = RootCircuit.fit(grid, zero_bits), np.arange(grid.count)
    results = simulate(root.arrays(), codes[:, None], grid.bits)
    assert np.array_equal(results, root.evaluate(codes))
    assert np.abs(results + root.offset - np.sqrt(codes * 64)).max() <= max(2**zero_bits / 2, 1)
