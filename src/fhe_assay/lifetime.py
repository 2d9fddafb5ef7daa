"""Ties processes and the work folder's lock to the life of a run."""

import ctypes
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from fhe_assay.errors import InputError

_PR_SET_PDEATHSIG = 1
_held: dict[Path, object] = {}


def die_with_parent(parent: int | None = None) -> None:
    """Be sent SIGTERM when the parent dies, and unwind on it, so that scratch folders go."""
    signal.signal(signal.SIGTERM, _unwind)
    _signal_on_death(signal.SIGTERM, parent)


def kill_with_parent(parent: int) -> None:
    """For a child, before it execs: Snakemake would take SIGTERM as leave to finish its jobs."""
    _signal_on_death(signal.SIGKILL, parent)


def fork(work: Callable[[], None]) -> int:
    """Return the child's id. Whatever happens, the child never returns into its parent's code."""
    sys.stdout.flush()
    if child := os.fork():
        return child
    status = 1
    try:
        work()
        sys.stdout.flush()
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)


def _unwind(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A second one must not cut the clearing up short.
    sys.exit(128 + number)


def _signal_on_death(number: int, parent: int | None) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, number, 0, 0, 0)
    if parent and not _descends_from(parent):  # It died while we were starting.
        os.kill(os.getpid(), number)


def _descends_from(ancestor: int) -> bool:
    if os.getppid() == ancestor:
        return True
    import psutil  # A profile's wrapper may stand in between.

    return any(process.pid == ancestor for process in psutil.Process().parents())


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
