"""Where a top-level Python name comes from, found without importing it."""

import functools
import importlib.util
import sys
from pathlib import Path


@functools.cache
def locations(top: str) -> tuple[Path, ...]:
    """A package's folders or a module's file; none for the standard library or a missing one."""
    if top in sys.stdlib_module_names or top == "__main__":
        return ()
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):  # No name of a module, or one that was made in memory.
        return ()
    if spec is None:
        return ()
    places = spec.submodule_search_locations or [spec.origin or ""]
    return tuple(Path(place) for place in places if place)


@functools.cache
def release(top: str) -> str:
    """Such as `numpy-2.3.1`. Empty unless it came from a registry: only there does a version
    stand for the content."""
    found = []
    for place in locations(top):
        starts = (f"\n{place.name}/".encode(), f"\n{place.name},".encode())
        for info, files in _installed(place.parent).items():
            if any(start in files for start in starts) and not (info / "direct_url.json").exists():
                found.append(info.stem.lower())
    return " ".join(found)


@functools.cache
def _installed(site: Path) -> dict[Path, bytes]:
    """`importlib.metadata.packages_distributions` would take longer than all of planning."""
    records = sorted(site.glob("*.dist-info/RECORD"))
    return {record.parent: b"\n" + record.read_bytes() for record in records}
