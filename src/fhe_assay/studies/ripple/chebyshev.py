"""A function's Chebyshev series, cut off at a degree, and a proved bound on what that loses."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebval
from scipy.fft import dct

from fhe_assay.formulas.enclosure import ROUNDING, Enclosure, higher_terms, shifted
from fhe_assay.formulas.formula import Reals

MAX_DEGREE = 2047
_INTERVALS = 1 << 14
# The share of an error that its bound may add for what lies between two nodes.
_BETWEEN_NODES = 1 / 64
_MOST_NODES, _MOST_TERMS = 1 << 19, 1 << 26
# What float64 can lose in an angle near 0 or π.
_ANGLE_ROUNDING = 1e-7
_BLOCK = 1 << 13


@dataclass(frozen=True, eq=False)
class Series:
    """Σ coefficients[k]·T_k(u), where u = (x − middle) / reach lies in [−1, 1]."""

    middle: float
    reach: float
    coefficients: Reals

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    @property
    def size(self) -> float:
        """No value is larger in magnitude. It is never zero."""
        return float(np.abs(self.coefficients).sum()) or 1.0

    @property
    def steepness(self) -> float:
        """Bounds the first derivative in u, and the second in the angle arccos u."""
        return float(np.abs(self.coefficients) @ np.arange(self.degree + 1.0) ** 2)

    def unit(self, x: Reals) -> Reals:
        return (x - self.middle) / self.reach

    def __call__(self, x: Reals) -> Reals:
        u = self.unit(np.ravel(x))
        # In blocks that stay in the processor's cache.
        blocks = np.split(u, range(_BLOCK, len(u), _BLOCK))
        values: Reals = np.concatenate([chebval(block, self.coefficients) for block in blocks])
        return values.reshape(np.shape(x))


@dataclass(frozen=True, eq=False)
class Expansion:
    """The series to a far higher degree than is ever evaluated. Its errors are only sampled."""

    whole: Series

    @classmethod
    def of(cls, function: Callable[[Reals], Reals], low: float, high: float) -> "Expansion":
        middle = (low + high) / 2
        reach = math.nextafter(max(high - middle, middle - low), math.inf)
        nodes = middle + reach * np.cos(np.linspace(0, np.pi, _INTERVALS + 1))
        coefficients = dct(function(nodes.clip(low, high)), type=1) / _INTERVALS
        coefficients[[0, -1]] /= 2
        return cls(Series(middle, reach, coefficients))

    def cut(self, degree: int) -> Series:
        return Series(self.whole.middle, self.whole.reach, self.whole.coefficients[: degree + 1])

    def error(self, degree: int) -> float:
        rest = self.whole.coefficients.copy()
        rest[: degree + 1] = 0
        rest[-1] *= 2
        return float(np.abs(dct(rest, type=1)).max() / 2)

    def least_degree(self, error: float) -> int:
        """Over `MAX_DEGREE` if none up to it will do."""
        degrees = range(1, MAX_DEGREE + 1)
        return 1 + bisect_left(degrees, True, key=lambda degree: self.error(degree) <= error)


def fit_bound(series: Series, function: Enclosure, error: float) -> float:
    """No input of the enclosure has a larger error. `error` is roughly what to expect.

    In the angle θ = arccos u, the difference between a piece and the series has a bounded second
    derivative. So between two nodes δ apart it exceeds theirs by at most δ²/8 times that bound.
    """
    if not np.isfinite(function.radii).all():
        return math.inf
    wanted = np.pi * math.sqrt(series.steepness / (4 * _BETWEEN_NODES * error))
    count = int(min(wanted, _MOST_NODES, _MOST_TERMS / series.degree)) + 8 * series.degree
    nodes = series.middle - series.reach * np.cos(np.linspace(0, np.pi, count))
    inner = np.searchsorted(function.lows, nodes, side="right") - 1
    inside = (inner >= 0) & (nodes < function.highs[inner])
    every = np.arange(len(function.lows))
    x = np.concatenate([function.lows, nodes[inside], function.highs])
    piece = np.concatenate([every, inner[inside], every])
    order = np.lexsort((x, piece))
    x, piece = x[order], piece[order]

    near = shifted(function.coefficients[:, piece], x - function.middles[piece])
    gaps = np.abs(near[0] - series(x))
    powers = np.arange(len(near))[:, None]
    widths = np.diff(x)
    slope = higher_terms((near * powers)[1:, :-1], widths, 0)
    bend = higher_terms((near * powers * (powers - 1))[2:, :-1], widths, 0)
    u = series.unit(x).clip(-1, 1)
    sines = np.where(u[:-1] * u[1:] > 0, 1 - np.minimum(u[:-1] ** 2, u[1:] ** 2), 1) + ROUNDING
    second = series.steepness + slope * series.reach + bend * sines * series.reach**2
    angles = np.abs(np.diff(np.arccos(u))) + _ANGLE_ROUNDING
    # In a very narrow piece, the first derivatives in x give less.
    more = np.minimum(angles**2 / 8 * second, (slope + series.steepness / series.reach) * widths)
    bounds = np.maximum(gaps[:-1], gaps[1:]) + more + function.radii[piece[1:]]
    worst = float(bounds[piece[:-1] == piece[1:]].max())
    return math.inf if math.isnan(worst) else worst + ROUNDING * (series.size + series.steepness)
