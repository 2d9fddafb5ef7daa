"""Makes a work folder ready for a run: held by no other, and dated by this machine's clock."""

import os
import time
from pathlib import Path

from fhe_assay.records.paths import RunPaths
from fhe_assay.system.errors import InputError

_held: dict[Path, object] = {}


def lock_work_folder(workdir: Path) -> None:
    """Hold it until this process ends; the kernel releases it after any death."""
    from filelock import FileLock, Timeout

    results = (workdir / "results").resolve()
    if results in _held:
        return
    lock = FileLock(results / ".lock", thread_local=False)
    try:
        results.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"another run is using the work folder {workdir.absolute()}: "
            "wait for it, or give another --workdir"
        ) from None
    except OSError as error:
        raise InputError(
            f"the work folder {workdir.absolute()} cannot be written ({error.strerror}): "
            "give another --workdir"
        ) from None
    _held[results] = lock


def lock_before_planning(workdir: Path) -> None:
    """A plan is only good while nobody else adds records. Bad input still creates no folder."""
    if (workdir / "results" / ".lock").exists():
        lock_work_folder(workdir)


def undo_future_dates(paths: RunPaths) -> None:
    """Files from a machine with another clock would stop Snakemake, or hide work from it."""
    now = time.time()
    for top in (paths.results, paths.figures):
        for folder, _, names in os.walk(top):
            for path in (Path(folder, name) for name in names):
                if path.lstat().st_mtime > now:
                    os.utime(path, (now - 2, now - 2), follow_symlinks=False)
