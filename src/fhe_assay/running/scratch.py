"""Private scratch folders. They may hold secret keys, so one that outlives a kill is swept up."""

import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from fhe_assay.provision.aliases import plain

_PREFIX = "assay-scratch-"
_LOCK = ".in-use"


class Scratch:
    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=plain(Path(tempfile.gettempdir()))))
        # Locked before it gets its name, so that no sweep finds it unlocked.
        draft = self.path / f"{_LOCK}.part"
        self._lock = draft.open("w")
        with suppress(OSError):  # Where locks do not work, sweeps cannot take it either.
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        draft.replace(self.path / _LOCK)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.close()


def sweep() -> None:
    """Remove this user's scratch folders whose process is gone."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if folder.lstat().st_uid == os.getuid():
                    with (folder / _LOCK).open("r+") as lock:
                        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        shutil.rmtree(folder)
