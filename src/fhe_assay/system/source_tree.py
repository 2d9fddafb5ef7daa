"""Lists a folder of sources."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# What tools, or a run started there, leave in a folder of sources.
NOT_SOURCES = {"__pycache__", "build", "figures", "results", "target", "venv"}
_LEFTOVERS = {"__pycache__", ".git", ".hg", ".snakemake"}
_MADE_BY_TOOLS = {"CACHEDIR.TAG", "CMakeCache.txt", "conda-meta", "pyvenv.cfg"}


def source_tree(root: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The files in a folder, through links, without what tools and runs leave there."""
    if root.is_file():
        yield root
    elif root.is_dir() and (place := root.resolve()) not in above:
        with suppress(PermissionError):
            names = sorted(path.name for path in root.iterdir())
            if above and not _MADE_BY_TOOLS.isdisjoint(names):
                return
            for name in names:
                # Deeper down, `build` or `target` may well hold sources.
                output = not above and name in NOT_SOURCES and (root / name).is_dir()
                if not output and name not in _LEFTOVERS:
                    yield from source_tree(root / name, (*above, place))
