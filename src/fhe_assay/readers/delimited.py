"""Splits text into rows of cells, finding the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from fhe_assay.readers.cells import Cell, is_number, missing_markers
from fhe_assay.readers.content import refusal
from fhe_assay.readers.text import split_lines
from fhe_assay.schema.data import Layout

Row = tuple[int, list[Cell]]
"""The number that an editor shows for it, and its cells without surrounding spaces."""

HEAD_ROWS = 200
"""The separator and the header are looked for in this many rows."""

# In order of preference: a comma may also be a decimal mark, and a space part of a cell.
_SEPARATORS = ("\t", ";", "|", ",")
_NAMED = {"tab": "\t", "space": " ", "none": ""}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_COMMENT = re.compile(r"#(?!N/A|DIV/0|VALUE|REF|NAME|NUM|NULL)", re.IGNORECASE)


def split_rows(path: Path, text: str, layout: Layout) -> tuple[str, Iterator[Row]]:
    """The separator (empty for one value a line), and the rows that hold anything."""
    hint = _EXCEL_HINT.match(text)
    if hint:
        text = text[hint.end() - 1 :]
    if layout.separator:
        separator = _NAMED.get(layout.separator, layout.separator)
    else:
        separator = hint[1] if hint else _find_separator(path, text, layout)
    return separator, _rows(path, split_lines(text), separator)


def is_comment(cells: list[Cell]) -> bool:
    return isinstance(cells[0], str) and cells[0][:1] == "#" and bool(_COMMENT.match(cells[0]))


def _rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    # Text holds no control characters, so this one splits nothing.
    reader = csv.reader(lines, delimiter=separator or "\x01", skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and _swallowed_rows(cells, separator):
                raise refusal(path, f"row {start}: a quotation mark is not closed")
            stripped: list[Cell] = [cell.strip() for cell in cells]
            if any(stripped):
                yield start, stripped
            start = reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, f"row {start}: {error}; is a quotation mark not closed?") from None


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell runs over lines that are themselves as wide as its row."""
    later = [line for cell in cells for line in cell.split("\n")[1:] if line]
    return bool(later) and all(line.count(separator) >= len(cells) - 1 for line in later)


def _find_separator(path: Path, text: str, layout: Layout) -> str:
    lines = islice(split_lines(text), max((layout.header_row or 1) - 1, 0), layout.last_row)
    filled = (line for line in lines if line.strip() and not _COMMENT.match(line))
    head = [line.strip(" \n") for line in islice(filled, HEAD_ROWS)]
    if _is_one_column(path, head, layout):
        return ""
    shares = {separator: _share_split(head, separator) for separator in _SEPARATORS}
    most = max(shares.values())
    if most > 0.5:
        return next(s for s in _SEPARATORS if shares[s] > max(0.5, 0.8 * most) or shares[s] == most)
    if _share_split(head, " ") > 0.5 and any(map(is_number, head[-1].split()[1:])):
        return " "
    return next(s for s in _SEPARATORS if shares[s] == most) if most > 0.2 else ""


def _is_one_column(path: Path, head: list[str], layout: Layout) -> bool:
    """Whether the lines are single numbers, although `1,5` and `1 500` could be two."""
    missing = missing_markers(layout.missing)
    first = next((i for i, line in enumerate(head) if is_number(line)), None)
    if first is None:
        return False
    body = [line for line in head[first:] if line.casefold() not in missing]
    if sum(map(is_number, body)) < 0.9 * len(body):
        return False
    mark = next((mark for mark in ", " if all(mark in line for line in body)), None)
    if mark is None or layout.decimal == mark:
        return True
    if first:
        return mark not in re.sub(r'"[^"]*"', "", head[first - 1])
    if layout.column is None:
        raise refusal(
            path,
            f"its first row, '{head[0]}', may be one number or several; "
            "set `separator: none` for one, or `column` to a position",
        )
    return False


def _share_split(head: list[str], separator: str) -> float:
    """The share of rows that the separator splits into the same number of cells."""
    try:
        rows = list(csv.reader(head, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0
