"""What Python source says, without its comments, docstrings and layout."""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import Any

Rewrites = Mapping[type[ast.AST], Callable[[Any], object]]
"""By type of node: what to write in its place."""

_SILENT_FIELDS = {"ctx", "kind", "type_comment", "type_ignores"}
_DOCSTRING_READERS = ("id=__doc__", "attr=__doc__", "'__doc__'", "id=getdoc", "attr=getdoc")


def tokens(tree: ast.AST, rewrites: Rewrites | None = None) -> tuple[list[str], list[str]]:
    """The tree as words, and its docstrings. An identifier is `field=name`, a string is quoted.

    Unlike `ast.dump`, this is the same under every Python: empty fields, which versions add, are
    left out, and the pieces of an f-string, which they cut differently, are joined.
    """
    words: list[str] = []
    docstrings: list[str] = []
    special: Rewrites = {ast.JoinedStr: _pieces, **(rewrites or {})}

    def write(value: object, field: str = "") -> None:
        if isinstance(value, ast.AST):
            if rewrite := special.get(type(value)):
                value = rewrite(value)
            if isinstance(value, ast.Constant):
                words.append(hex(value.value) if type(value.value) is int else ascii(value.value))
            elif isinstance(value, ast.Name):
                words.append(f"id={value.id}")
            elif isinstance(value, ast.Expr) and is_text(value.value):
                docstrings.append(ast.literal_eval(value.value))
            elif isinstance(value, ast.AST):
                write_fields(value)
            else:
                write(value)
        elif isinstance(value, list):
            for each in value:
                write(each, field)
        else:
            words.append(f"{field}={value}")

    def write_fields(node: ast.AST) -> None:
        words.append(f"({type(node).__name__}")
        for field in node._fields:
            inner = getattr(node, field, None)
            if inner is not None and inner != [] and field not in _SILENT_FIELDS:
                words.append(f"{field}:")
                write(inner, field)
        words.append(")")

    write(tree)
    return words, docstrings


def reads_docstrings(words: set[str]) -> bool:
    return not words.isdisjoint(_DOCSTRING_READERS)


def is_text(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def imports(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """In the order written, those inside functions included."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif not isinstance(child, ast.expr):
            yield from imports(child)


def _pieces(node: ast.JoinedStr) -> ast.JoinedStr:
    pieces: list[ast.expr] = []
    text = ""
    for piece in node.values:
        if isinstance(piece, ast.Constant):
            text += str(piece.value)
        else:
            pieces += (ast.Constant(text), piece)
            text = ""
    return ast.JoinedStr([*pieces, ast.Constant(text)])
