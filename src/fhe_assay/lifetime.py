"""Ties processes and the work folder's lock to the life of a run."""

import ctypes
import signal
import sys
from pathlib import Path

from fhe_assay.errors import InputError

_PR_SET_PDEATHSIG = 1
_held: list[object] = []


def die_with_parent() -> None:
    """Be sent SIGTERM when the parent dies, and unwind on it, so that scratch folders go."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)


def kill_with_parent() -> None:
    """For a child, before it execs: Snakemake would take SIGTERM as leave to finish its jobs."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def lock_work_folder(workdir: Path) -> None:
    """Hold it until this process ends; the kernel releases it after any death."""
    from filelock import FileLock, Timeout

    (workdir / "results").mkdir(parents=True, exist_ok=True)
    lock = FileLock(workdir / "results" / ".lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"another run is using the work folder {workdir.absolute()}: "
            "wait for it, or give another --workdir"
        ) from None
    _held.append(lock)
