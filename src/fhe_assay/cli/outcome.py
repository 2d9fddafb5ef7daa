"""What a run prints at its end: claims, cases that are not `ok`, findings, the report's path."""

import shutil
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from fhe_assay.analysis.inputs import data_notes
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import load_run
from fhe_assay.exhibits import drawn
from fhe_assay.records.paths import RunPaths
from fhe_assay.records.titles import case_titles
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.plan import Plan
from fhe_assay.system.quantities import counted
from fhe_assay.workflow.jobs import receipts
from fhe_assay.workload.security import UNSAFE

# More would bury the findings.
_MOST_CLAIMS_LISTED = 12


def show(plan: Plan, paths: RunPaths, log: Path, *, snakemake_failed: bool) -> int:
    """Return the exit status."""
    run = load_run(paths, plan.targeted_cases)
    rows = list(run.rows())
    own = [name for name, entry in run.manifest.studies.items() if entry.own]
    judged = is_judged(paths)
    complete = judged or not snakemake_failed
    drawn_now = drawn.read_studies(run).items() if complete else ()
    studies = {name: study for name, study in drawn_now if name in plan.targets}
    for flaw in drawn.flaws(studies):
        print(f"warning: {flaw}", file=sys.stderr)
    _show_claims(plan, studies)
    for note in data_notes(row for row in rows if row.case.study in own):
        print(note)
    for failure in receipts.failed_attempts(paths, plan):
        print(failure)
    _show_cases(plan, rows)
    if complete:
        _show_findings(studies, run.manifest)
        for study in plan.targets.keys() & own:
            print(f"Comparison: {paths.exhibit(study, 'comparison', 'md')}")
        print(f"Report: {paths.report}")
    else:
        print(f"error: the workflow did not finish (log: {log})", file=sys.stderr)
    for fault in drawn.faults(run) if judged and snakemake_failed else ():
        print(fault, file=sys.stderr)
    return 1 if snakemake_failed else 0


def is_judged(paths: RunPaths) -> bool:
    """The verdict is the last job, so its log is new only if everything before it went well."""
    last_log = paths.log("report", "verdict")
    return last_log.exists() and last_log.stat().st_mtime >= paths.plan.stat().st_mtime


def _show_findings(studies: Mapping[str, drawn.DrawnStudy], manifest: Manifest) -> None:
    # The most urgent comes last, where the terminal stops.
    for name, answer in reversed(drawn.urgent_first(studies).items()):
        print(f"\n{manifest.studies[name].title or name}: {answer.holds.words.lower()}")
        _show_wrapped("Claim:" if studies[name].claims else "About:", answer.summary)
        _show_wrapped("We found:", answer.found)
        _show_wrapped("Safe to use?", f"{answer.safe} {answer.advice}".strip())
    if manifest.scale == "quick" and any(study.claims for study in studies.values()):
        print("\nThe scale `quick` has small sweeps and few rounds: its verdicts are a first look.")
    print()


def _show_wrapped(label: str, words: str) -> None:
    """A file or a pipe gets whole lines."""
    width = min(100, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
    head = f"  {label:<14}"
    wrapper = textwrap.TextWrapper(width, head, " " * len(head), break_on_hyphens=False)
    print(wrapper.fill(words))


def _show_claims(plan: Plan, studies: Mapping[str, drawn.DrawnStudy]) -> None:
    claims = [c for s in studies.values() for c in s.claims if c.exhibit in plan.targets[c.study]]
    verdicts = Counter(claim.verdict for claim in claims if claim.decides)
    if verdicts.total() <= _MOST_CLAIMS_LISTED:
        _list_claims(claims)
    if verdicts:
        tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        print(f"\nClaims: {tally}. `assay claims` lists them; `assay explain STUDY/ID` shows one.")


def _list_claims(claims: list[drawn.DrawnClaim]) -> None:
    heading = ""
    for claim in claims:
        if heading != (title := f"{claim.study}/{claim.exhibit}"):
            heading = title
            print(f"\n{heading}")
        line = claim.line
        ours = _short(line["ours"])
        ours += f" [{_short(line['low'])}, {_short(line['high'])}]" if line["low"] else ""
        marks = [claim.backend, line["basis"], *(m for m in claim.marks if m in UNSAFE)]
        found = f"ours {ours} ({', '.join(filter(None, marks))})"
        found = found if ours else f"no result ({'; '.join([*claim.remarks, *claim.marks])})"
        expected = claim.published if claim.hypothesis else f"published {line['published']}"
        if claim.decides:
            print(f"  {claim.verdict:<13}{claim.statement}: {expected}, {found}")
        else:
            print(f"  {'':<13}  not counted: {claim.verdict}, {found}")


def _show_cases(plan: Plan, rows: list[Row]) -> None:
    titles = case_titles({row.case_id: row.case for row in rows})
    by_reason = defaultdict(list)
    for row in rows:
        if row.status != "ok":
            by_reason[row.status, row.result.reason].append(f"{titles[row.case_id]}, {row.variant}")
    for (status, reason), names in sorted(by_reason.items(), key=lambda i: i[0][0] != "skipped"):
        more = f" and {len(names) - 1} more" if len(names) > 1 else ""
        print(f"{status}: {names[0]}{more}: {reason}")
    statuses = ", ".join(f"{n} {status}" for status, n in Counter(r.status for r in rows).items())
    idle = "" if plan.slots else " Nothing had to be measured."
    print(f"{counted(len(titles), 'case')}; variants: {statuses or 'none'}.{idle}")


def _short(number: str) -> str:
    return number if not number or number.isdigit() else f"{float(number):.4g}"
