"""Private scratch folders. They may hold secret keys, so one that outlives a kill is swept up."""

import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from fhe_assay.provision.aliases import plain

_PREFIX = "assay-scratch-"
_LOCK = ".in-use"


class Scratch:
    def __init__(self) -> None:
        parent = plain(Path(tempfile.gettempdir()))
        lock = None
        while lock is None:  # A sweep may take a folder before its lock is held.
            self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
            lock = _claim(self.path)
        self._lock = lock

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.close()


def sweep() -> None:
    """Remove this user's scratch folders whose process is gone."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if not folder.is_symlink() and folder.lstat().st_uid == os.getuid():
                    # A process that died while making or removing its folder left no lock file.
                    with (folder / _LOCK).open("a") as lock:
                        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        if _is_in(folder, lock):
                            shutil.rmtree(folder)


def _claim(folder: Path) -> IO[str] | None:
    try:
        lock = (folder / _LOCK).open("a")
    except FileNotFoundError:
        return None
    with suppress(OSError):  # Where locks do not work, sweeps cannot take it either.
        fcntl.flock(lock, fcntl.LOCK_EX)
    if _is_in(folder, lock):
        return lock
    lock.close()
    return None


def _is_in(folder: Path, lock: IO[str]) -> bool:
    """Whoever held the lock before may have removed it."""
    try:
        return os.path.samestat(os.fstat(lock.fileno()), (folder / _LOCK).stat())
    except FileNotFoundError:
        return False
