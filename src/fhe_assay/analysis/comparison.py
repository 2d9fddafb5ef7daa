"""Sets two runs side by side: ratios, and changes of status, security, keys, build and verdict."""

import functools
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from fhe_assay.analysis.claims import judge_claims
from fhe_assay.analysis.estimate import Estimate, from_series, rounded
from fhe_assay.analysis.key_changes import key_changes
from fhe_assay.analysis.marks import differing, in_order, particulars
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records.titles import settings
from fhe_assay.schema.record import BackendBuild, Series
from fhe_assay.workload.security import UNSAFE, worst

Outcome = Literal["regression", "improvement", "changed", "unclear", "same"]

ERRORS = ("mae", "max_error")
_COSTS = ("_cpu", "_wall", "_bytes", "_cycles", "peak_memory")
_COUNTS = ("multiplications", "additions", "depth", "lut", "ff", "dsp", "bram")
# Timed once a process, and never after a warm-up.
_ONE_OFF = ("keygen_", "setup_")
_ONE_SAMPLE_LIMIT = 2.0


@dataclass(frozen=True)
class Pair:
    before: Row
    after: Row

    @functools.cached_property
    def key_changes(self) -> list[str]:
        if not (self.before.result.final and self.after.result.final):
            return []
        return key_changes(self.before.result.keys, self.after.result.keys)


@dataclass(frozen=True)
class Ratio:
    pair: Pair
    metric: str
    before: Estimate
    after: Estimate
    ratio: Estimate
    outcome: Outcome
    note: str

    @property
    def caveats(self) -> list[str]:
        """What else than the code under test may account for it."""
        moved = any(each.kind == "machines" for each in differing(self.ratio.conditions))
        found = ["changed keys"] * bool(self.pair.key_changes) + ["mixes machines"] * moved
        return [*found, *in_order(self.before.marks | self.after.marks)]

    @property
    def full_note(self) -> str:
        parts = [self.note, *self.caveats, *self.pair.key_changes]
        return "; ".join(filter(None, parts))


@dataclass(frozen=True)
class Change:
    pair: Pair
    before: str
    after: str
    regression: bool


@dataclass(frozen=True)
class Matching:
    pairs: list[Pair]
    only_before: int
    only_after: int


def match(before: Run, after: Run) -> Matching:
    """By what was asked, since a case's id also changes with its sources, rounds and seed."""
    waiting: dict[str, list[Row]] = defaultdict(list)
    for row in before.rows():
        waiting[_question(row)].append(row)
    later = list(after.rows())
    pairs: dict[int, Pair] = {}
    # A question may be asked in several cases: those with the same variants pair off first.
    for strict in (True, False):
        for index, row in enumerate(later):
            rivals = waiting[_question(row)]
            fitting = [r for r in rivals if not strict or r.case.variants == row.case.variants]
            if fitting and index not in pairs:
                rivals.remove(fitting[0])
                pairs[index] = Pair(fitting[0], row)
    in_order = [pairs[index] for index in sorted(pairs)]
    return Matching(in_order, sum(map(len, waiting.values())), len(later) - len(pairs))


def shared_metrics(pair: Pair) -> list[str]:
    if not pair.before.status == pair.after.status == "ok":
        return []
    return [name for name in pair.before.result.metrics if name in pair.after.result.metrics]


def ratios(pair: Pair, threshold: float, chosen: Collection[str] = ()) -> Iterator[Ratio]:
    """After over before; less is better. `threshold` is a share, such as 0.1."""
    for name in shared_metrics(pair):
        if name in chosen if chosen else _watched(name):
            old, new = (row.result.metrics[name] for row in (pair.before, pair.after))
            # Two runs share no rounds, so each is resampled on its own.
            before, after = (
                _estimate(pair.before, name, "before"),
                _estimate(pair.after, name, "after"),
            )
            ratio = after / before if before.value or after.value else Estimate(1.0)
            outcome, note = _judged(old, new, ratio, 1 + threshold)
            if name in ERRORS and outcome in ("regression", "improvement"):
                outcome, note = _error_outcome(pair, before, outcome)
            yield Ratio(pair, name, before, after, ratio, outcome, note)


def changes(pair: Pair) -> Iterator[Change]:
    before, after = pair.before, pair.after
    if before.status != after.status:
        broke = before.status == "ok" and after.status in ("wrong", "failed")
        reason = f" ({after.result.reason})" if after.result.reason else ""
        yield Change(pair, before.status, after.status + reason, broke)
    elif before.status == "ok" and before.security != after.security:
        weaker = worst((before.security, after.security)) == after.security
        old, new = (f"security {row.security or 'none'}" for row in (before, after))
        yield Change(pair, old, new, weaker and after.security in UNSAFE)


def changed_builds(pairs: Iterable[Pair]) -> list[tuple[str, str, str]]:
    """Each backend that was built otherwise, with its two descriptions."""
    found = {
        (name, _described(old), _described(pair.after.builds[name]))
        for pair in pairs
        for name, old in pair.before.builds.items()
        if name in pair.after.builds
    }
    return sorted((name, old, new) for name, old, new in found if old != new)


def changed_verdicts(before: Run, after: Run) -> list[tuple[str, str, str]]:
    """Each claim that both runs judge, and differently, with its two verdicts."""
    old, new = (
        {
            f"{each.study}/{each.claim.id} on {each.backend}": each.verdict
            for each in judge_claims(run)
            if each.verdict != "not-run"
        }
        for run in (before, after)
    )
    return [(name, was, new[name]) for name, was in old.items() if new.get(name, was) != was]


def _estimate(row: Row, metric: str, seed: str) -> Estimate:
    series = row.result.metrics[metric]
    conditions = row.conditions if series.is_time else frozenset()
    return replace(from_series(series, seed), marks=row.marks(metric), conditions=conditions)


def _described(build: BackendBuild) -> str:
    return ": ".join(filter(None, (build.library, build.build))) + particulars(build)


def _question(row: Row) -> str:
    case = row.case
    return json.dumps(
        [case.study, case.workload, case.backend, settings(case), row.variant], sort_keys=True
    )


def _watched(name: str) -> bool:
    cost = name.endswith(_COSTS) and not name.startswith(_ONE_OFF)
    return cost or name in ERRORS or name in _COUNTS


def _judged(old: Series, new: Series, ratio: Estimate, limit: float) -> tuple[Outcome, str]:
    if old.basis != new.basis:
        return "unclear", f"{old.basis} against {new.basis}"
    if ratio.missing:
        return "regression", "it was zero"
    note, sure = "", limit
    lone = any(sum(map(len, series.samples)) == 1 for series in (old, new))
    if lone and old.unit == "s" and old.basis != "simulated":
        note, sure = "one sample", max(limit, _ONE_SAMPLE_LIMIT)
    low, high = map(rounded, ratio.interval or (ratio.value, ratio.value))
    if low > sure:
        return "regression", note
    if high < 1 / sure:
        return "improvement", note
    return "same" if 1 / limit <= rounded(ratio.value) <= limit else "unclear", note


def _error_outcome(pair: Pair, before: Estimate, outcome: Outcome) -> tuple[Outcome, str]:
    """An error also moves with the keys and the inputs; the workload's own bound guards it."""
    old, new = pair.before.case, pair.after.case
    if (old.seed, old.rounds) != (new.seed, new.rounds):
        return "changed", "other inputs"
    if before.basis == "measured" and before.value:
        return "changed", "other keys"
    return outcome, ""
