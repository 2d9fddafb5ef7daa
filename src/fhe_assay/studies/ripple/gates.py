"""`gates`: a function as a Boolean circuit of our own.

It stands for no other tool, and judges no claim. A whole table in gates would be a straw man, so it
is the smallest that we find to be as accurate as the `haar` table: piecewise linear or, for a
square root, digit by digit.
"""

import itertools
import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes, Grid
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.fused import GUARD_BITS, FusedTable, bior_fused
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.netlist import FALSE, TRUE, Netlist, Wire, invert
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import Table, UnavailableError
from fhe_assay.studies.ripple.wavelets import Signal

_SEARCH_SAMPLES = 1 << 14


@dataclass(frozen=True, eq=False)
class Circuit(Table):
    @abstractmethod
    def circuit(self) -> Netlist: ...

    def arrays(self) -> dict[str, Codes]:
        return self.circuit().arrays()


@dataclass(frozen=True, eq=False)
class LineCircuit(Circuit):
    """The arithmetic of `bior-fused` between the top bits of the input and of the output."""

    lines: FusedTable
    zero_bits: int

    @classmethod
    def fit(cls, signal: Signal, kept_bits: int, index_bits: int, zero_bits: int) -> "LineCircuit":
        size, kept = 1 << (signal.bits - kept_bits), range(1 << kept_bits)

        def coarse(positions: Reals) -> Reals:
            return signal.at(positions * size + (size - 1) / 2) / (1 << zero_bits)

        lines = bior_fused(Signal(coarse, len(kept), kept), index_bits)
        offset, largest = lines.offset << zero_bits, lines.largest << zero_bits
        return cls(index_bits, signal.bits - index_bits, offset, largest, lines, zero_bits)

    def evaluate(self, codes: Codes) -> Codes:
        return self.lines.evaluate(codes >> (self.low_bits - self.lines.low_bits)) << self.zero_bits

    def circuit(self) -> Netlist:
        lines, width = self.lines, self.lines.output_bits + GUARD_BITS
        netlist = Netlist(self.index_bits + self.low_bits)
        index = netlist.inputs[self.low_bits :]
        low = netlist.inputs[self.low_bits - lines.low_bits : self.low_bits]
        value = netlist.look_up(index, lines.values % (1 << width))
        terms = [(bit, 1 << place) for place, bit in enumerate(value)]
        slope = netlist.look_up(index, lines.slopes)
        for place in range(len(lines.product.low_maxima)):
            terms += self._row(netlist, slope, place, low[2 * place :][:2])
        netlist.outputs = [FALSE] * self.zero_bits + netlist.add(terms, width)[GUARD_BITS:]
        return netlist

    def _row(
        self, netlist: Netlist, slope: list[Wire], place: int, digit: list[Wire]
    ) -> Iterator[tuple[Wire, int]]:
        """`TruncatedProduct.row`, as wires and their weights."""
        product = self.lines.product
        cut = 2 * (product.dropped_digits - place)
        for weight, bit in enumerate(digit, start=1):
            yield invert(bit), weight * (product.bias >> cut)
            for at, slope_bit in enumerate(slope[cut:]):
                yield netlist.both(bit, slope_bit), weight << at
        if cut:
            digits, below = np.divmod(np.arange(4 << len(digit)), 4)
            rest = product.low_maxima[place] - digits
            rounded = (below * digits + (product.bias >> (cut - 2) & 3) * rest + 2) >> 2
            index = [*[*slope[cut - 2 : cut], FALSE, FALSE][:2], *digit]
            yield from ((bit, 1 << at) for at, bit in enumerate(netlist.look_up(index, rounded)))


@dataclass(frozen=True, eq=False)
class RootCircuit(Circuit):
    """The top bits of a square root, by long division. The offset centres the bits left out."""

    shift: int
    zero_bits: int

    @classmethod
    def fit(cls, grid: Grid, zero_bits: int) -> "RootCircuit":
        largest = math.isqrt(grid.count - 1 << grid.precision_bits)
        shift = grid.precision_bits - 2 * zero_bits
        return cls(0, grid.bits, (1 << zero_bits) // 2, largest, shift, zero_bits)

    def evaluate(self, codes: Codes) -> Codes:
        up, down = max(self.shift, 0), max(-self.shift, 0)
        roots = [math.isqrt(int(code) << up >> down) for code in codes]
        return np.array(roots, dtype=np.int64) << self.zero_bits

    def circuit(self) -> Netlist:
        netlist = Netlist(self.low_bits)
        square = [FALSE] * self.shift + netlist.inputs[max(-self.shift, 0) :]
        root: list[Wire] = []
        rest: list[Wire] = []
        for place in reversed(range(0, len(square), 2)):
            rest = [*square[place : place + 2], FALSE][:2] + rest
            terms = [(bit, 1 << at) for at, bit in enumerate(rest)]
            terms += [(bit, -1 << at) for at, bit in enumerate([TRUE, FALSE, *root])]
            *less, too_big = netlist.add(terms, len(root) + 3)
            root.insert(0, invert(too_big))
            rest = [netlist.select(too_big, *pair) for pair in zip(rest, less, strict=False)]
        netlist.outputs = [FALSE] * self.zero_bits + root
        return netlist


@lru_cache(maxsize=16)
def gate_lookup(problem: Problem, table_bits: int) -> Lookup:
    """The circuit with the fewest bootstraps, among a few widths, that has `haar`'s mean error."""
    window = Window.of(problem)
    signal = window.signal()
    target = Lookup.build(problem, "haar", table_bits).errors(_SEARCH_SAMPLES).mae

    def accurate(circuit: Circuit) -> bool:
        return Lookup(window, circuit, None).errors(_SEARCH_SAMPLES).mae <= target

    idle_bits = int(target / problem.grid.step).bit_length()
    found: list[Circuit] = []
    for more_bits, zero_bits in itertools.product((1, 2), {max(idle_bits - 1, 0), idle_bits}):
        kept = min(table_bits + more_bits, signal.bits)
        lines = (LineCircuit.fit(signal, kept, bits, zero_bits) for bits in range(1, kept + 1))
        found += itertools.islice(filter(accurate, lines), 1)
    if problem.function == "sqrt" and problem.grid.origin == 0:
        roots = (RootCircuit.fit(problem.grid, bits) for bits in range(idle_bits + 1, -1, -1))
        found += itertools.islice(filter(accurate, roots), 1)
    if not found:
        raise UnavailableError("no circuit was found that is as accurate as the haar table")
    return Lookup(window, min(found, key=lambda each: each.circuit().bootstraps()), None)
