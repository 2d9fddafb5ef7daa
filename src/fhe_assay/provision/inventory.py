"""A cache entry's completion marker, which lists its files so that later damage shows."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from fhe_assay.system.files import file_digest, write_atomically

MARKER = ".complete"
_FORMAT = 1


def write(entry: Path, *, by_content: bool) -> None:
    """Without `by_content` only sizes are kept: a toolchain is too large to hash on each run."""
    files = {
        str(path.relative_to(entry)): file_digest(path) if by_content else path.stat().st_size
        for path in _files(entry)
    }
    write_atomically(entry / MARKER, json.dumps({"format": _FORMAT, "files": files}))


def damage(entry: Path) -> str:
    """What is wrong with a complete entry, if anything. Added files do not count."""
    try:
        listing = (entry / MARKER).read_bytes()
        files: dict[str, str | int] = json.loads(listing)["files"] if listing else {}
    except (OSError, ValueError, KeyError, TypeError):
        return "its list of files is unreadable"
    for name, expected in files.items():
        path = f"{entry}/{name}"
        try:
            found = file_digest(Path(path)) if isinstance(expected, str) else os.lstat(path).st_size
        except OSError:
            return f"{name} is missing"
        if found != expected:
            return f"{name} has changed"
    return ""


def _files(folder: Path) -> Iterator[Path]:
    """Hidden files and bytecode are the tools' own notes, which they rewrite at will."""
    for item in os.scandir(folder):
        if item.name.startswith(".") or item.name == "__pycache__":
            continue
        if item.is_dir(follow_symlinks=False):
            yield from _files(Path(item))
        elif item.is_file(follow_symlinks=False):
            yield Path(item)
