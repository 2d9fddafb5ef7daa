"""`assay doctor`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fhe_assay.cli.study_path import StudyPath
from fhe_assay.system.quantities import counted
from fhe_assay.workload import catalog


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    offline: Annotated[bool, Option("--offline", help="Contact no server.")] = False,
    study_path: StudyPath = None,
    backend_path: Annotated[
        list[Path] | None, Option(metavar="DIR", help="Examine this backend too; repeatable.")
    ] = None,
) -> None:
    """Show what is installed, cached and reachable, and what to do about each gap."""
    from fhe_assay.cli.diagnosis import examine

    problems = 0
    catalog.add_folders(study_path or [])
    for heading, findings in examine(backend_path or [], offline=offline):
        print(heading)
        for finding in findings:
            print(f"  {finding.state:<9}{finding.subject:<16}{finding.detail}")
            if finding.remedy:
                print(f"{'':<27}-> {finding.remedy}")
            problems += finding.state == "problem"
    print(f"{counted(problems, 'problem')} would stop a run." if problems else "Ready to run.")
    raise typer.Exit(1 if problems else 0)
