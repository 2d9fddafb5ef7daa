"""`gates`: a function as a Boolean circuit, the approach of HELM, Romeo and Google's transpiler.

The circuit is ours, not those tools'. A whole table in gates would be a straw man, so it is the
smallest piecewise-linear circuit that we find to be as accurate as the `haar` table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fhe_assay.fixedpoint import Codes
from fhe_assay.studies.ripple.fused import GUARD_BITS, FusedTable, bior_fused
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.netlist import FALSE, Netlist, Wire, invert
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import Table, UnavailableError
from fhe_assay.studies.ripple.wavelets import Signal

_SEARCH_SAMPLES = 1 << 14


@dataclass(frozen=True, eq=False)
class GateTable(Table):
    """The arithmetic of `bior-fused` on the top bits of the input."""

    lines: FusedTable

    @classmethod
    def fit(cls, signal: Signal, kept_bits: int, index_bits: int) -> "GateTable":
        size = 1 << (signal.bits - kept_bits)
        kept = range(1 << kept_bits)
        coarse = Signal(lambda at: signal.at(at * size + (size - 1) / 2), len(kept), kept)
        lines = bior_fused(coarse, index_bits)
        return cls(index_bits, signal.bits - index_bits, lines.offset, lines.largest, lines)

    def evaluate(self, codes: Codes) -> Codes:
        return self.lines.evaluate(codes >> (self.low_bits - self.lines.low_bits))

    def arrays(self) -> dict[str, Codes]:
        return self.circuit().arrays()

    def circuit(self) -> Netlist:
        lines, width = self.lines, self.output_bits + GUARD_BITS
        netlist = Netlist(self.index_bits + self.low_bits)
        index = netlist.inputs[self.low_bits :]
        low = netlist.inputs[self.low_bits - lines.low_bits : self.low_bits]
        value = netlist.look_up(index, lines.values % (1 << width))
        terms = [(bit, 1 << place) for place, bit in enumerate(value)]
        slope = netlist.look_up(index, lines.slopes)
        for place in range(len(lines.product.low_maxima)):
            terms += self._row(netlist, slope, place, low[2 * place :][:2])
        netlist.outputs = netlist.add(terms, width)[GUARD_BITS:]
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


@lru_cache(maxsize=16)
def gate_lookup(problem: Problem, table_bits: int) -> Lookup:
    """It reads one input bit more than `haar`, and has the fewest cells that match its error."""
    window = Window.of(problem)
    signal = window.signal()
    target = Lookup.build(problem, "haar", table_bits).errors(_SEARCH_SAMPLES).mae
    kept_bits = min(table_bits + 1, signal.bits)
    for index_bits in range(1, kept_bits + 1):
        lookup = Lookup(window, GateTable.fit(signal, kept_bits, index_bits), None)
        if lookup.errors(_SEARCH_SAMPLES).mae <= target:
            return lookup
    raise UnavailableError("no circuit was found that is as accurate as the haar table")
