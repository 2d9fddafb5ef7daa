"""How far a number may lie from the truth: Student's t over processes, carried through arithmetic.

Errors are carried to first order, and their degrees of freedom by Welch and Satterthwaite. For a
ratio of variants that took turns, with no drift in it, that is the t interval of the logarithms.
"""

from __future__ import annotations

import itertools
import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

TAIL = 0.025
"""The chance that the truth lies beyond one end of an interval."""
_LEAST_FOR_MEMORY, _LEAST_EFFECTIVE = 4, 3
# The share of the variance between processes that is taken to outlast their case. No sample of
# the case can show it, and without it a drifting machine's intervals are too narrow.
_LASTING_DRIFT = 0.1


class Error(NamedTuple):
    """What one source, such as a case's processes, adds to the standard error."""

    deviations: tuple[float, ...]
    """Their norm is that addition. Numbers with one source are paired, term by term."""
    freedom: int
    pace: float = 0
    """How much the number moves with the logarithm of the machine's speed during that case."""
    drift: float = 0
    """The standard deviation of that logarithm, as the case's processes show it."""
    probe: float | None = None
    """The logarithm of the time that a fixed piece of work took during that case."""

    def times(self, factor: float) -> Error:
        deviations = tuple(factor * each for each in self.deviations)
        return self._replace(deviations=deviations, pace=factor * self.pace)

    def plus(self, other: Error) -> Error:
        deviations = tuple(a + b for a, b in zip(self.deviations, other.deviations, strict=True))
        pace, drift = self.pace + other.pace, max(self.drift, other.drift)
        return self._replace(deviations=deviations, pace=pace, drift=drift)


