"""Hashes a user's own installation of a library, reading only the files that have changed."""

import json
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fhe_assay.provision import cache
from fhe_assay.system.files import file_digest, value_digest, write_atomically

# What merely using the library, or running a study beside it, leaves there.
_LEFTOVERS = {".git", ".snakemake", "__pycache__", "figures", "results"}
# File times are coarse: a file this fresh could change again and keep them.
_SETTLED_SECONDS = 2


def digest(root: Path) -> str:
    """Of the names and contents of a file or folder, wherever it lies."""
    memo = cache.area("incremental") / f"digests-{value_digest(str(root))}"
    known: dict[str, str] = {}
    with suppress(OSError, ValueError):
        known = json.loads(memo.read_bytes())
    settled_before = time.time() - _SETTLED_SECONDS
    contents, settled = [], {}
    for path, facts in _files(root, {cache.root().resolve()}):
        # Unlike the time of modification, that of change cannot be set back by `cp -p` or `tar`.
        state = f"{facts.st_ino} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns} {path}"
        with suppress(OSError):  # What cannot be read cannot be linked either.
            content = known.get(state) or file_digest(path)
            contents.append((str(path.relative_to(root)), content))
            if facts.st_ctime < settled_before:
                settled[state] = content
    if settled != known:
        with suppress(OSError), cache.entry_lock(memo):  # The cache may be read-only.
            write_atomically(memo, json.dumps(settled))
    return value_digest(contents)


def _files(path: Path, seen: set[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    """Links are followed, as a linker would; `seen` holds the folders not to enter."""
    with suppress(OSError):
        facts = path.stat()
        if stat.S_ISREG(facts.st_mode):
            yield path, facts
        elif stat.S_ISDIR(facts.st_mode) and (place := path.resolve()) not in seen:
            seen.add(place)
            for inner in sorted(path.iterdir()):
                if inner.name not in _LEFTOVERS:
                    yield from _files(inner, seen)
