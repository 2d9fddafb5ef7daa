"""A number that knows its interval, basis, security verdict and origin, through any arithmetic."""

from __future__ import annotations

import functools
import hashlib
import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fhe_assay.analysis.marks import Condition, Mark, differing, in_order
from fhe_assay.schema.base import Basis, Security
from fhe_assay.schema.record import Series
from fhe_assay.workload.security import worst

Flag = Literal["wrong", "one sample", "too deep"]

DRAWS = 1000
_TAIL = DRAWS // 40
_PLAIN_UNITS = ("", "ratio", "count")


def rounded(value: float) -> float:
    """Six significant digits, so that output is the same on any CPU; whole numbers stay whole."""
    return value if float(value).is_integer() else float(f"{value:.6g}")


@dataclass(frozen=True, eq=False)
class Estimate:
    """Supports + − × ÷ with numbers and other estimates. A missing one stays missing."""

    value: float
    unit: str = ""
    basis: Basis | None = None
    security: Security = ""
    notes: tuple[str, ...] = ()
    """Shown as footnotes; for a missing one, the reason."""
    cases: tuple[str, ...] = ()
    conditions: frozenset[Condition] = frozenset()
    """Machine and thread count of the times in it; mixing them earns a note."""
    draws: NDArray[np.float64] | None = field(default=None, repr=False)
    """Bootstrap replicates. Variants of one case are resampled alike, so ratios are paired."""
    marks: frozenset[Mark] = frozenset()
    """Of the builds behind it."""
    contrasts: frozenset[Condition] = frozenset()
    """Those of its conditions that the rest of its table does not share."""
    flags: frozenset[Flag] = frozenset()
    """What holds of any result behind it. Code reads these; the notes are for people."""

    def __post_init__(self) -> None:
        # An int passes for a float, but lacks is_integer before Python 3.12.
        object.__setattr__(self, "value", float(self.value))

    @property
    def missing(self) -> bool:
        return math.isnan(self.value)

    @functools.cached_property
    def interval(self) -> tuple[float, float] | None:
        """The 95% bootstrap interval; None for an exact value or a single sample."""
        if self.draws is None or self.missing or not np.isfinite(self.draws).all():
            return None
        ordered = np.sort(self.draws)
        return min(float(ordered[_TAIL]), self.value), max(float(ordered[-_TAIL - 1]), self.value)

    @property
    def bounds(self) -> dict[str, float]:
        """The interval as the columns `low` and `high`."""
        low, high = self.interval or (math.nan, math.nan)
        return {"low": low, "high": high}

    @property
    def remarks(self) -> tuple[str, ...]:
        """Its marks and notes, for where both are plain text."""
        return (*in_order(self.marks), *self.notes)

    def noted(self, note: str) -> Estimate:
        return replace(self, notes=_union(self.notes, (note,))) if note else self

    def flagged(self, flag: Flag, note: str = "") -> Estimate:
        return replace(self, flags=self.flags | {flag}).noted(note)

    def modelled(self, how: str) -> Estimate:
        """Mark a value that was extrapolated or put together from unit costs."""
        return self if self.missing else replace(self, basis="modelled").noted(how)

    def in_unit(self, unit: str) -> Estimate:
        """Relabel it; the value does not change."""
        return replace(self, unit=unit)

    def map(self, function: Callable[[Any], Any]) -> Estimate:
        """Apply a NumPy function to the value and its replicates."""
        with np.errstate(all="ignore"):
            draws = None if self.draws is None else function(self.draws)
            return replace(self, value=float(function(np.float64(self.value))), draws=draws)

    def __add__(self, other: Estimate | float) -> Estimate:
        return _combine(operator.add, self, other)

    def __sub__(self, other: Estimate | float) -> Estimate:
        return _combine(operator.sub, self, other)

    def __rsub__(self, other: float) -> Estimate:
        return _combine(operator.sub, other, self)

    def __mul__(self, other: Estimate | float) -> Estimate:
        return _combine(operator.mul, self, other)

    def __truediv__(self, other: Estimate | float) -> Estimate:
        return _combine(operator.truediv, self, other)

    def __rtruediv__(self, other: float) -> Estimate:
        return _combine(operator.truediv, other, self)

    __radd__ = __add__
    __rmul__ = __mul__


