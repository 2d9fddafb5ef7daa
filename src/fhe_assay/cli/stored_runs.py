"""Finds the stored run that a command is asked about."""

import sys
from pathlib import Path

from fhe_assay.analysis.run import Run, load_run
from fhe_assay.planning.recall import recall_studies
from fhe_assay.records.paths import REFERENCE, FoundPaths, runs_in
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped


def named(name: str, workdir: Path) -> Run:
    """In the work folder, else by its path, else the run of that name that ships with us."""
    places = (workdir / "results" / name, Path(name), shipped("results") / name)
    for place in (each.resolve() for each in places[: 3 if name == REFERENCE else 2]):
        if (place / "manifest.json").is_file():
            return load_run(FoundPaths(place.name, place))
    known = {*runs_in(workdir), REFERENCE}
    raise InputError(f"{workdir.absolute() / 'results'}: {unknown('run', name, known)}")


def about(study: str | None, name: str | None, workdir: Path) -> Run:
    """The named run, else the latest here with the study, else the shipped one. Says which."""
    here = [] if name else _latest_first(workdir)
    holding = [run for run in here if study is None or study in run.manifest.studies]
    run = holding[0] if holding else named(name or REFERENCE, workdir)
    if study is not None and study not in run.manifest.studies:
        known = {each for other in (run, *here) for each in other.manifest.studies}
        where = f"the run '{name}'" if name else "the runs here and the reference run"
        raise InputError(f"in {where}: {unknown('study', study, known)}")
    recall_studies(run.paths, run.manifest)
    lacking = f"No run here holds {study}. " if here else "There is no run here. "
    origin = "the shipped reference run" if is_shipped(run) else f"the run '{run.paths.run}'"
    print(
        f"{'' if name or holding else lacking}This is {origin}, at scale {run.manifest.scale}.",
        file=sys.stderr,
    )
    return run


def is_shipped(run: Run) -> bool:
    return run.paths.results == shipped(f"results/{REFERENCE}").resolve()


def _latest_first(workdir: Path) -> list[Run]:
    def last_used(run: Run) -> float:
        return (run.paths.plan if run.paths.plan.exists() else run.paths.manifest).stat().st_mtime

    runs = (named(name, workdir) for name in runs_in(workdir))
    return sorted((run for run in runs if not is_shipped(run)), key=last_used, reverse=True)