@dataclass(frozen=True)
class Spread:
    centre: float
    low: float
    high: float
    errors: Mapping[str, Error] = field(default_factory=dict)

    @classmethod
    def exact(cls, value: float) -> Spread:
        return cls(value, value, value)

    @classmethod
    def around(cls, centre: float, errors: Mapping[str, Error], *, relative: bool) -> Spread:
        variance, freedom = _pooled(errors)
        half = math.sqrt(variance) * _student(freedom, TAIL) if variance else 0
        if not relative:
            return cls(centre, centre - half, centre + half, errors)
        factor = _exp(half / centre)
        return cls(centre, centre / factor, centre * factor, errors)

    def ends(self, comparisons: int) -> tuple[float, float]:
        """Widened by Bonferroni's rule, so that this many intervals hold all at once."""
        variance, freedom = _pooled(self.errors)
        if not variance:
            return self.low, self.high
        more = _student(freedom, TAIL / comparisons) / _student(freedom, TAIL)
        centre, ends = self.centre, (self.low, self.high)
        if self.low > 0:
            low, high = (centre * _exp(more * math.log(end / centre)) for end in ends)
        else:
            low, high = (centre + more * (end - centre) for end in ends)
        return low, high

    def map(self, function: Callable[[float], float]) -> Spread:
        """For a function that turns at most at zero."""
        points = (self.low, self.high, min(max(0, self.low), self.high))
        found, step = [function(x) for x in points], 1e-4 * (abs(self.centre) or 1e-9)
        slope = (function(self.centre + step) - function(self.centre - step)) / (2 * step)
        if not all(map(math.isfinite, (*found, slope))):
            return UNBOUNDED
        errors = {key: error.times(slope) for key, error in self.errors.items()}
        return Spread(function(self.centre), min(found), max(found), errors)

    def __add__(self, other: Spread) -> Spread:
        return self._joined(other, lambda a, b: a + b, (1, 1))

    def __sub__(self, other: Spread) -> Spread:
        return self._joined(other, lambda a, b: a - b, (1, -1), stays_positive=False)

    def __mul__(self, other: Spread) -> Spread:
        return self._joined(other, lambda a, b: a * b, (other.centre, self.centre))

    def __truediv__(self, other: Spread) -> Spread:
        if other.low <= 0 <= other.high:
            return UNBOUNDED
        slopes = 1 / other.centre, -self.centre / other.centre**2
        return self._joined(other, lambda a, b: a / b, slopes)

    def _joined(
        self,
        other: Spread,
        operation: Callable[[float, float], float],
        slopes: tuple[float, float],
        *,
        stays_positive: bool = True,
    ) -> Spread:
        if not all(map(math.isfinite, (self.low, self.high, other.low, other.high))):
            return UNBOUNDED
        errors = {key: error.times(slopes[0]) for key, error in self.errors.items()}
        for key, error in other.errors.items():
            scaled = error.times(slopes[1])
            errors[key] = errors[key].plus(scaled) if key in errors else scaled
        centre = operation(self.centre, other.centre)
        if self.errors and other.errors:
            relative = stays_positive and self.low > 0 and other.low > 0
            return Spread.around(centre, errors, relative=relative)
        ends = [operation(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Spread(centre, min(ends), max(ends), errors)


UNBOUNDED = Spread(math.nan, -math.inf, math.inf)


def of_samples(
    samples: Sequence[Sequence[float]],
    source: str,
    *,
    mean: bool = False,
    drifting: bool = False,
    probe_seconds: float | None = None,
) -> Spread:
    """`samples` has a list for each process, and at least two numbers in all.

    Rounds of one process share its luck, so each process gives one figure (Kalibera and Jones,
    "Rigorous Benchmarking in Reasonable Time"). A lone process can only give its rounds.
    """
    within: Callable[[Sequence[float]], float] = statistics.fmean if mean else statistics.median
    units = list(map(within, samples)) if len(samples) > 1 else list(samples[0])
    logarithmic = min(units) > 0 and not mean
    figures = list(map(math.log, units)) if logarithmic else units
    count, middle = len(figures), statistics.fmean(figures)
    centre = math.exp(middle) if logarithmic else middle
    scale = (centre if logarithmic else 1) / math.sqrt(count * (count - 1))
    error = Error(tuple((each - middle) * scale for each in figures), count - 1)
    if drifting and centre > 0:
        # More processes do not average out what lasts longer than the case.
        drift = math.hypot(*error.deviations) * math.sqrt(count) / centre
        probe = math.log(probe_seconds) if probe_seconds else None
        error = error._replace(pace=centre, drift=drift, probe=probe)
    return Spread.around(centre, {f"{source}/{count}": error}, relative=min(units) > 0)


def of_model(log_errors: Sequence[float], source: str) -> Spread:
    """A factor about 1: truth over prediction, if a model errs as it did where it was checked."""
    typical = math.sqrt(statistics.fmean(each * each for each in log_errors))
    return Spread.around(1, {source: Error((typical,), len(log_errors))}, relative=True)


def _pooled(errors: Mapping[str, Error]) -> tuple[float, float]:
    """The variance, and its degrees of freedom."""
    paces = [error.pace for error in errors.values()]
    # Where cases are set against each other, each may have met the machine at another pace.
    common = sum(paces) / (sum(map(abs, paces)) or 1)
    contrasts = [pace - common * abs(pace) for pace in paces]
    parts = []
    for error, contrast in zip(errors.values(), contrasts, strict=True):
        variance, freedom = _with_memory(error)
        exposure = max(_LASTING_DRIFT * error.pace**2, contrast**2)
        parts.append((variance + exposure * error.drift**2, freedom))
    if not (sampled := sum(variance for variance, _ in parts)):
        return 0, 0
    total = sampled + _probed_shift(contrasts, [error.probe for error in errors.values()]) ** 2
    return total, 1 / sum((variance / total) ** 2 / freedom for variance, freedom in parts)


def _probed_shift(contrasts: Sequence[float], probes: Sequence[float | None]) -> float:
    """How far the number is off, if each case was slowed as its probe was.

    A library may feel a neighbour more or less than the probe does, so this is no correction.
    """
    pairs = [pair for pair in zip(contrasts, probes, strict=True) if pair[0]]
    known = [contrast * probe for contrast, probe in pairs if probe is not None]
    return math.fsum(known) if len(known) == len(pairs) else 0


def _with_memory(error: Error) -> tuple[float, float]:
    """Where the machine drifts, a process resembles the one before, and counts for less."""
    terms = error.deviations
    count, variance = len(terms), math.hypot(*terms) ** 2
    if count < _LEAST_FOR_MEMORY or not variance:
        return variance, error.freedom
    seen = sum(a * b for a, b in itertools.pairwise(terms)) / variance
    # A short series understates its own autocorrelation (Marriott and Pope).
    memory = min(max(0, seen + (1 + 3 * seen) / count), 1)
    effective = max(count * (1 - memory) / (1 + memory), _LEAST_EFFECTIVE)
    return variance * (count - 1) / (effective - 1), effective - 1


def _student(freedom: float, tail: float) -> float:
    from scipy.special import stdtrit  # Slow to import, and most commands show no interval.

    return float(stdtrit(freedom, 1 - tail))


def _exp(exponent: float) -> float:
    return math.exp(exponent) if exponent < 700 else math.inf
