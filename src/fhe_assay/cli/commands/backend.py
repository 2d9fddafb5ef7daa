"""`assay backend new` and `assay backend check`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fhe_assay.cli.study_path import StudyPath
from fhe_assay.system.quantities import counted
from fhe_assay.workload import catalog


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Start a backend of your own, and check it.", no_args_is_help=True)
    group.command()(new)
    group.command()(check)
    app.add_typer(group, name="backend")


def new(
    name: Annotated[str, Argument(metavar="NAME")],
    language: Annotated[str, Option(metavar="python|cpp|rust")] = "python",
) -> None:
    """Write a working cleartext backend into ./NAME."""
    from fhe_assay.kit.scaffold import write_scaffold

    folder = shlex.quote(str(write_scaffold(name, language, Path())))
    print(f"Wrote {folder}/. It encrypts nothing yet; its comments show where your library goes.")
    print(f"  assay backend check {folder}\n  assay run --backend-path {folder} --backend {folder}")


def check(folder: Annotated[Path, Argument(metavar="DIR")], study_path: StudyPath = None) -> None:
    """Build a backend, and run the conformance suite of its workloads."""
    from fhe_assay.kit.conformance import check_backend

    catalog.add_folders(study_path or [])
    faults = 0
    for finding in check_backend(folder):
        print(finding, flush=True)
        faults += bool(finding.fault)
    print(f"{counted(faults, 'check')} failed." if faults else "The backend conforms.")
    raise typer.Exit(1 if faults else 0)
