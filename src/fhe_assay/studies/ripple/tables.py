"""The paper's tables (§3), each with the integer protocol that evaluates it under encryption.

An input code splits into an index, its top bits, and `low_bits` more. An output code counts
steps from `offset`. Every table is flat outside the cells in use, so that it is no wider than
they need.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pywt

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.problem import MAX_TABLE_BITS
from fhe_assay.studies.ripple.wavelets import Signal, approximation, paper_knots

MAX_DB2_LEVELS = 22
_WORD_BITS = 62


class UnavailableError(ValueError):
    """This method cannot make a table for this problem; another may."""


class Band(NamedTuple):
    """k codes further on, a result is within `slack` of height + k·gradient."""

    height: Reals
    gradient: Reals
    slack: Reals


@dataclass(frozen=True, eq=False)
class Table(ABC):
    index_bits: int
    low_bits: int
    offset: int
    largest: int

    @property
    def output_bits(self) -> int:
        return max(1, self.largest.bit_length())

    def split(self, codes: Codes) -> tuple[Codes, Codes]:
        return codes >> self.low_bits, codes & ((1 << self.low_bits) - 1)

    @abstractmethod
    def evaluate(self, codes: Codes) -> Codes:
        """Bit for bit what decryption must give."""

    def band(self, codes: Codes) -> Band:
        """What `evaluate` keeps to, throughout the cell of each code."""
        raise UnavailableError("this method follows no line within a cell")

    @abstractmethod
    def arrays(self) -> dict[str, Codes]:
        """The arrays that a backend is sent."""

    def describe(self) -> dict[str, Any]:
        """The numbers that a backend is sent."""
        return {
            "index_bits": self.index_bits,
            "low_bits": self.low_bits,
            "output_bits": self.output_bits,
        }


@dataclass(frozen=True, eq=False)
class StepTable(Table):
    """One lookup, which ignores the low bits (§3.1)."""

    entries: Codes

    def evaluate(self, codes: Codes) -> Codes:
        return self.entries.take(codes >> self.low_bits)

    def band(self, codes: Codes) -> Band:
        return Band(self.evaluate(codes).astype(np.float64), *np.zeros((2, len(codes))))

    def arrays(self) -> dict[str, Codes]:
        return {"entries": self.entries}

    def describe(self) -> dict[str, Any]:
        return {"kind": "step", **super().describe()}


@dataclass(frozen=True, eq=False)
class TunedSteps(StepTable):
    """The same table, for our own circuit bootstrap in place of the library's."""

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"kind": "tuned-step"}


@dataclass(frozen=True, eq=False)
class KnotTable(Table):
    """Two lookups and two products (§3.2): ⌊(T[m]·(2^J − ℓ) + T[m+1]·ℓ) / 2^(J + extra_bits)⌋."""

    knots: Codes
    extra_bits: int

    def evaluate(self, codes: Codes) -> Codes:
        index, low = self.split(codes)
        left, right = self.knots[index], self.knots[index + 1]
        # The same number as the protocol's, in a form that stays within 64 bits.
        return (left + ((right - left) * low >> self.low_bits)) >> self.extra_bits

    def band(self, codes: Codes) -> Band:
        index, low = self.split(codes)
        left, right = self.knots[index], self.knots[index + 1]
        gradient = (right - left) / 2.0 ** (self.low_bits + self.extra_bits)
        height = left / 2.0**self.extra_bits + gradient * low
        return Band(height - 0.5, gradient, np.full(len(codes), 0.5))

    def arrays(self) -> dict[str, Codes]:
        return {"knots": self.knots}

    def describe(self) -> dict[str, Any]:
        return {"kind": "knots", **super().describe(), "extra_bits": self.extra_bits}


@dataclass(frozen=True, eq=False)
class Db2Table(Table):
    """Three coefficients weighted by the scaling function. As in the paper, cleartext only."""

    coefficients: Reals
    weights: Reals
    used: range

    def evaluate(self, codes: Codes) -> Codes:
        size = 1 << self.low_bits
        index, low = self.split(np.clip(codes, self.used[0], self.used[-1]) + 2 * (size - 1))
        total = np.zeros(codes.shape)
        for back, weights in enumerate(self.weights):
            total += self.coefficients.take(index - back, mode="clip") * weights[low]
        return np.floor(total).astype(np.int64) - self.offset

    def arrays(self) -> dict[str, Codes]:
        raise UnavailableError("db2 has no encrypted protocol")


