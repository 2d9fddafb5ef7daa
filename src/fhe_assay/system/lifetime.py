"""The harness's own processes: forking them, ending them with a run, and keeping them cheap."""

import atexit
import ctypes
import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable

_PR_SET_PDEATHSIG = 1
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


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


def collect_seldom() -> None:
    """Imports and traced circuits make many objects and few cycles, so searching is wasted."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Spares the last search, of all that is still alive at exit.
    atexit.register(gc.freeze)
