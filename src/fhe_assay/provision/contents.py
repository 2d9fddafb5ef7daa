"""Finds what the harness has put in the cache, whatever else shares that folder."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fhe_assay.provision import cache, toolchain
from fhe_assay.provision.backend import Backend
from fhe_assay.schema.sources import Dataset

_HASHED = r"(.+-)?[0-9a-f]{16}"
_ENTRY_NAMES = {
    "builds": _HASHED,
    "downloads": _HASHED,
    "incremental": r".+",
    "libraries": _HASHED,
    "packages": r"pkgs",
    "toolchains": _HASHED,
}
AREAS = tuple(_ENTRY_NAMES)


def entries(area: str) -> Iterator[Path]:
    """Each was made under a lock, whose file is still beside it."""
    for lock in sorted((cache.root() / area).glob("*.lock")):
        if re.fullmatch(_ENTRY_NAMES[area], lock.stem):
            yield lock.with_suffix("")


def belongings(entry: Path) -> list[Path]:
    """The entry and what goes with it, its lock file last."""
    index = [entry.with_name("index")] if entry.parent.name == "packages" else []
    beside = [entry.with_name(f"{entry.name}.{suffix}") for suffix in ("part", "lock")]
    return [path for path in (entry, *index, *beside) if os.path.lexists(path)]


def needed(backends: Iterable[Backend], datasets: Iterable[Dataset]) -> set[tuple[str, str]]:
    """The area and name of each entry that these use."""
    found = {("downloads", pin.sha256[:16]) for d in datasets for pin in d.files.values()}
    for backend in backends:
        found |= {("builds", backend.build_folder.name), ("incremental", backend.name)}
        if prefix := toolchain.location(backend.pins):
            found.add(("toolchains", prefix.name))
        for dependency in backend.manifest.dependencies:
            found.add(("libraries", backend.dependency_folder(dependency).name))
            if dependency.archive:
                found.add(("downloads", dependency.archive.sha256[:16]))
    return found


def size_bytes(paths: Iterable[Path], counted: set[int]) -> int:
    """`counted` gathers the inodes seen, because toolchains share their files."""
    total = 0
    for path in paths:
        inner = (f"{folder}/{name}" for folder, _, names in os.walk(path) for name in names)
        for name in (str(path), *inner):
            facts = os.lstat(name)
            if facts.st_ino not in counted:
                counted.add(facts.st_ino)
                total += facts.st_size
    return total
