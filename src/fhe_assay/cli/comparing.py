"""Prints how the two runs of `assay compare` differ."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fhe_assay.analysis import comparison
from fhe_assay.analysis.comparison import ERRORS, Matching, Pair, Ratio
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.frames import csv_text
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits.grid import worded_estimate
from fhe_assay.records import store
from fhe_assay.records.titles import case_titles
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.files import write_atomically
from fhe_assay.system.quantities import counted

_MOST_UNCLEAR_SHOWN = 10


def parsed_share(written: str) -> float:
    text = written.strip()
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = math.nan
    if not 0 <= share < math.inf:
        raise InputError(f"--threshold: give a share such as 10% or 0.1 (got '{written}')")
    if share >= 1 and not text.endswith("%"):
        raise InputError(f"--threshold: '{written}' is ambiguous; write {share:g}% or {share:.0%}")
    return share


def show(
    before: Run, after: Run, threshold: float, metrics: Sequence[str], csv: Path | None
) -> int:
    """Return the exit status."""
    for run in (before, after):
        for case_id in run.manifest.cases:
            store.read_record(run.paths, case_id)  # A damaged one is not a regression.
    matching = comparison.match(before, after)
    ratios = comparison.ratios(matching.pairs, threshold, metrics)
    changes = [change for pair in matching.pairs for change in comparison.changes(pair)]
    regressions = sum(r.outcome == "regression" for r in ratios) + sum(
        c.regression for c in changes
    )
    _require_common_ground(matching, metrics, something_compared=bool(ratios or regressions))
    titles = case_titles({pair.after.case_id: pair.after.case for pair in matching.pairs})

    def title(pair: Pair) -> str:
        return f"{titles[pair.after.case_id]}, {pair.after.variant}"

    if csv:
        write_atomically(csv, csv_text(comparison.ratios_frame(ratios, titles)))
    _warn_of_machines(matching.pairs)
    print(
        f"Ratios of {after.paths.run} over {before.paths.run}, with 95% intervals; "
        f"the threshold is {threshold * 100:g}%."
    )
    _section("The middle result of each metric", _overview(ratios))
    _show_ratios(ratios, title)
    _section(
        "Changed status or security",
        (
            f"{title(c.pair)}: {c.before} -> {c.after}{' (regression)' * c.regression}"
            for c in changes
        ),
    )
    _section(
        "Changed keys",
        (f"{title(pair)}: {change}" for pair in matching.pairs for change in pair.key_changes),
    )
    builds = comparison.changed_builds(matching.pairs)
    _section("Changed builds", (f"{name}: {old} -> {new}" for name, old, new in builds))
    verdicts = comparison.changed_verdicts(before, after)
    _section("Changed verdicts", (f"{claim}: {old} -> {new}" for claim, old, new in verdicts))
    print(
        f"\n{counted(len(matching.pairs), 'result')} in both runs, {matching.only_before} only in "
        f"the first, {matching.only_after} only in the second: "
        f"{counted(regressions, 'regression') if regressions else 'no regression'}."
    )
    return 1 if regressions else 0


def _require_common_ground(
    matching: Matching, metrics: Sequence[str], *, something_compared: bool
) -> None:
    """A comparison of nothing must not pass for a clean one."""
    known = {name for pair in matching.pairs for name in comparison.shared_metrics(pair)}
    for name in metrics:
        if known and name not in known:
            raise InputError(f"--metric: {unknown('metric', name, known)}")
    if not something_compared:
        raise InputError(
            "the runs have no result in common: none is `ok` in both with the same study, "
            "workload, backend, parameters, data, threads and variant"
        )


def _warn_of_machines(pairs: Iterable[Pair]) -> None:
    crossings = {
        tuple(f"{m.cpu}, {m.cores} cores, {m.memory_gb} GB" for m in (old.machine, new.machine))
        for pair in pairs
        if (old := pair.before.attempt) and (new := pair.after.attempt)
        if old.machine.label != new.machine.label and comparison.shared_metrics(pair)
    }
    for first, second in sorted(crossings):
        print(
            f"warning: the runs come from different machines ({first}; then {second}), "
            "so their times differ by the hardware too.",
            file=sys.stderr,
        )


def _overview(ratios: Sequence[Ratio]) -> Iterable[str]:
    by_metric = defaultdict(list)
    for each in ratios:
        by_metric[each.metric].append(each)
    for metric, members in sorted(by_metric.items()):
        known = sorted((m.ratio for m in members if not m.ratio.missing), key=lambda r: r.value)
        middle = _worded_ratio(known[len(known) // 2]) if known else ""
        outcomes = Counter(member.outcome for member in members).most_common()
        tally = ", ".join(f"{n} {word}" for word, n in outcomes)
        caveats = Counter(caveat for member in members for caveat in member.caveats)
        noted = ", ".join(f"{caveat}: {n}" for caveat, n in caveats.items())
        yield f"{metric:<22} {middle:<24} {tally}" + (f" ({noted})" if noted else "")


def _show_ratios(ratios: Sequence[Ratio], title: Callable[[Pair], str]) -> None:
    sections = defaultdict(list)
    for each in sorted(ratios, key=lambda r: -math.inf if r.ratio.missing else -r.ratio.value):
        is_error = each.metric in ERRORS and each.outcome in ("improvement", "changed", "unclear")
        old, new = (worded_estimate(value).with_marks for value in (each.before, each.after))
        sections["changed" if is_error else each.outcome].append(
            f"{_worded_ratio(each.ratio):<24} {each.metric} {old} -> {new}, {title(each.pair)}"
            + (f" ({each.full_note})" if each.full_note else "")
        )
    _section("Regressions", sections["regression"])
    _section("Improvements", sections["improvement"])
    _section("Changed errors", sections["changed"])
    unclear, more = (
        sections["unclear"][:_MOST_UNCLEAR_SHOWN],
        sections["unclear"][_MOST_UNCLEAR_SHOWN:],
    )
    rest = [f"and {len(more)} more, which --csv lists"] if more else []
    _section("Too uncertain to judge", unclear + rest)


def _section(heading: str, lines: Iterable[str]) -> None:
    if body := "".join(f"\n  {line}" for line in lines):
        print(f"\n{heading}{body}")


def _worded_ratio(ratio: Estimate) -> str:
    if ratio.missing:
        return "from zero"
    interval = " [{:.3g}, {:.3g}]".format(*ratio.interval) if ratio.interval else ""
    return f"{ratio.value:.3g}x{interval}"