def used_cells(signal: Signal, low_bits: int) -> range:
    return range(signal.used[0] >> low_bits, (signal.used[-1] >> low_bits) + 1)


def spread(values: Codes, cells: range, index_bits: int) -> Codes:
    """Values for `cells`, continued flat over a whole table."""
    return np.pad(values, (cells.start, (1 << index_bits) - cells.stop), mode="edge")


def floored(values: Reals, spare_bits: int = 0) -> Codes:
    """Whole numbers that leave `spare_bits` of a 64-bit word for the protocol's own arithmetic."""
    needed = int(np.abs(values).max()).bit_length() + spare_bits
    if needed > _WORD_BITS:
        raise UnavailableError(
            f"its integers would take {needed} bits; the limit is {_WORD_BITS}: "
            "use more table_bits, fewer precision_bits or a narrower scored range"
        )
    return np.floor(values).astype(np.int64)


def _steps(values: Reals, cells: range, index_bits: int, low_bits: int) -> StepTable:
    entries = floored(values)
    offset = int(entries.min())
    entries -= offset
    return StepTable(
        index_bits, low_bits, offset, int(entries.max()), spread(entries, cells, index_bits)
    )


def quantized(signal: Signal, index_bits: int) -> StepTable:
    """The function at the left end of each cell."""
    low_bits = signal.bits - index_bits
    cells = used_cells(signal, low_bits)
    starts = np.arange(cells.start, cells.stop, dtype=np.float64) * (1 << low_bits)
    return _steps(signal.at(starts), cells, index_bits, low_bits)


def table_gigabytes(index_bits: int, entry_bits: int) -> float:
    """WoP-PBS holds a 64-bit word for each base-4 digit of each entry."""
    return 8 * ((entry_bits + 1) // 2) * 2.0**index_bits / 1e9


def full_table_objection(bits: int) -> str | None:
    if bits <= MAX_TABLE_BITS:
        return None
    return (
        f"a full table of {bits} bits would take about {table_gigabytes(bits, bits):,.0f} GB of "
        f"memory; the limit is {MAX_TABLE_BITS} bits"
    )


def full(signal: Signal, _index_bits: int) -> StepTable:
    """The baseline: an entry for every input."""
    if objection := full_table_objection(signal.bits):
        raise UnavailableError(objection)
    return quantized(signal, signal.bits)


def haar(signal: Signal, index_bits: int) -> StepTable:
    """The function's mean over each cell."""
    low_bits = signal.bits - index_bits
    cells = used_cells(signal, low_bits)
    means = approximation(signal, "haar", low_bits)
    return _steps(means[cells.start : cells.stop], cells, index_bits, low_bits)


def haar_tuned(signal: Signal, index_bits: int) -> TunedSteps:
    return TunedSteps(**vars(haar(signal, index_bits)))


def bior(signal: Signal, index_bits: int) -> KnotTable:
    low_bits = signal.bits - index_bits
    extra_bits = low_bits // 2
    cells = used_cells(signal, low_bits)
    scaled = paper_knots(signal, low_bits)[cells.start : cells.stop + 1] * (1 << extra_bits)
    floored(np.diff(scaled), spare_bits=low_bits)
    knots = floored(scaled)
    offset = int(knots.min()) >> extra_bits
    knots = spread(knots - (offset << extra_bits), cells, index_bits)
    return KnotTable(
        index_bits, low_bits, offset, int(knots.max()) >> extra_bits, knots, extra_bits
    )


def db2(signal: Signal, index_bits: int) -> Table:
    low_bits = signal.bits - index_bits
    if low_bits == 0:
        return quantized(signal, index_bits)
    if low_bits > MAX_DB2_LEVELS:
        raise UnavailableError(f"db2 would drop {low_bits} bits; the limit is {MAX_DB2_LEVELS}")
    coefficients = approximation(signal, "db2", low_bits)
    shape = pywt.upcoef("a", [2 ** (low_bits / 2)], "db2", level=low_bits)
    weights = np.pad(shape, (0, (3 << low_bits) - len(shape))).reshape(3, -1)
    # The weights sum to one, and their negative parts to less than a half.
    overshoot = np.ptp(coefficients) / 2 + 1
    low, high = floored(np.array([coefficients.min() - overshoot, coefficients.max() + overshoot]))
    return Db2Table(
        index_bits, low_bits, int(low), int(high - low), coefficients, weights, signal.used
    )
