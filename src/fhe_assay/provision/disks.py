"""Words the faults of disks and folders, each with its remedy."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

from fhe_assay.provision import cache

# A tool that ran out of room has often deleted its last draft by the time we look.
_NEARLY_FULL_BYTES = 64 << 20
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_UNWRITABLE = (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOTDIR, errno.EEXIST)


def explain(error: Exception) -> str:
    """The error's message, with a remedy where a disk or folder is the cause."""
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in _FULL:
        return f"{error}; {shortage() or 'the disk or your quota is full: free some space'}"
    if error.errno in _UNWRITABLE and isinstance(error.filename, str | Path):
        path, root = Path(error.filename).resolve(), cache.root().resolve()
        if path.is_relative_to(root) or root.is_relative_to(path):
            return (
                f"the cache {cache.root()} is read-only or cannot be made ({error}): "
                "set ASSAY_CACHE to a folder that you can write to"
            )
    return str(error)


def shortage(workdir: Path = Path()) -> str:
    """Which of the disks that a run writes to are full, if any."""
    remedies = {
        "the work folder": (workdir.absolute(), "give another --workdir"),
        "the cache": (cache.root(), "run `assay clean`, or move it with ASSAY_CACHE"),
        "scratch files": (_scratch_root(), "move them with TMPDIR"),
    }
    return "; ".join(
        f"the disk for {use} ({folder}) is full: free some space, or {remedy}"
        for use, (folder, remedy) in remedies.items()
        if is_writable(folder) and free_bytes(folder) < _NEARLY_FULL_BYTES
    )


def with_shortage(reason: str) -> str:
    """For another program's failure, whose cause we are not told."""
    full = shortage()
    return f"{reason}; {full}" if full and full not in reason else reason


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(_nearest_existing(folder)).free


def is_writable(folder: Path) -> bool:
    nearest = _nearest_existing(folder)
    return nearest.is_dir() and os.access(nearest, os.W_OK)


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))


def _scratch_root() -> Path:
    try:
        return Path(tempfile.gettempdir())
    except FileNotFoundError:  # Raised when no candidate has room for a test file.
        return Path(os.environ.get("TMPDIR", "/tmp"))