def missing(reason: str) -> Estimate:
    return Estimate(math.nan, notes=(reason,))


def published(value: float | None, unit: str = "") -> Estimate:
    """A figure from a paper; None where the paper gives none."""
    return (
        missing("not in the paper") if value is None else Estimate(value * 1.0, unit, "published")
    )


def geometric_mean(estimates: Iterable[Estimate]) -> Estimate:
    logarithms = [estimate.map(np.log) for estimate in estimates]
    if not logarithms:
        return missing("no value to average")
    return (functools.reduce(operator.add, logarithms) / len(logarithms)).map(np.exp)


def from_series(series: Series, seed: str) -> Estimate:
    """Combine raw samples; the interval resamples processes, then rounds within each."""
    pooled = np.array([sample for process in series.samples for sample in process])
    statistic = {"median": _median, "mean": np.mean, "max": np.max, "min": np.min, "sum": np.sum}
    combine: Callable[..., Any] = statistic[series.combine]  # type: ignore[assignment]
    draws = None
    if series.combine in ("median", "mean") and pooled.min() < pooled.max():
        draws = combine(pooled[_resampling(seed, tuple(map(len, series.samples)))], axis=1)
    value = float(combine(pooled, axis=0))
    estimate = Estimate(value, series.unit, series.basis, draws=draws).noted(series.note)
    return estimate.flagged("too deep") if series.too_deep else estimate


def _median(samples: NDArray[np.float64], axis: int) -> Any:
    # Several times faster than np.median on short rows.
    ordered, count = np.sort(samples, axis), samples.shape[axis]
    return (ordered.take((count - 1) // 2, axis) + ordered.take(count // 2, axis)) / 2


@functools.lru_cache(maxsize=64)
def _resampling(seed: str, sizes: tuple[int, ...]) -> NDArray[np.int64]:
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(seed.encode()).digest()))
    counts = np.array(sizes)
    starts = counts.cumsum() - counts
    processes = rng.integers(len(sizes), size=(DRAWS, len(sizes))).repeat(counts, axis=1)
    within = (rng.random(processes.shape) * counts[processes]).astype(np.int64)
    return np.asarray(starts[processes] + within)


def _union(*groups: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _combine(
    operation: Callable[[Any, Any], Any], left: Estimate | float, right: Estimate | float
) -> Estimate:
    a, b = (x if isinstance(x, Estimate) else Estimate(float(x)) for x in (left, right))
    cases = _union(a.cases, b.cases)
    if absent := [x.notes for x in (a, b) if x.missing]:
        return Estimate(math.nan, notes=_union(*absent), cases=cases)
    if operation is operator.truediv and b.value == 0:
        return replace(missing("its divisor is zero"), cases=cases)
    draws = None
    if a.draws is not None or b.draws is not None:
        with np.errstate(all="ignore"):
            draws = operation(*(x.value if x.draws is None else x.draws for x in (a, b)))
    bases = {x.basis for x in (a, b)} - {None}
    conditions = a.conditions | b.conditions
    mixed = tuple(f"mixes {each.kind}" for each in differing(conditions))
    return Estimate(
        float(operation(a.value, b.value)),
        _unit(operation, a.unit, b.unit),
        "modelled" if len(bases) > 1 else next(iter(bases), None),
        worst((a.security, b.security)),
        _union(a.notes, b.notes, mixed),
        cases,
        conditions,
        draws,
        a.marks | b.marks,
        a.contrasts | b.contrasts,
        a.flags | b.flags,
    )


def _unit(operation: Callable[[Any, Any], Any], left: str, right: str) -> str:
    if operation is operator.truediv:
        if left == right:
            return "ratio" if left else ""
        return left if right in _PLAIN_UNITS else f"{'1' if left in _PLAIN_UNITS else left}/{right}"
    return right if left in _PLAIN_UNITS and right else left
