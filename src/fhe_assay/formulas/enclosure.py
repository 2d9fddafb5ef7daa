"""Pieces of polynomials that are proved to stay within a radius of a formula.

A piece is halved until Taylor's theorem, or else plain interval arithmetic, gives it a small
radius. Every radius holds, also where the halving had to stop: it is then large, or infinite.
"""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from flint import arb, ctx

from fhe_assay.formulas import intervals, taylor
from fhe_assay.formulas.formula import Formula, Reals

DEGREE = 5
# Pieces tried, times the formula's operations.
MAX_WORK = 250_000
# Of the sum of a polynomial's terms: several times what float64 can lose in evaluating it.
ROUNDING = 2.0**-46
_NARROWEST = 2.0**-40
_PRECISION = 128


class _Piece(NamedTuple):
    low: float
    high: float
    radius: float
    coefficients: tuple[float, ...] = (0.0,) * (DEGREE + 1)


@dataclass(frozen=True, eq=False)
class Enclosure:
    """On [lows[i], highs[i]], |f(x) − Σ coefficients[k, i]·(x − middles[i])^k| ≤ radii[i]."""

    lows: Reals
    highs: Reals
    radii: Reals
    coefficients: Reals
    step: float
    """The spacing of the inputs, or 0 for all real ones."""
    finished: bool
    """False if the work ran out."""

    @property
    def middles(self) -> Reals:
        return (self.lows + self.highs) / 2

    @property
    def loosest(self) -> float:
        """An input in the piece of the largest radius."""
        return float(self.middles[np.argmax(self.radii)])

    def landmarks(self) -> Reals:
        """A few inputs from each piece. They crowd wherever the formula has a narrow feature."""
        return np.unique(np.linspace(self.lows, self.highs, DEGREE + 1))


def enclose(
    formula: Formula,
    low: float,
    high: float,
    tolerance: float,
    step: float = 0.0,
    declared: Mapping[float, float] | None = None,
) -> Enclosure:
    """From `low` to `high`, both included: all real inputs, or those `step` apart.

    At an input in `declared`, the value given there stands for the formula's.
    """

    def fit(low: float, high: float) -> _Piece:
        for x, value in (declared or {}).items():
            if low <= x <= high:
                return _flat(low, high, *((value, value) if low == high else (-math.inf, math.inf)))
        return _fit(formula, low, high, tolerance)

    done: list[_Piece] = []
    tries = MAX_WORK // formula.size
    with ctx.workprec(_PRECISION):
        waiting = deque([fit(low, high)])
        while waiting and tries > 0:
            piece = waiting.popleft()
            middle = (piece.low + piece.high) / 2
            is_close = piece.radius <= max(tolerance, 4 * ROUNDING * abs(piece.coefficients[0]))
            if (
                is_close
                or piece.high - piece.low < _NARROWEST
                or not piece.low < middle < piece.high
            ):
                done.append(piece)
                continue
            middle = math.floor(middle / step) * step if step else middle
            waiting += [fit(piece.low, middle), fit(middle + step, piece.high)]
            tries -= 2
    lows, highs, radii, coefficients = map(np.array, zip(*sorted([*done, *waiting]), strict=True))
    return Enclosure(lows, highs, radii, coefficients.T.copy(), step, finished=not waiting)


def shifted(coefficients: Reals, origin: Reals) -> Reals:
    """Polynomials in t, one a column and constant term first, rewritten in t − `origin`."""
    moved = np.array(np.broadcast_to(coefficients, (len(coefficients), len(origin))))
    for lowest in range(len(moved) - 1):
        for k in range(len(moved) - 2, lowest - 1, -1):
            moved[k] += origin * moved[k + 1]
    return moved


def higher_terms(coefficients: Reals, reach: Reals, lowest: int) -> Reals:
    """The most that the terms from degree `lowest` on can add, within `reach` of the origin."""
    total = np.zeros_like(reach)
    for row in coefficients[lowest:][::-1]:
        total = total * reach + np.abs(row)
    return total * reach**lowest


def _flat(low: float, high: float, least: float, most: float) -> _Piece:
    if not math.isfinite(most - least):
        return _Piece(low, high, math.inf)
    radius = (most - least) / 2 + ROUNDING * max(-least, most)
    return _Piece(low, high, radius, (least / 2 + most / 2, *[0.0] * DEGREE))


def _fit(formula: Formula, low: float, high: float, tolerance: float) -> _Piece:
    term = intervals.over(formula, low, high)
    flat = _flat(low, high, term.interval.low, term.interval.high)
    if flat.radius <= tolerance or term.interval.is_empty:
        return flat
    middle, whole = arb((low + high) / 2), arb(low).union(arb(high))
    reach = (whole - middle).abs_upper()
    try:
        radius = abs(taylor.coefficients(term, whole, DEGREE + 2)[-1]) * reach ** (DEGREE + 1)
        if not radius < flat.radius:
            return flat
        balls = taylor.coefficients(term, middle, DEGREE + 1)
    except taylor.NotSmoothError:
        return flat
    coefficients = tuple(map(float, balls))
    for k, (ball, rounded) in enumerate(zip(balls, coefficients, strict=True)):
        radius += (abs(ball - rounded) + ROUNDING * abs(ball)) * reach**k
    if not (radius.is_finite() and radius < flat.radius):
        return flat
    return _Piece(low, high, intervals.ends(radius)[1], coefficients)
