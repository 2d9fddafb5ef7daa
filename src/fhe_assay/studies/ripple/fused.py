"""`bior-fused`: a value and a slope for each cell, and one truncated product.

The result is ⌊(value[m] + product(slope[m], ℓ)) / 4⌋. The product works on base-4 digits and
leaves out those too small to reach the result. What they and the rounding of the slope would add
on average is folded into the value, as is the half step that turns the floor into rounding.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.tables import Band, Table, floored, spread, used_cells
from fhe_assay.studies.ripple.wavelets import Signal, aligned_knots, blocks

GUARD_BITS = 2
# Past this a table costs more to read than one more table costs to add.
_GROUPED_INDEX_BITS = 19


@dataclass(frozen=True)
class TruncatedProduct:
    """About (slope·ℓ + bias·(2^low_bits − 1 − ℓ)) / 4^dropped_digits.

    Slopes are stored with `bias` added, so that none is negative. The second term takes the bias
    out again, up to a constant.
    """

    low_bits: int
    dropped_digits: int
    bias: int

    @property
    def low_maxima(self) -> list[int]:
        """The largest value of each digit of ℓ."""
        return [3] * (self.low_bits // 2) + [1] * (self.low_bits % 2)

    def row(self, slopes: Codes, place: int, digit: Codes) -> Codes:
        """What the digit of ℓ at `place` contributes."""
        rest = self.low_maxima[place] - digit
        cut = 2 * (self.dropped_digits - place)
        if cut <= 0:
            return (slopes * digit + self.bias * rest) << -cut
        whole = (slopes >> cut) * digit + (self.bias >> cut) * rest
        below = (slopes >> (cut - 2) & 3) * digit + (self.bias >> (cut - 2) & 3) * rest
        return whole + ((below + 2) >> 2)

    def __call__(self, slopes: Codes, low: Codes) -> Codes:
        total = np.zeros_like(slopes)
        for place in range(len(self.low_maxima)):
            total += self.row(slopes, place, low >> 2 * place & 3)
        return total

    def extent(self, slopes: Codes) -> tuple[Codes, Reals, Codes]:
        """The least, mean and greatest product over all ℓ."""
        least, mean, most = np.zeros_like(slopes), np.zeros(len(slopes)), np.zeros_like(slopes)
        for block in blocks(len(slopes)):
            for place, top in enumerate(self.low_maxima):
                rows = self.row(slopes[block], place, np.arange(top + 1)[:, None])
                least[block] += rows.min(axis=0)
                mean[block] += rows.mean(axis=0)
                most[block] += rows.max(axis=0)
        return least, mean, most

    def band(self, slopes: Codes) -> Band:
        """From ℓ = 0. Each digit strays from the line on its own, so their extremes add up."""
        gradient = (slopes - self.bias) / 4.0**self.dropped_digits
        least, most = np.zeros((2, len(slopes)))
        for place, top in enumerate(self.low_maxima):
            strays = [
                self.row(slopes, place, np.array(d)) - gradient * d * 4**place
                for d in range(top + 1)
            ]
            least += np.min(strays, axis=0)
            most += np.max(strays, axis=0)
        return Band((least + most) / 2, gradient, (most - least) / 2)


@dataclass(frozen=True, eq=False)
class FusedTable(Table):
    values: Codes
    slopes: Codes
    product: TruncatedProduct

    @property
    def slope_bits(self) -> int:
        return max(int(self.slopes.max()), self.product.bias).bit_length()

    @property
    def group_digits(self) -> int:
        """A backend may read the product from tables, each of m and so many digits of ℓ."""
        digits = max(len(self.product.low_maxima), 1)
        groups = -(-digits // max((_GROUPED_INDEX_BITS - self.index_bits) // 2, 1))
        return -(-digits // groups)

    def evaluate(self, codes: Codes) -> Codes:
        index, low = self.split(codes)
        return (self.values[index] + self.product(self.slopes[index], low)) >> GUARD_BITS

    def band(self, codes: Codes) -> Band:
        index, low = self.split(codes)
        height, gradient, slack = self.product.band(self.slopes[index])
        guard = 1 << GUARD_BITS
        floor = (guard - 1) / 2
        height = self.values[index] + height + gradient * low - floor
        return Band(height / guard, gradient / guard, (slack + floor) / guard)

    def arrays(self) -> dict[str, Codes]:
        return {"values": self.values, "slopes": self.slopes}

    def describe(self) -> dict[str, Any]:
        return {
            "kind": "fused",
            **super().describe(),
            "guard_bits": GUARD_BITS,
            "slope_bits": self.slope_bits,
            "slope_bias": self.product.bias,
            "dropped_digits": self.product.dropped_digits,
            "group_digits": self.group_digits,
        }


def bior_fused(signal: Signal, index_bits: int) -> FusedTable:
    low_bits = signal.bits - index_bits
    cells = used_cells(signal, low_bits)
    middles, gradients = cell_lines(signal, low_bits, cells)
    dropped_digits = low_bits // 2
    slopes = floored(gradients * 2.0 ** (2 * dropped_digits + GUARD_BITS) + 0.5, spare_bits=4)
    product = TruncatedProduct(low_bits, dropped_digits, bias=max(0, -int(slopes.min())))
    slopes += product.bias
    least, mean, most = product.extent(slopes)
    guard = 1 << GUARD_BITS
    values = floored(middles * guard - mean + guard / 2, spare_bits=1)
    offset = int((values + least).min()) >> GUARD_BITS
    values -= offset << GUARD_BITS
    largest = int((values + most).max()) >> GUARD_BITS
    values, slopes = (spread(column, cells, index_bits) for column in (values, slopes))
    return FusedTable(index_bits, low_bits, offset, largest, values, slopes, product)


def cell_lines(signal: Signal, low_bits: int, cells: range) -> tuple[Reals, Reals]:
    """Each cell's line, as its height in the middle of the cell and its gradient."""
    size = 1 << low_bits
    if size == 1:
        return signal.at(np.arange(cells.start, cells.stop, dtype=np.float64)), np.zeros(len(cells))
    knots = aligned_knots(signal, low_bits, cells)
    gradients = np.diff(knots) / size
    middles = knots[:-1] + gradients * (size - 1) / 2
    # The outer knots rest on values beyond the signal, so the end cells are fitted to it directly.
    for end in (0, -1):
        start = cells[end] * size
        first, last = max(start, signal.used[0]), min(start + size - 1, signal.used[-1])
        positions = np.unique(np.linspace(first, last, 4096).round())
        heights, across = signal.at(positions), positions - positions.mean()
        gradients[end] = across @ (heights - heights.mean()) / max(across @ across, 0.5)
        middles[end] = heights.mean() + gradients[end] * (start + (size - 1) / 2 - positions.mean())
    return middles, gradients
