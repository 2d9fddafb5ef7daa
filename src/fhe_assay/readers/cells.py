"""What a cell means: a number under a decimal convention, or a missing value."""

import math
import re

from fhe_assay.schema.data import Layout

Row = tuple[int, list[str]]
"""The number that an editor shows for it, and its cells without surrounding spaces."""

HEAD = 200
"""The separator and the header are looked for in this many rows."""

COMMENT = re.compile(r"#(?!N/A|DIV/0|VALUE|REF|NAME|NUM|NULL)", re.IGNORECASE)

_MISSING = r"|na|n/a|n.a.|#n/a|<na>|nan|null|none|\n|.|-|--|–|—"
_TO_ASCII = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
_GROUPING = " \u00a0\u202f\u2009'’"
_MARKS = {".": ",", ",": "."}


class Stored(str):
    """A cell that a workbook holds as a number, so that no decimal convention applies."""


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    mark, group = re.escape(decimal), f"[{thousands}{_GROUPING}]"
    # The last form is the Indian one, 12,34,567.
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+[{thousands}]\d{{3}}"
    # `1.` is a number, but `1,` ends with a separator.
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:{fraction})?|{mark}\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_GRAMMARS = {mark: _grammar(mark, other) for mark, other in _MARKS.items()}
_TO_PLAIN = {mark: str.maketrans(mark, ".", other + _GROUPING) for mark, other in _MARKS.items()}


def missing_markers(layout: Layout) -> set[str]:
    extra = (m.casefold() if isinstance(m, str) else f"{m:.15g}" for m in layout.missing)
    return {*_MISSING.split("|"), *extra}


def number(cell: str, decimal: str) -> float | None:
    """The finite number that the cell spells with this decimal mark, if any."""
    decimal = "." if isinstance(cell, Stored) else decimal
    cell = cell if cell.isascii() else cell.translate(_TO_ASCII)
    if not _GRAMMARS[decimal].fullmatch(cell):
        return None
    return value if math.isfinite(value := float(cell.translate(_TO_PLAIN[decimal]))) else None


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def quoted(cell: str, layout: Layout) -> str:
    """For a message, which may reach a record or a log."""
    return "the cell" if layout.private else f"'{cell:.60}'"
