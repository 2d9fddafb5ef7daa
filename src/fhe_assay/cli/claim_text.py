"""Judged claims in words, for the terminal."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from fhe_assay.analysis.claims import Judgement
from fhe_assay.analysis.run import Run
from fhe_assay.cli.stored_runs import is_shipped
from fhe_assay.exhibits.grid import worded_estimate, worded_number
from fhe_assay.planning.merging import known_files
from fhe_assay.records.titles import case_titles
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.system.quantities import counted
from fhe_assay.workload import catalog

_WIDTH = 100
_MOST_CASES_SHOWN = 12
_BROKEN = "Broken: a scheme behind this number gives its values away without a key."
_KINDS = {
    "headline": "a headline statement",
    "table": "a cell of a table or figure",
    "text": "a detail in the text",
    "hypothesis": "a hypothesis",
}


def listing(claims: Sequence[Judgement]) -> Iterator[str]:
    """Three lines for each deciding verdict, and their count."""
    for (study, exhibit), members in groupby(claims, lambda c: (c.study, c.group.exhibit)):
        yield f"\n{study}/{exhibit}"
        for each in members:
            yield f"  {each.verdict:<14}{study}/{each.claim.id}"
            yield _entry("", each.claim.statement, 16)
            yield _entry("", f"{_expected(each)}; ours {_ours(each)}", 16)
    verdicts = Counter(each.verdict for each in claims).most_common()
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts)
    yield f"\n{counted(len(claims), 'claim')}: {tally}." if claims else "No claim."


def explanation(run: Run, judged: Sequence[Judgement]) -> Iterator[str]:
    """`judged` has one claim's verdict on each backend, the deciding one first."""
    deciding, *others = judged
    claim, ours = deciding.claim, deciding.ours
    paper = run.manifest.studies[deciding.study].paper
    place = claim.source or f"see {deciding.study}/{deciding.group.exhibit}"
    yield f"{deciding.study}/{claim.id}: {deciding.verdict}\n"
    entries = {
        "Statement": claim.statement,
        "Place": ": ".join(filter(None, (paper, f"{place} ({_KINDS[claim.kind]})"))),
        "Expected" if deciding.hypothesis else "Published": _expected(deciding, bare=True),
        "Ours": _ours(deciding),
        "Security": _BROKEN if ours.security == "broken" else "",
        "Notes": "" if ours.missing else "; ".join(ours.notes),
        "Rule": _rule(deciding),
        "Reason": deciding.group.rule.reason,
        "Cause": claim.cause if deciding.verdict == "differs" else "",
    }
    yield from (_entry(label, text) for label, text in entries.items() if text)
    yield from _several("Not counted", (f"{o.verdict}: {_ours(o)}" for o in others))
    yield from _several("Cases", _cases(run, deciding))
    if ours.cases:
        yield f"{'Records':<13}{run.paths.record('CASE')}"
    if not claim.not_run:
        yield f"\nTo measure it{' again' * (not ours.missing)}:\n  {_command(run, deciding)}"


def _expected(judged: Judgement, *, bare: bool = False) -> str:
    theirs = judged.claim.published
    text = judged.hypothesis or (f"{theirs:.12g}" if isinstance(theirs, float) else str(theirs))
    return text if bare else f"{'expected' if judged.hypothesis else 'published'} {text}"


def _ours(judged: Judgement) -> str:
    ours = judged.ours
    where = f" on {judged.backend}" if judged.backend else ""
    if ours.missing:
        return f"none{where}: {'; '.join(ours.remarks)}"
    cell = worded_estimate(ours)
    interval = f"95% interval {cell.interval}" if cell.interval else ""
    unbounded = "no interval" if ours.spread and not interval else ""
    details = ", ".join(filter(None, (interval or unbounded, *cell.marks)))
    return f"{cell.text}{where}" + (f" ({details})" if details else "")


def _rule(judged: Judgement) -> str:
    low, high = judged.group.accepted(judged.claim)
    if not judged.group.rule.within:
        return judged.limits
    return f"{judged.limits}, so from {worded_number(low)} to {worded_number(high)}"


def _cases(run: Run, judged: Judgement) -> Iterator[str]:
    case_ids = judged.ours.cases
    siblings = run.manifest.studies[judged.study].exhibits.get(judged.group.exhibit, [])
    titles = case_titles({i: run.manifest.cases[i] for i in (*siblings, *case_ids)})
    for case_id in case_ids[:_MOST_CASES_SHOWN]:
        yield f"{case_id}: {titles[case_id].partition(': ')[2]}"
    if more := len(case_ids[_MOST_CASES_SHOWN:]):
        yield f"and {more} more"


def _command(run: Run, judged: Judgement) -> str:
    study, cases = judged.study, [run.manifest.cases[i] for i in judged.ours.cases]
    words = ["assay", "run", f"{study}/{judged.group.exhibit}"]
    if run.manifest.studies[study].own:
        words += ["--config", known_files(run.paths).get(study, "FILE")]
    elif study in catalog.added_folders():
        words += ["--study-path", catalog.added_folders()[study]]
    # With no result, the backend that is lacking may be any.
    backends = [] if judged.ours.missing else dict.fromkeys(case.backend for case in cases)
    for backend in backends:
        outside = set(backend.split("+")) - {MODEL_BACKEND, *catalog.backends()}
        words += ["--backend", backend, *["--backend-path", "DIR"] * len(outside)]
    words += ["--scale", run.manifest.scale]
    words += ["--seed", str(cases[0].seed)] if cases and cases[0].seed else []
    if not is_shipped(run) and run.paths.run != run.manifest.scale:
        words += ["--name", run.paths.run]
    return shlex.join([*words, *["--remeasure"] * (not judged.ours.missing)])


def _several(label: str, texts: Iterable[str]) -> Iterator[str]:
    return (_entry("" if number else label, text) for number, text in enumerate(texts))


def _entry(label: str, text: str, indent: int = 13) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
