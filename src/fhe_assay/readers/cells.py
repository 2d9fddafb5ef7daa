"""What a cell means: a number under a decimal convention, or a missing value."""

import math
import re
from collections.abc import Iterable

Cell = str | float
"""Only a workbook has cells that are numbers already."""

_MISSING = frozenset(
    (
        "",
        "na",
        "n/a",
        "n.a.",
        "#n/a",
        "<na>",
        "nan",
        "null",
        "none",
        "\\n",
        ".",
        "-",
        "--",
        "–",
        "—",
    )
)
_TO_ASCII = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
_GROUPING = " \u00a0\u202f\u2009'’"


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    mark, group = re.escape(decimal), f"[{thousands}{_GROUPING}]"
    # The last form is the Indian one, 12,34,567.
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+{thousands}\d{{3}}"
    # `1.` is a number, but `1,` ends with a separator.
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:{fraction})?|{mark}\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_TO_PLAIN = {
    ".": str.maketrans("", "", "," + _GROUPING),
    ",": str.maketrans(",", ".", "." + _GROUPING),
}


def missing_markers(extra: Iterable[str | float]) -> frozenset[str]:
    return _MISSING | {as_text(marker).casefold() for marker in extra}


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def number(cell: Cell, decimal: str) -> float | None:
    """The finite number that the cell spells with this decimal mark, if any."""
    if isinstance(cell, str):
        if not cell.isascii():
            cell = cell.translate(_TO_ASCII)
        if not _GRAMMARS[decimal].fullmatch(cell):
            return None
        cell = float(cell.translate(_TO_PLAIN[decimal]))
    return cell if math.isfinite(cell) else None


def is_number(cell: Cell) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def needs_decimal_comma(cell: Cell) -> bool:
    return number(cell, ".") is None and number(cell, ",") is not None
