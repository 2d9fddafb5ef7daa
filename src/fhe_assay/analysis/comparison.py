"""Sets two runs side by side: ratios, and changes of status, security, keys, build and verdict."""

import functools
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd
from pydantic import JsonValue

from fhe_assay.analysis import frames
from fhe_assay.analysis.estimate import Estimate, from_series, rounded
from fhe_assay.analysis.key_changes import key_changes
from fhe_assay.analysis.marks import differing, in_order, particulars
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records.titles import settings
from fhe_assay.schema.base import Model, validated
from fhe_assay.schema.record import BackendBuild, Case
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog
from fhe_assay.workload.security import UNSAFE, worst

Outcome = Literal["regression", "improvement", "changed", "unclear", "same"]

ERRORS = ("mae", "max_error")
_COSTS = ("_cpu", "_wall", "_bytes", "_cycles", "peak_memory")
_COUNTS = ("multiplications", "additions", "depth", "lut", "ff", "dsp", "bram")
# Timed once a process, and never after a warm-up.
_ONE_OFF = ("keygen_", "setup_")
_ONE_SAMPLE_LIMIT = 2.0
# A shorter sample can fall wholly within one interruption, so alone it shows nothing.
_SHORT_SECONDS = 0.1
_RATIO_COLUMNS = (
    *("title", "variant", "metric", "before", "after", "unit", "ratio", "low", "high"),
    *("outcome", "note", "case_before", "case_after"),
)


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
    old, new = _questions(before), _questions(after)
    pairs: dict[int, Pair] = {}
    # A question may be asked in several cases: those with the same variants pair off first.
    for keys in (["question", "variants"], ["question"]):
        left, right = (
            each.assign(turn=each.groupby(keys).cumcount()).reset_index() for each in (old, new)
        )
        met = left.merge(right, on=[*keys, "turn"], suffixes=("_old", "_new"))
        pairs.update(zip(met["index_new"], map(Pair, met["row_old"], met["row_new"]), strict=True))
        old, new = old.drop(met["index_old"]), new.drop(met["index_new"])
    return Matching([pairs[index] for index in sorted(pairs)], len(old), len(new))


def shared_metrics(pair: Pair) -> list[str]:
    if not pair.before.status == pair.after.status == "ok":
        return []
    return [name for name in pair.before.result.metrics if name in pair.after.result.metrics]


def ratios(pairs: Iterable[Pair], threshold: float, chosen: Collection[str] = ()) -> list[Ratio]:
    """After over before; less is better. `threshold` is a share, such as 0.1."""
    found = [
        _unjudged(pair, name)
        for pair in pairs
        for name in shared_metrics(pair)
        if (name in chosen if chosen else _watched(name))
    ]
    noisy = sum(each.ratio.interval is not None for each in found)
    return [_judged(each, 1 + threshold, noisy) for each in found]


def ratios_frame(found: Iterable[Ratio], titles: Mapping[str, str]) -> pd.DataFrame:
    """`titles` names the cases of the later run."""
    return pd.DataFrame(
        {
            "title": titles[each.pair.after.case_id],
            "variant": each.pair.after.variant,
            "metric": each.metric,
            "before": each.before.value,
            "after": each.after.value,
            "unit": each.after.unit,
            "ratio": each.ratio.value,
            **each.ratio.bounds,
            "outcome": each.outcome,
            "note": each.full_note,
            "case_before": each.pair.before.case_id,
            "case_after": each.pair.after.case_id,
        }
        for each in found
    ).reindex(columns=_RATIO_COLUMNS)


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
    old, new = (frames.claims(run).query("verdict != 'not-run'") for run in (before, after))
    both = old.merge(new, on=["study", "id", "backend"], suffixes=("_old", "_new"))
    return [
        (f"{each['study']}/{each['id']} on {each['backend']}", was, now)
        for each in both.to_dict("records")
        if (was := each["verdict_old"]) != (now := each["verdict_new"])
    ]


def _estimate(row: Row, metric: str, source: str) -> Estimate:
    series = row.result.metrics[metric]
    conditions = row.conditions if series.is_time else frozenset()
    # Whatever changed between the runs is the finding, be it the machine.
    estimate = from_series(series, source, drifting=False)
    return replace(estimate, marks=row.marks(metric), conditions=conditions)


def _described(build: BackendBuild) -> str:
    return ": ".join(filter(None, (build.library, build.build))) + particulars(build)


def _questions(run: Run) -> pd.DataFrame:
    lines = [(_question(row), " ".join(row.case.variants), row) for row in run.rows()]
    return pd.DataFrame(lines, columns=["question", "variants", "row"], dtype=object)


def _question(row: Row) -> str:
    case = row.case
    asked = settings(case) | _with_defaults(case)
    return json.dumps([case.study, case.workload, case.backend, asked, row.variant], sort_keys=True)


def _with_defaults(case: Case) -> dict[str, JsonValue]:
    """A workload may have gained parameters since the case was run."""
    with suppress(InputError):  # It may not be installed, or no longer take these.
        params: Model = validated(catalog.workload(case.workload).Params, case.params, "params")
        return params.model_dump(mode="json") | case.params
    return case.params


def _watched(name: str) -> bool:
    cost = name.endswith(_COSTS) and not name.startswith(_ONE_OFF)
    return cost or name in ERRORS or name in _COUNTS


def _unjudged(pair: Pair, metric: str) -> Ratio:
    before, after = _estimate(pair.before, metric, "before"), _estimate(pair.after, metric, "after")
    ratio = after / before if before.value or after.value else Estimate(1.0)
    return Ratio(pair, metric, before, after, ratio, "unclear", "")


def _judged(found: Ratio, limit: float, comparisons: int) -> Ratio:
    old, new = found.before.basis, found.after.basis
    if old != new:
        return replace(found, note=f"{old} against {new}")
    outcome, note = _outcome(found, limit, comparisons)
    if found.metric in ERRORS and outcome in ("regression", "improvement"):
        outcome, note = _error_outcome(found, outcome)
    return replace(found, outcome=outcome, note=note)


def _outcome(found: Ratio, limit: float, comparisons: int) -> tuple[Outcome, str]:
    if (ratio := found.ratio).missing:
        return "regression", "it was zero"
    note, sure = "", limit
    low, high = map(rounded, ratio.plausible)
    if "one sample" in ratio.flags:
        if max(found.before.value, found.after.value) < _SHORT_SECONDS:
            return "unclear", "one sample"
        note, sure = "one sample", max(limit, _ONE_SAMPLE_LIMIT)
        low = high = rounded(ratio.value)
    # Among many ratios, some leave their 95% intervals by chance.
    least, most = ratio.spread.ends(comparisons) if ratio.spread and ratio.interval else (low, high)
    if low > sure and least > 1:
        return "regression", note
    if high < 1 / sure and most < 1:
        return "improvement", note
    return "same" if 1 / limit <= low and high <= limit else "unclear", note


def _error_outcome(found: Ratio, outcome: Outcome) -> tuple[Outcome, str]:
    """An error also moves with the keys and the inputs; the workload's own bound guards it."""
    old, new = (
        (row.case.seed, list(map(len, row.result.metrics[found.metric].samples)))
        for row in (found.pair.before, found.pair.after)
    )
    if old != new:
        return "changed", "other inputs"
    # An approximate answer can be exact by luck, and then is so in some later rounds too.
    lucky = any(0 in process for process in found.pair.after.result.metrics[found.metric].samples)
    if found.before.basis == "measured" and (found.before.value or lucky):
        return "changed", "other keys"
    return outcome, ""
