"""What a run prints at its end: claims, cases that are not `ok`, and where the report is."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from fhe_assay.analysis.claims import read_claims
from fhe_assay.analysis.inputs import data_notes
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import load_run
from fhe_assay.cli.wording import counted
from fhe_assay.layout import RunPaths
from fhe_assay.planning.plan import Plan
from fhe_assay.security import UNSAFE
from fhe_assay.titles import case_titles


def show(plan: Plan, paths: RunPaths, log: Path, *, snakemake_failed: bool) -> int:
    """Return the exit status."""
    rows = list(load_run(paths, plan.agenda.targeted_cases).rows())
    troubled = any(row.status in ("wrong", "failed") for row in rows)
    # These two jobs run last, so their logs are new only if everything before them went well.
    reached_end = _fresh_log(paths, "status") is not None
    faults = _fresh_log(paths, "faults") or ""
    complete = not snakemake_failed or (troubled and reached_end) or bool(faults)
    if complete:
        _show_claims(plan, paths)
    for note in data_notes(row for row in rows if row.case.study in plan.agenda.own_studies):
        print(note)
    _show_cases(plan, rows)
    if complete:
        for study in plan.targets.keys() & plan.agenda.own_studies:
            print(f"Comparison: {paths.exhibit(study, 'comparison', 'md')}")
        print(f"Report: {paths.report}")
    else:
        print(f"error: the workflow did not finish (log: {log})", file=sys.stderr)
    print(faults, end="", file=sys.stderr)
    return 0 if complete and not troubled and not faults else 1


def _fresh_log(paths: RunPaths, job: str) -> str | None:
    log = paths.log("report", job)
    fresh = log.exists() and log.stat().st_mtime >= paths.agenda.stat().st_mtime
    return log.read_text() if fresh else None


def _show_claims(plan: Plan, paths: RunPaths) -> None:
    claims = [
        c for c in read_claims(paths.claims) if c["exhibit"] in plan.targets.get(c["study"], ())
    ]
    heading = ""
    for claim in claims:
        if heading != (title := f"{claim['study']}/{claim['exhibit']}"):
            heading = title
            print(f"\n{heading}")
        ours = _short(claim["ours"])
        ours += f" [{_short(claim['low'])}, {_short(claim['high'])}]" if claim["low"] else ""
        marks = [claim["backend"], claim["basis"]]
        marks += [verdict for verdict in UNSAFE if f"security: {verdict}" in claim["note"]]
        found = f"ours {ours} ({', '.join(filter(None, marks))})" if ours else "no result"
        print(
            f"  {claim['verdict']:<13}{claim['statement']}: published {claim['published']}, {found}"
        )
    if claims:
        verdicts = Counter(claim["verdict"] for claim in claims).most_common()
        print(f"\nClaims: {', '.join(f'{count} {verdict}' for verdict, count in verdicts)}.")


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
    idle = "" if plan.agenda.slots else " Nothing had to be measured."
    print(f"{counted(len(titles), 'case')}; variants: {statuses or 'none'}.{idle}")


def _short(number: str) -> str:
    return number if not number or number.isdigit() else f"{float(number):.4g}"
