"""The per-user cache: entries made once under a lock, and checked before they are used."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from fhe_assay.provision import inventory
from fhe_assay.provision.aliases import plain
from fhe_assay.system.errors import ProvisionError

repairs: list[str] = []
"""The warnings that `report_repair` has given, for a job to hand on."""


def report_repair(what: str) -> None:
    repairs.append(f"warning: {what}")
    print(repairs[-1], file=sys.stderr, flush=True)


def root() -> Path:
    if chosen := os.environ.get("ASSAY_CACHE"):
        return Path(chosen).expanduser().absolute()
    # By XDG's specification, a path that is not absolute is ignored.
    caches = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (caches if caches.is_absolute() else Path.home() / ".cache") / "fhe-assay"


def prebuilt() -> Path | None:
    """A second cache that is only read, such as the one in the container image."""
    chosen = os.environ.get("ASSAY_PREBUILT")
    return Path(chosen).expanduser().absolute() if chosen else None


def area(name: str) -> Path:
    return _stable(root() / name)


def entry(area_name: str, name: str) -> Path:
    """Where an entry is, or is to be made."""
    if (shared := prebuilt()) and is_complete(shared / area_name / name):
        return _stable(shared / area_name) / name
    return area(area_name) / name


def is_complete(entry: Path) -> bool:
    return (entry / inventory.MARKER).is_file()


def entry_lock(entry: Path) -> FileLock:
    entry.parent.resolve().mkdir(parents=True, exist_ok=True)
    return FileLock(entry.with_name(f"{entry.name}.lock"))


def ensure(entry: Path, fill: Callable[[Path], None], *, by_content: bool = True) -> Path:
    """Return `entry`, first calling `fill` on an empty folder unless it is complete and sound."""
    damage = inventory.damage(entry) if is_complete(entry) else None
    if damage == "":
        return entry
    shared = prebuilt()
    if damage and shared and entry.resolve().is_relative_to(shared.resolve()):
        raise ProvisionError(
            f"the prebuilt entry {entry} is damaged ({damage}): "
            "make it again, or unset ASSAY_PREBUILT"
        )
    with entry_lock(entry):
        if is_complete(entry):
            if not (damage := inventory.damage(entry)):
                return entry
            report_repair(f"the cache entry {entry.name} is damaged ({damage}), and is made again")
        remove(entry)
        entry.mkdir()
        try:
            fill(entry)
            inventory.write(entry, by_content=by_content)
        except BaseException:
            with suppress(OSError):
                remove(entry)
            raise
    return entry


@contextmanager
def amending(entry: Path) -> Iterator[None]:
    """For work that may change a complete entry's files, such as building its unit tests."""
    with entry_lock(entry):
        try:
            yield
        finally:
            inventory.write(entry, by_content=True)


def remove(path: Path) -> None:
    """The marker goes first, so that an interrupted removal leaves nothing that looks usable."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    (path / inventory.MARKER).unlink(missing_ok=True)
    for folder, _, _ in os.walk(path):  # Go makes its module folders read-only.
        if not os.access(folder, os.W_OK):
            Path(folder).chmod(stat.S_IRWXU)
    shutil.rmtree(path)


def _stable(folder: Path) -> Path:
    # Compilers and conda packages remember the paths they were given.
    return plain(folder.resolve())
