"""`bior-slope`: the lines of `bior-fused`, in a form that the library's own operations evaluate.

One lookup gives a value, the magnitude of a slope, and whether the line falls. A falling line is
read from the far end of its cell, which keeps the one product unsigned and narrow.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple.fused import GUARD_BITS, cell_lines
from fhe_assay.studies.ripple.tables import Band, Table, floored, spread, used_cells
from fhe_assay.studies.ripple.wavelets import Signal

_GUARD = 1 << GUARD_BITS


@dataclass(frozen=True, eq=False)
class SlopeTable(Table):
    values: Codes
    slopes: Codes
    falls: Codes
    """A digit that flips ℓ: 3 or 0."""

    @property
    def dropped_digits(self) -> int:
        return self.low_bits // 2

    @property
    def slope_bits(self) -> int:
        return int(self.slopes.max()).bit_length()

    def evaluate(self, codes: Codes) -> Codes:
        index, low = self._from_lower_end(codes)
        rise = self.slopes[index] * low >> 2 * self.dropped_digits
        return (self.values[index] + rise) >> GUARD_BITS

    def band(self, codes: Codes) -> Band:
        index, low = self._from_lower_end(codes)
        gradient = self.slopes[index] / (_GUARD * 4.0**self.dropped_digits)
        height = self.values[index] / _GUARD + gradient * low - 0.5
        signed = np.where(self.falls[index], -gradient, gradient)
        return Band(height, signed, np.full(len(codes), 0.5))

    def arrays(self) -> dict[str, Codes]:
        return {"values": self.values, "slopes": self.slopes, "falls": self.falls}

    def describe(self) -> dict[str, Any]:
        return {
            "kind": "slope",
            **super().describe(),
            "guard_bits": GUARD_BITS,
            "slope_bits": self.slope_bits,
            "dropped_digits": self.dropped_digits,
            "any_falls": bool(self.falls.any()),
        }

    def _from_lower_end(self, codes: Codes) -> tuple[Codes, Codes]:
        index, low = self.split(codes)
        return index, np.where(self.falls[index], (1 << self.low_bits) - 1 - low, low)


def bior_slope(signal: Signal, index_bits: int) -> SlopeTable:
    low_bits = signal.bits - index_bits
    cells, last = used_cells(signal, low_bits), (1 << low_bits) - 1
    middles, gradients = cell_lines(signal, low_bits, cells)
    unit = 4 ** (low_bits // 2)
    slopes = floored(np.abs(gradients) * _GUARD * unit + 0.5, spare_bits=low_bits)
    falls = 3 * ((gradients < 0) & (slopes > 0)).astype(np.int64)
    # Half a guard step and half a step make both floors round to nearest.
    values = floored(middles * _GUARD - slopes * (last / 2 / unit) + 0.5 + _GUARD / 2, spare_bits=1)
    offset = int(values.min()) >> GUARD_BITS
    values -= offset << GUARD_BITS
    largest = int((values + slopes * last // unit).max()) >> GUARD_BITS
    columns = (spread(column, cells, index_bits) for column in (values, slopes, falls))
    return SlopeTable(index_bits, low_bits, offset, largest, *columns)
