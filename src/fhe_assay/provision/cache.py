"""The per-user cache: entries made once under a lock, and the lock that keeps timing alone."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

_COMPLETE = ".complete"


def root() -> Path:
    if chosen := os.environ.get("ASSAY_CACHE"):
        return Path(chosen).expanduser().absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fhe-assay"


def area(name: str) -> Path:
    # Resolved, because compilers and conda packages remember the paths they were given.
    return (root() / name).resolve()


def is_complete(entry: Path) -> bool:
    return (entry / _COMPLETE).is_file()


def entry_lock(entry: Path) -> FileLock:
    entry.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(entry.with_name(f"{entry.name}.lock"))


def ensure(entry: Path, fill: Callable[[Path], None]) -> Path:
    """Return `entry`, first calling `fill` on an empty folder unless that has once succeeded."""
    if is_complete(entry):
        return entry
    with entry_lock(entry):
        if not is_complete(entry):
            shutil.rmtree(entry, ignore_errors=True)
            entry.mkdir()
            fill(entry)
            (entry / _COMPLETE).touch()
    return entry


@contextmanager
def machine_lock(*, alone: bool) -> Iterator[None]:
    """Timed jobs hold this alone and other jobs share it, across all runs that use the cache."""
    root().mkdir(parents=True, exist_ok=True)
    with (root() / "machine.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
