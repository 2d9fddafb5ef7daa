"""Finds the function behind a job's words, importing only what that stage needs."""

import importlib
import json
import os
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from fhe_assay.records.paths import RunPaths

_MODULES = {
    "preparing": ("plan", "fetch", "toolchain", "build"),
    "measuring": ("case",),
    "reporting": ("summary", "claims", "table", "figure", "report", "verdict"),
}
_STUDY_FOLDERS = "ASSAY_PLANNED_STUDIES"


def hand_on(study_folders: Iterable[str]) -> None:
    """Tell the jobs that this process starts where the plan's studies are."""
    os.environ[_STUDY_FOLDERS] = json.dumps(list(study_folders))


def run(workdir: str, stage: str, name: str, *names: str) -> int:
    """Return the exit status. A stage may return why it fails."""
    try:
        problem = getattr(_module(stage), stage)(RunPaths(name, Path(workdir)), *names)
    except Exception:
        problem = traceback.format_exc()
    with suppress(OSError):  # The log's disk may be full.
        sys.stdout.flush()
        if problem:
            print(problem, file=sys.stderr, flush=True)
    return 1 if problem else 0


def warm_up(workdir: str, stage: str, name: str, *names: str) -> None:
    """Do in the fork server what every job of this stage would otherwise do again."""
    if prepare := getattr(_module(stage), f"warm_up_{stage}", None):
        prepare(RunPaths(name, Path(workdir)), *names)


def _module(stage: str) -> ModuleType:
    # NumPy's idle workers spin, which would disturb the backend that is being timed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if folders := json.loads(os.environ.get(_STUDY_FOLDERS, "[]")):
        from fhe_assay.workload import catalog

        unknown = [each for each in folders if each not in catalog.added_folders().values()]
        catalog.add_folders(map(Path, unknown))
    (module,) = (module for module, stages in _MODULES.items() if stage in stages)
    return importlib.import_module(f"{__package__}.{module}")
