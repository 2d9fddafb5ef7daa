"""Running a user's Python: its own modules stay its own, and its faults name its lines."""

import sys
import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from fhe_assay.circuits.errors import ProgramError

_OURS = {Path(sysconfig.get_path("stdlib")).resolve(), Path(__file__).resolve().parents[1]}


def _is_installed(path: Path) -> bool:
    return any(
        folder in _OURS or folder.name in ("site-packages", "dist-packages")
        for folder in (*path.parents, *path.resolve().parents)
    )


class _UncachedLoader(SourceFileLoader):
    """Cached bytecode misses an edit that keeps a file's size and the second of its date."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class OwnModules:
    """The modules that one program imports and that are not installed.

    They are read afresh for that program, and are in `sys.modules` only while it runs.
    """

    def __init__(self, folder: Path) -> None:
        self._path = [*sys.path, str(folder)]
        self._names: set[str] = set()
        self._modules: dict[str, ModuleType] = {}
        PathFinder.invalidate_caches()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec is None:
            return None
        place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
        if not _is_installed(Path(place)):
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _UncachedLoader(name, spec.loader.path)
                self._names.add(name)
            elif spec.origin is None:
                self._names.add(name)
        return spec

    @contextmanager
    def visible(self) -> Iterator[None]:
        outer_path, sys.path = sys.path, self._path
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.modules.update(self._modules)
        try:
            # What a program prints is no part of our output.
            with redirect_stdout(sys.stderr):
                yield
        finally:
            self._modules = {name: sys.modules.pop(name) for name in self._names & set(sys.modules)}
            sys.meta_path.remove(self)
            self._path, sys.path = sys.path, outer_path


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Turn whatever a program raises into a ProgramError that names the program's line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        name = Path(file).name
        if isinstance(error, ProgramError) and str(error).startswith(name):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == file]
        place = name + "".join(lines[-1:])
        if isinstance(error, ProgramError):
            error.args = (f"{place}: {error}",)
            raise
        raise ProgramError(f"{place}: {type(error).__name__}: {error}") from error
