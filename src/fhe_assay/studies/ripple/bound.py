"""A proved bound on a lookup's error.

The inputs are cut into runs, each in one cell of the table and one piece of the function's
enclosure. There the lookup stays near a line and the function near a polynomial, which bounds
their difference. The worst runs are cut further, down to single inputs, where the bit-exact model
gives the result.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from fhe_assay.formulas.enclosure import ROUNDING, Enclosure, enclose, higher_terms, shifted
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Formula, Reals
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import MAX_INPUT_BITS, Problem

# The share of an error that its bound may add for the enclosure's sake.
SHARPNESS = 1 / 256
_CELLS_AT_ONCE = 1 << 14
_RUNS_KEPT = 1 << 13
_PARTS = 4


@lru_cache(maxsize=16)
def on_fixed_point(problem: Problem, error: float) -> Enclosure:
    """The function on its scored inputs, closely enough to bound an error of about `error`."""
    grid, scored = problem.grid, problem.scored_codes
    low, high = grid.decode([scored[0], scored[-1]]).tolist()
    declared = {point.x: point.value for point in problem.singularities}
    return enclose(problem.formula, low, high, error * SHARPNESS, grid.step, declared)


@lru_cache(maxsize=16)
def on_reals(formula: Formula, low: float, high: float, error: float) -> Enclosure:
    """As `on_fixed_point`, for every real input, both ends included."""
    return enclose(formula, low, high, error * SHARPNESS)


def error_bound(lookup: Lookup, function: Enclosure) -> float:
    """No input of the enclosure has a larger error. A real one takes the nearest input code."""
    if not np.isfinite(function.radii).all():
        return np.inf
    # A run is a column: its piece, its first code and its last.
    runs, bounds, settled = np.zeros((3, 0), dtype=np.int64), np.zeros(0), 0.0

    def add(more: Codes) -> None:
        nonlocal runs, bounds, settled
        found = _bounds(lookup, function, more)
        settled = found[more[1] == more[2]].max(initial=settled)
        runs, bounds = np.hstack([runs, more]), np.append(bounds, found)
        if len(bounds) > _RUNS_KEPT:
            settled = max(settled, np.partition(bounds, -_RUNS_KEPT - 1)[-_RUNS_KEPT - 1])
        runs, bounds = runs[:, bounds > settled], bounds[bounds > settled]

    for more in _runs(lookup, function):
        add(more)
    while len(bounds):
        parts = _cut(runs)
        runs, bounds = runs[:, :0], bounds[:0]
        add(parts)
    outputs = lookup.outputs
    return float(settled + ROUNDING * (abs(outputs.origin) + outputs.count) * outputs.step)


def _runs(lookup: Lookup, function: Enclosure) -> Iterator[Codes]:
    grid = lookup.inputs
    # An input halfway between two codes may take either.
    firsts, lasts = (
        np.clip(ends - grid.origin, 0, grid.count - 1).astype(np.int64)
        for ends in (
            np.ceil(function.lows / grid.step - 0.5),
            np.floor(function.highs / grid.step + 0.5),
        )
    )
    for edges in _cells(lookup, int(firsts[0]), int(lasts[-1]) + 1):
        starts, ends = edges[:-1], edges[1:] - 1
        lowest = np.searchsorted(lasts, starts)
        counts = np.searchsorted(firsts, ends, side="right") - lowest
        cell = np.repeat(np.arange(len(starts)), counts)
        piece = np.arange(len(cell)) + (lowest + counts - np.cumsum(counts))[cell]
        first, last = np.maximum(starts[cell], firsts[piece]), np.minimum(ends[cell], lasts[piece])
        yield np.array([piece, first, last])


def _cells(lookup: Lookup, start: int, stop: int) -> Iterator[Codes]:
    """The edges of the cells and tails, in batches. The two outermost codes stand alone."""
    window = lookup.window
    x_sym, reach = window.x_sym, window.threshold
    breaks = np.clip([start, start + 1, x_sym - reach + 1, x_sym, x_sym + reach], start, stop)
    for low, high in pairwise(np.union1d(breaks, [stop - 1, stop]).tolist()):
        size = 1 << (lookup.table.low_bits if window.check(np.array(low)) else MAX_INPUT_BITS)
        # Mirrored cells end, and do not start, a whole number of cells from the centre.
        aligned = low - (low - x_sym - (low < x_sym)) % size
        for first in range(aligned, high, size * _CELLS_AT_ONCE):
            end = min(first + size * _CELLS_AT_ONCE, high)
            yield np.clip(np.arange(first, end + size, size), low, high)


def _cut(runs: Codes) -> Codes:
    piece, first, last = runs
    edges = first + (last + 1 - first) * np.arange(_PARTS + 1)[:, None] // _PARTS
    parts = np.array([np.tile(piece, _PARTS), edges[:-1].ravel(), edges[1:].ravel() - 1])
    return parts[:, parts[1] <= parts[2]]


def _bounds(lookup: Lookup, function: Enclosure, runs: Codes) -> Reals:
    piece, first, last = runs
    grid, step = lookup.inputs, lookup.inputs.step
    height, gradient, slack = np.zeros((3, len(piece)))
    alone, several = first == last, first != last
    height[alone] = lookup.evaluate(first[alone])
    height[several], gradient[several], slack[several] = lookup.band(first[several], last[several])

    # The outermost codes also stand for the rest of the domain.
    rounding, start = 0.0 if function.step else step / 2, grid.decode(first)
    low = np.maximum(np.where(first > 0, start - rounding, -np.inf), function.lows[piece])
    high = np.where(last < grid.count - 1, grid.decode(last) + rounding, np.inf)
    reach = (np.minimum(high, function.highs[piece]) - low) / 2

    # The function less the line, about the middle of the run.
    gap = shifted(function.coefficients[:, piece], low - function.middles[piece] + reach)
    gap[0] -= (height + lookup.outputs.origin) * step + gradient * (low - start + reach)
    gap[1] -= gradient
    with np.errstate(all="ignore"):
        vertex = np.clip(np.nan_to_num(-gap[1] / (2 * gap[2])), -reach, reach)
    parabola = np.max([abs(gap[0] + t * (gap[1] + t * gap[2])) for t in (-reach, vertex, reach)], 0)
    of_function = higher_terms(gap, reach, 3) + function.radii[piece]
    bounds = parabola + of_function + slack * step + np.abs(gradient) * rounding
    return np.where(np.isnan(bounds), np.inf, bounds)
