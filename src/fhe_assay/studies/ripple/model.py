"""A whole lookup on integers: the bit-exact model of what a backend computes, and its error."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes, Grid
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple import authors, fused, slope, tables
from fhe_assay.studies.ripple.problem import MAX_TABLE_BITS, Problem
from fhe_assay.studies.ripple.reduction import Reduction, Window
from fhe_assay.studies.ripple.wavelets import Signal

METHODS: dict[str, Callable[[Signal, int], tables.Table]] = {
    "full": tables.full,
    "quantized": tables.quantized,
    "haar": tables.haar,
    "db2": tables.db2,
    "bior": tables.bior,
    "bior-slope": slope.bior_slope,
    "haar-tuned": tables.haar_tuned,
    "bior-fused": fused.bior_fused,
    "paper-full": authors.full,
    "paper-quantized": authors.quantized,
    "paper-haar": authors.haar,
    "paper-bior": authors.bior,
}
_ALWAYS_NEAREST = ("bior-slope", "bior-fused")
DEFAULT_SAMPLES = 1 << 20
_CHUNK = 1 << 15


@dataclass(frozen=True)
class Errors:
    """Absolute errors over the scored inputs. `max_table_error` leaves out the tails."""

    mae: float
    max_error: float
    max_table_error: float


def check_table_bits(problem: Problem, table_bits: int) -> None:
    if not 1 <= table_bits <= MAX_TABLE_BITS:
        raise ValueError(f"table_bits is {table_bits}; the limits are 1 and {MAX_TABLE_BITS}")
    window = Window.of(problem)
    input_bits = window.signal().bits
    if table_bits > input_bits:
        cause = "symmetry and tails leave" if window.reduced else "domain and precision_bits give"
        raise ValueError(
            f"table_bits is {table_bits}, more than the {input_bits} input bits that {cause}"
        )


@dataclass(frozen=True)
class Lookup:
    window: Window
    table: tables.Table
    reduction: Reduction | None

    @classmethod
    def build(cls, problem: Problem, method: str, table_bits: int) -> "Lookup":
        """Raises `UnavailableError` where this one method cannot serve."""
        check_table_bits(problem, table_bits)
        window = Window.of(problem)
        signal = exact = window.signal()
        if problem.round_to_nearest and method not in _ALWAYS_NEAREST:
            signal = replace(exact, at=lambda positions: exact.at(positions) + 0.5)
        table = METHODS[method](signal, table_bits)
        return cls(window, table, Reduction.around(table, window) if window.reduced else None)

    @property
    def inputs(self) -> Grid:
        return self.window.problem.grid

    @property
    def outputs(self) -> Grid:
        last = self.reduction or self.table
        return Grid(last.offset, 1 << last.output_bits, self.inputs.precision_bits)

    def evaluate(self, codes: Codes) -> Codes:
        """The output codes: bit for bit what decryption must give."""
        if self.reduction:
            return self.reduction.evaluate(self.table, codes)
        return self.table.evaluate(codes)

    def band(self, first: Codes, last: Codes) -> tables.Band:
        """What `evaluate` keeps to from `first` to `last`, which share a cell or a tail."""
        if self.reduction:
            return self.reduction.band(self.table, first, last)
        return self.table.band(first)

    def describe(self) -> dict[str, Any]:
        """What a backend is sent beside the table's arrays."""
        return {
            "input_bits": self.inputs.bits,
            "table": self.table.describe(),
            "reduction": self.reduction.describe() if self.reduction else None,
        }

    def absolute_errors(self, codes: Codes) -> Reals:
        truth = self.window.problem(self.inputs.decode(codes))
        return np.abs(self.outputs.decode(self.evaluate(codes)) - truth)

    def edges(self) -> Codes:
        """Inputs at which a protocol is likeliest to slip, the most telling first.

        They are both ends of the domain, zero, the two sides of a cell boundary, the start of the
        last cell, and the two sides of each of Algorithm 1's decisions.
        """
        window, grid, size = self.window, self.inputs, 1 << self.table.low_bits
        cells = tables.used_cells(window.signal(), self.table.low_bits)
        boundary = window.x_sym + cells[len(cells) // 3] * size
        codes = [grid.count - 1, 0, grid.nearest(0), boundary - 1, boundary]
        codes.append(window.x_sym + (window.threshold - 1) // size * size)
        if window.reduced:
            reach = window.threshold
            codes += [window.x_sym + d for d in (-1, 0, reach - 1, reach, 1 - reach, -reach)]
        return np.array([c for c in dict.fromkeys(codes) if 0 <= c < grid.count], dtype=np.int64)

    def errors(self, samples: int = DEFAULT_SAMPLES, seed: int = 0) -> Errors:
        """Over every scored input or, if there are more than `samples`, one from each stratum.

        The largest errors then also take in the inputs that strata would miss.
        """
        scored = self.window.problem.scored_codes
        total, worst, worst_in_table = 0.0, 0.0, 0.0
        batches = [(True, stratified(scored, samples, np.random.default_rng(seed)))]
        if len(scored) > samples:
            batches.append((False, self._extremes(scored)))
        for counts_in_mean, chunks in batches:
            for codes in chunks:
                errors = self.absolute_errors(codes)
                total += errors.sum() if counts_in_mean else 0.0
                worst = errors.max(initial=worst)
                if self.reduction:
                    errors = errors[self.window.check(codes)]
                worst_in_table = errors.max(initial=worst_in_table)
        return Errors(float(total / min(samples, len(scored))), float(worst), float(worst_in_table))

    def _extremes(self, scored: range) -> Iterator[Codes]:
        """Both ends of the cells, and all inputs near an edge or a singularity."""
        window, size = self.window, 1 << self.table.low_bits
        starts = np.arange(0, window.threshold + size, max(size, window.threshold >> 17))
        groups = [window.x_sym + starts - step for step in (0, 1)]
        if window.symmetry:
            groups += [2 * window.x_sym - group for group in groups]
        points = [self.inputs.nearest(point.x) for point in window.problem.singularities]
        points += [scored[0], scored[-1], *self.edges()]
        groups += [np.arange(point - 256, point + 256) for point in points]
        for group in groups:
            yield group[(group >= scored.start) & (group < scored.stop)]


def stratified(codes: range, samples: int, rng: np.random.Generator) -> Iterator[Codes]:
    strata = min(samples, len(codes))
    for first in range(0, strata, _CHUNK):
        numbers = np.arange(first, min(first + _CHUNK, strata))
        if strata < len(codes):
            places = (numbers + rng.random(len(numbers))) * (len(codes) / strata)
            numbers = np.minimum(places.astype(np.int64), len(codes) - 1)
        yield codes.start + numbers
