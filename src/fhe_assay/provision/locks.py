"""Locks that all runs on one cache share. The kernel releases them after any death."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fhe_assay.provision import cache
from fhe_assay.provision.aliases import private_folder
from fhe_assay.system.errors import InputError
from fhe_assay.system.files import value_digest

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


@contextmanager
def machine_lock(*, alone: bool) -> Iterator[None]:
    """Timed jobs hold this alone and other jobs share it. Each node of a cluster has its own."""
    machine = _BOOT_ID.read_text() if _BOOT_ID.exists() else ""
    folder = os.environ.get("ASSAY_TIMING_LOCK_DIR")
    with _opened(f"machine-{value_digest(machine)}.lock", folder) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield


@contextmanager
def cache_in_use() -> Iterator[None]:
    """Keeps `assay clean` away."""
    with _opened("in-use.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield


@contextmanager
def cache_unused() -> Iterator[None]:
    with _opened("in-use.lock") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"a run is using the cache {cache.root()}: wait for it") from None
        yield


@contextmanager
def _opened(name: str, folder: str | None = None) -> Iterator[int]:
    descriptor = _open(Path(folder or cache.root() / "locks", name))
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _open(path: Path) -> int:
    """A cache that cannot be written still serves what it holds."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    with suppress(OSError):
        return os.open(path, os.O_RDONLY)
    stand_in = private_folder() / f"{value_digest(str(path.resolve()))}.lock"
    return os.open(stand_in, os.O_RDWR | os.O_CREAT, 0o600)
