"""A number that knows its interval, basis, security verdict and origin, through any arithmetic."""

from __future__ import annotations

import functools
import math
import operator
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from fhe_assay.analysis.marks import Condition, Mark, differing, in_order
from fhe_assay.records.spread import UNBOUNDED, Spread, of_samples
from fhe_assay.schema.base import Basis, Combine, Security
from fhe_assay.schema.record import Series
from fhe_assay.workload.security import worst

Flag = Literal["wrong", "one sample", "too deep"]

_PLAIN_UNITS = ("", "ratio", "count")
_COMBINE: dict[Combine, Callable[[list[float]], float]] = {
    "median": statistics.median,
    "mean": statistics.fmean,
    "max": max,
    "min": min,
    "sum": math.fsum,
}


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
    spread: Spread | None = field(default=None, repr=False)
    """None for an exact value. Variants of one case share its source, so ratios are paired."""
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

    @property
    def plausible(self) -> tuple[float, float]:
        """Where the truth may lie. One sample of a time, or an unchecked model, bounds nothing."""
        if self.spread is None:
            return self.value, self.value
        return min(self.spread.low, self.value), max(self.spread.high, self.value)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval; None for an exact value, and for one that nothing bounds."""
        known = self.spread and not self.missing and all(map(math.isfinite, self.plausible))
        return self.plausible if known else None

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

    def modelled(self, how: str, *, exactly: bool = False) -> Estimate:
        """Mark a value that was extrapolated or put together from unit costs.

        One that rests on a time loses its interval, which would leave out the model's error,
        unless it follows `exactly`, as the time of several equal runs does from one.
        """
        if self.missing:
            return self
        marked = replace(self, basis="modelled").noted(how)
        return marked.unchecked() if self.conditions and not exactly else marked

    def unchecked(self) -> Estimate:
        """Of a modelled time."""
        return replace(self, spread=UNBOUNDED).noted("no interval, as no case checks this model")

    def in_unit(self, unit: str) -> Estimate:
        """Relabel it; the value does not change."""
        return replace(self, unit=unit)

    def map(self, function: Callable[[Any], Any]) -> Estimate:
        """Apply a NumPy function to the value and its interval."""

        def applied(number: float) -> float:
            with np.errstate(all="ignore"):
                return float(function(np.float64(number)))

        spread = self.spread.map(applied) if self.spread and self.interval else self.spread
        return replace(self, value=applied(self.value), spread=spread)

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
    listed = list(estimates)
    if not listed:
        return missing("no value to average")
    roots = (each.map(lambda value: value ** (1 / len(listed))) for each in listed)
    return functools.reduce(operator.mul, roots)


def greatest(estimates: Sequence[Estimate]) -> Estimate:
    """It speaks for all: it has their marks, each can widen its interval, none may be missing."""
    together = functools.reduce(operator.add, estimates)
    if together.missing:
        return together
    best = max(estimates, key=lambda each: each.value)
    spread = None
    if together.spread:
        # Of many, one may well look too great; so the lower ends must hold all at once.
        lows = (e.spread.ends(len(estimates))[0] if e.spread else e.value for e in estimates)
        high = max(each.plausible[1] for each in estimates)
        spread = replace(best.spread or Spread.exact(best.value), low=max(lows), high=high)
    return replace(together, value=best.value, spread=spread)


def least(estimates: Sequence[Estimate]) -> Estimate:
    """As `greatest`."""
    if all(each.plausible[0] > 0 for each in estimates):
        # So that a widened interval stays above zero.
        flip: Callable[[Any], Any] = np.reciprocal
    else:
        flip = np.negative
    found = greatest([each.map(flip) for each in estimates]).map(flip)
    return found if found.missing else replace(found, value=min(e.value for e in estimates))


def from_series(
    series: Series, source: str, *, drifting: bool = True, probe_seconds: float | None = None
) -> Estimate:
    """Series of one `source` were taken in turns; between others, the machine may have drifted."""
    pooled = [sample for process in series.samples for sample in process]
    estimate = Estimate(_COMBINE[series.combine](pooled), series.unit, series.basis)
    estimate = estimate.noted(series.note)
    if series.combine in ("median", "mean") and min(pooled) < max(pooled):
        mean, timed = series.combine == "mean", series.is_time
        spread = of_samples(
            series.samples,
            source,
            mean=mean,
            drifting=timed and drifting,
            probe_seconds=probe_seconds,
        )
        estimate = replace(estimate, spread=spread)
        if timed and len(series.samples) == 1:
            estimate = estimate.noted("one process, so the interval covers only its rounds")
    if series.is_time and len(pooled) == 1:
        estimate = replace(estimate, spread=UNBOUNDED).flagged("one sample", "one sample")
    return estimate.flagged("too deep") if series.too_deep else estimate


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
    spread = None
    if a.spread or b.spread:
        spread = operation(*(x.spread or Spread.exact(x.value) for x in (a, b)))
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
        spread,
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
