"""`assay fetch`."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fhe_assay.cli.commands.run import checked_options
from fhe_assay.cli.study_path import StudyPath
from fhe_assay.planning.prerequisites import prerequisites
from fhe_assay.provision import build, disks
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.locks import cache_in_use, machine_lock
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.system.errors import ProvisionError, Unavailable
from fhe_assay.workload import catalog


def register(app: typer.Typer) -> None:
    app.command()(fetch)


def fetch(
    targets: Annotated[
        list[str] | None, Argument(metavar="[TARGET...]", help="As for `run`; none means all.")
    ] = None,
    scale: Annotated[str | None, Option(help="Only for this scale; by default for all.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="For your own study.")] = None,
    study_path: StudyPath = None,
    backend: Annotated[
        list[str] | None, Option(metavar="NAME", help="For this backend only; repeatable.")
    ] = None,
    backend_path: Annotated[
        list[Path] | None, Option(metavar="DIR", help="An outside backend; repeatable.")
    ] = None,
    cores: Annotated[int | None, Option(metavar="N", help="Cores that builds may use.")] = None,
    strict: Annotated[bool, Option("--strict", help="Fail if anything is out of reach.")] = False,
    portable: Annotated[
        bool, Option("--portable", help="Of builds tuned to the CPU, fetch only the sources.")
    ] = False,
) -> None:
    """Download and build everything that a later run needs, so that it can be offline."""
    options = checked_options({k: v for k, v in locals().items() if k != "portable"})
    needed = prerequisites(options)
    steps = {f"dataset {name}": functools.partial(_dataset, name) for name in needed.datasets}
    for each in needed.backends:
        each.check()
        steps[f"backend {each.name}"] = functools.partial(_backend, each, options.cores, portable)
    with cache_in_use():
        statuses = [_report(title, step) for title, step in steps.items()]
    missing = sum(status != "ok" for status in statuses)
    print(f"Missing: {missing} of {len(steps)}." if missing else "Ready to run offline.")
    raise typer.Exit(1 if "failed" in statuses or (strict and missing) else 0)


def _dataset(name: str) -> str:
    fetch_dataset(catalog.dataset(name))
    return ""


def _backend(backend: Backend, cores: int, portable: bool) -> str:
    if backend.manifest.native and (portable or backend.cpu_obstacle):
        build.ensure_sources(backend)
        return "tools and sources only; it is built for the CPU that first runs it"
    build.ensure_built(backend, cores)
    return ""


def _report(title: str, step: Callable[[], str]) -> str:
    try:
        with machine_lock(alone=False):
            status, remark = "ok", step()
    except Unavailable as error:
        status, remark = "skipped", str(error)
    except (ProvisionError, OSError) as error:
        status, remark = "failed", disks.with_shortage(disks.explain(error))
    print(f"{status:<8}{title}{': ' if remark else ''}{remark}", flush=True)
    return status
