"""`assay run` and `assay report`."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fhe_assay.cli import forecast
from fhe_assay.cli.execute import execute
from fhe_assay.cli.study_path import StudyPath
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_report, plan_run
from fhe_assay.records.folder import lock_before_planning, lock_work_folder
from fhe_assay.schema.base import validated
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog

RunName = Annotated[str | None, Option(metavar="RUN", help="The run's name; by default its scale.")]
Workdir = Annotated[Path, Option(metavar="DIR", help="Where results/ and figures/ go.")]


def register(app: typer.Typer) -> None:
    app.command()(run)
    app.command()(report)


def run(
    targets: Annotated[
        list[str] | None,
        Argument(
            metavar="[TARGET...]", help="Studies or exhibits (STUDY/EXHIBIT); none means all."
        ),
    ] = None,
    scale: Annotated[str | None, Option(help="quick (the default), standard or paper.")] = None,
    name: RunName = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="Your own study.")] = None,
    study_path: StudyPath = None,
    backend: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this backend; repeatable.")
    ] = None,
    backend_path: Annotated[
        list[Path] | None, Option(metavar="DIR", help="A folder with a backend.yaml; repeatable.")
    ] = None,
    workdir: Workdir = Path(),
    cores: Annotated[str | None, Option(metavar="N", help="Cores to use; by default all.")] = None,
    memory: Annotated[float | None, Option(metavar="GB", help="Skip what needs more.")] = None,
    profile: Annotated[str | None, Option(metavar="NAME", help="An executor profile.")] = None,
    threads: Annotated[int | None, Option(metavar="N", help="Threads for each case.")] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="Fix the number of rounds.")] = None,
    precision: Annotated[
        float | None, Option(metavar="SHARE", help="Measure until times are this sure, as 0.02.")
    ] = None,
    budget: Annotated[
        float | None, Option(metavar="SECONDS", help="Or until a case has taken this long.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Fixes inputs and order, never keys.")] = 0,
    remeasure: Annotated[bool, Option("--remeasure", help="Run final cases again.")] = False,
    strict: Annotated[bool, Option("--strict", help="A missing dataset or tool fails.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan and forecast.")] = False,
) -> None:
    """Build, measure, check and report."""
    options = checked_options(locals() | {"cores": None if cores == "all" else cores})
    if not dry_run:
        lock_before_planning(options.workdir)
    draft = plan_run(options)
    for warning in draft.warnings:
        print(warning, file=sys.stderr)
    if dry_run or draft.manifest.scale == "paper":
        forecast.show(draft)
    if not dry_run:
        raise typer.Exit(execute(draft, options))


def report(name: RunName = None, workdir: Workdir = Path(), study_path: StudyPath = None) -> None:
    """Redraw a run from its records; builds and fetches nothing."""
    options = checked_options(locals())
    lock_before_planning(options.workdir)
    catalog.add_folders(options.study_path)
    draft = plan_report(options)
    for warning in draft.warnings:
        print(warning, file=sys.stderr)
    lock_work_folder(options.workdir)
    shutil.rmtree(options.paths.drawn, ignore_errors=True)
    raise typer.Exit(execute(draft, options))


def checked_options(given: dict[str, object]) -> Options:
    try:
        options = validated(Options, {k: v for k, v in given.items() if v is not None}, "")
    except InputError as error:
        flag, _, problem = str(error).removeprefix(": ").partition(":")
        raise InputError(f"--{flag.replace('_', '-')}:{problem}") from None
    if options.workdir.exists() and not options.workdir.is_dir():
        raise InputError(f"--workdir: '{options.workdir}' is not a folder")
    return options
