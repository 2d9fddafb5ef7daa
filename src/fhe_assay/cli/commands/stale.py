"""`assay stale`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fhe_assay.cli import stored_runs
from fhe_assay.planning import staleness
from fhe_assay.records.paths import REFERENCE
from fhe_assay.records.titles import case_titles
from fhe_assay.system.quantities import counted


def register(app: typer.Typer) -> None:
    app.command()(stale)


def stale(
    targets: Annotated[
        list[str] | None,
        Argument(metavar="[TARGET...]", help="Studies or exhibits; none means all."),
    ] = None,
    cases: Annotated[bool, Option("--cases", help="A line for each case.")] = False,
    workdir: Annotated[Path, Option(metavar="DIR", help="Where results/ is.")] = Path(),
) -> None:
    """Say which of the reference run's cases today's sources would measure; status 1 if any."""
    run = stored_runs.named(REFERENCE, workdir)
    today = staleness.todays_cases(run.manifest, targets or [])
    found = list(staleness.stale(run.paths, run.manifest, today))
    if cases:
        titles = case_titles(today)
        lines = [f"{titles[case_id]}: {cause}" for case_id, cause in found]
    else:
        causes = ((today[case_id], cause) for case_id, cause in found)
        groups = Counter(f"{c.study}: {c.workload} on {c.backend}: {cause}" for c, cause in causes)
        lines = [f"{count:>4}  {words}" for words, count in groups.items()]
    total = f"{len(found)} of {counted(len(today), 'case')} would be measured."
    print(*lines, total, sep="\n")
    raise typer.Exit(1 if found else 0)
