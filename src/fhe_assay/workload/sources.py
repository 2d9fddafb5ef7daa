"""Finds the source files behind a module by reading its imports, without running it."""

import ast
import functools
from collections.abc import Iterator
from pathlib import Path

from fhe_assay.system.files import file_digest, value_digest
from fhe_assay.workload.catalog import Module

# The harness behind its API is not part of a workload: an edit to it re-measures nothing.
_BOUNDARY = ("fhe_assay.api", "fhe_assay.system.errors", "fhe_assay.schema")


@functools.cache
def source_files(module: Module) -> dict[str, Path]:
    """The module and all it imports, at any depth, from its own package or from the harness."""
    top = module.name.partition(".")[0]
    depth = module.name.count(".")
    roots = {"fhe_assay": Path(__file__).parents[2], top: module.path.parents[depth]}
    found: dict[str, Path] = {}
    waiting = [module.name]
    while waiting:
        name = waiting.pop()
        root = roots.get(name.partition(".")[0])
        if root is None or name in found or name == "fhe_assay" or name.startswith(_BOUNDARY):
            continue
        stem = root.joinpath(*name.split("."))
        for path in (stem.with_suffix(".py"), stem / "__init__.py"):
            if path.is_file():
                found[name] = path
                waiting += _imported(name, path)
    return dict(sorted(found.items()))


@functools.cache
def source_digest(module: Module) -> str:
    return value_digest({name: file_digest(path) for name, path in source_files(module).items()})


def defines(module: Module, function: str) -> bool:
    """Whether the module binds this name at its top level."""
    for node in _parse(module.path).body:
        inner = () if isinstance(node, ast.FunctionDef | ast.ClassDef) else ast.walk(node)
        for part in (node, *inner):
            if function in (getattr(part, key, None) for key in ("asname", "name", "id")):
                return True
    return False


@functools.cache
def _parse(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes(), path)


@functools.cache
def _imported(name: str, path: Path) -> list[str]:
    package = name.split(".") if path.name == "__init__.py" else name.split(".")[:-1]
    found: list[str] = []
    for node in _statements(_parse(path)):
        if isinstance(node, ast.Import):
            found += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            origin = ".".join(filter(None, (*base, node.module)))
            found += (origin, *(f"{origin}.{alias.name}" for alias in node.names))
    return found


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
