"""The tables at the widths of the authors' program, for the paper's claims on time.

Its lookups give as many bits as their index has. So the full table and quantisation, with one
lookup, and the biorthogonal knots keep only that many bits, and Haar takes two lookups (Fig. 2).
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple import tables
from fhe_assay.studies.ripple.tables import Band, StepTable, Table
from fhe_assay.studies.ripple.wavelets import Signal, paper_knots


def lookup_bits(index_bits: int) -> int:
    """What one lookup gives: whole digits."""
    return index_bits + index_bits % 2


@dataclass(frozen=True, eq=False)
class PaperSteps(StepTable):
    lookups: int
    dropped_bits: int

    @classmethod
    def of(cls, table: StepTable, lookups: int) -> "PaperSteps":
        excess = max(table.output_bits - lookups * lookup_bits(table.index_bits), 0)
        dropped = excess + excess % 2
        kept: dict[str, Any] = {"entries": table.entries >> dropped << dropped}
        return cls(**vars(table) | kept, lookups=lookups, dropped_bits=dropped)

    def describe(self) -> dict[str, Any]:
        own = {"kind": "paper-step", "lookups": self.lookups, "dropped_bits": self.dropped_bits}
        return super().describe() | own


@dataclass(frozen=True, eq=False)
class PaperKnots(Table):
    """⌊(T[m]·(2^J − ℓ) + T[m+1]·ℓ) / 2^shift⌋. The shift is whole digits, and may be negative."""

    knots: Codes
    shift: int

    def evaluate(self, codes: Codes) -> Codes:
        return self._total(codes) << max(-self.shift, 0) >> max(self.shift, 0)

    def band(self, codes: Codes) -> Band:
        index, scale = codes >> self.low_bits, 2.0**-self.shift
        gradient = (self.knots[index + 1] - self.knots[index]) * scale
        return Band(self._total(codes) * scale - 0.5, gradient, np.full(len(codes), 0.5))

    def arrays(self) -> dict[str, Codes]:
        return {"knots": self.knots}

    def describe(self) -> dict[str, Any]:
        return {"kind": "paper-knots", **super().describe(), "shift": self.shift}

    def _total(self, codes: Codes) -> Codes:
        index, low = self.split(codes)
        return self.knots[index] * ((1 << self.low_bits) - low) + self.knots[index + 1] * low


def full(signal: Signal, index_bits: int) -> PaperSteps:
    return PaperSteps.of(tables.full(signal, index_bits), lookups=1)


def quantized(signal: Signal, index_bits: int) -> PaperSteps:
    return PaperSteps.of(tables.quantized(signal, index_bits), lookups=1)


def haar(signal: Signal, index_bits: int) -> PaperSteps:
    return PaperSteps.of(tables.haar(signal, index_bits), lookups=2)


def bior(signal: Signal, index_bits: int) -> PaperKnots:
    low_bits = signal.bits - index_bits
    cells = tables.used_cells(signal, low_bits)
    heights = paper_knots(signal, low_bits)[cells.start : cells.stop + 1]
    offset = math.floor(heights.min())
    largest = math.floor(heights.max() - offset)
    shift = low_bits + lookup_bits(index_bits) - largest.bit_length()
    shift -= shift % 2
    knots = tables.floored((heights - offset) * 2.0 ** (shift - low_bits))
    knots = tables.spread(knots, cells, index_bits)
    return PaperKnots(index_bits, low_bits, offset, largest, knots, shift)
