"""Finds the source files behind a module by reading its imports, without running it."""

import ast
import functools
import pkgutil
from collections.abc import Iterator
from importlib.machinery import all_suffixes
from pathlib import Path

from fhe_assay.system import python_code, releases
from fhe_assay.workload.catalog import Module

# Of the harness behind these, a workload's identity has only what `sources.py` picks out.
_BOUNDARY = ("fhe_assay.api.", "fhe_assay.system.errors.", "fhe_assay.schema.")


@functools.cache
def source_files(module: Module) -> dict[str, Path]:
    """The module, and all that importing it runs but for other people's releases."""
    found: dict[str, Path] = {}
    waiting = [module.name]
    while waiting:
        name = waiting.pop()
        if name not in found and (path := find(name, top_of(module))):
            found[name] = path
            waiting += parents(name)
            waiting += _imported(name, path)
    return dict(sorted(found.items()))


def defines(module: Module, function: str) -> bool:
    """Whether the module binds this name at its top level."""
    for node in parse(module.path).body:
        inner = () if isinstance(node, ast.FunctionDef | ast.ClassDef) else ast.walk(node)
        for part in (node, *inner):
            if function in (getattr(part, key, None) for key in ("asname", "name", "id")):
                return True
    return False


def top_of(module: Module) -> str:
    return module.name.partition(".")[0]


def parents(name: str) -> list[str]:
    """The packages that run before it, outermost first."""
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts))]


def children(name: str, home: str) -> list[str]:
    path = find(name, home)
    folders = [str(path.parent)] if path and path.name == "__init__.py" else []
    return [f"{name}.{each.name}" for each in pkgutil.iter_modules(folders)]


@functools.cache
def find(name: str, home: str) -> Path | None:
    """The file of a module that counts by its source, for a study in the package `home`."""
    top, *inner = name.split(".")
    if name == "fhe_assay" or f"{name}.".startswith(_BOUNDARY):
        return None
    if top not in ("fhe_assay", home) and releases.release(top) not in ("", releases.release(home)):
        return None
    for place in releases.locations(top):
        stem = place.joinpath(*inner)
        if not inner and stem.is_file():
            return stem
        if stem.parent.is_dir():
            for path in (stem / "__init__.py", *(Path(f"{stem}{s}") for s in all_suffixes())):
                if path.is_file():
                    return path
    return None


@functools.cache
def parse(path: Path) -> ast.Module:
    """A compiled module has no statements."""
    return ast.parse(path.read_bytes() if path.suffix == ".py" else "", path)


def origin(node: ast.ImportFrom, name: str, path: Path) -> str:
    """The full name after `from`, in the module `name`."""
    package = name.split(".") if path.name == "__init__.py" else name.split(".")[:-1]
    base = package[: len(package) - node.level + 1] if node.level else []
    return ".".join(filter(None, (*base, node.module)))


@functools.cache
def _imported(name: str, path: Path) -> list[str]:
    def named() -> Iterator[str]:
        for node in python_code.imports(parse(path)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif source := origin(node, name, path):
                yield from (source, *(f"{source}.{alias.name}" for alias in node.names))

    return list(named())
