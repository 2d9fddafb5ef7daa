"""Chosen columns of a table, from delimited text or a workbook."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, takewhile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fhe_assay.errors import InputError
from fhe_assay.readers.cells import Cell, as_text, missing_markers, needs_decimal_comma, number
from fhe_assay.readers.content import check_count, read_bytes, refusal
from fhe_assay.readers.delimited import HEAD_ROWS, Row, is_comment, split_rows
from fhe_assay.readers.header import Header, Key, find_header, has_column
from fhe_assay.readers.sheets import is_workbook, read_sheets
from fhe_assay.readers.text import decode
from fhe_assay.schema.data import Layout

_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    path: Path
    layout: Layout
    rows: Sequence[int]
    """The file's number for each row."""
    cells: dict[Key, list[Cell]]
    """A missing cell is empty, however the file marks it."""
    incomplete: int
    """Rows left out by `complete_rows`."""
    point_may_group: bool
    """Whether the file looks as if it came from a country that writes a thousand as 1.000."""

    def text(self, key: Key) -> list[str]:
        return [as_text(cell) for cell in self.cells[key]]

    def numbers(self, key: Key) -> NDArray[np.float64]:
        """One for each row; NaN where the cell is missing."""
        cells = self.cells[key]
        decimal = self.layout.decimal or self._decimal_mark(cells)
        values = np.full(len(cells), math.nan)
        for index, cell in enumerate(cells):
            if (value := number(cell, decimal)) is not None:
                values[index] = value
            elif cell != "":
                raise self._not_a_number(index, cell, decimal)
        values[np.isin(values, self.layout.missing_numbers)] = math.nan
        return values

    def _decimal_mark(self, cells: list[Cell]) -> str:
        """The first cell that reads only one way decides for its column."""
        doubtful = None
        for index, cell in enumerate(cells):
            if isinstance(cell, str) and ("," in cell or "." in cell):
                point, comma = number(cell, "."), number(cell, ",")
                if (point is None) != (comma is None):
                    return "," if point is None else "."
                if point != comma and not doubtful and ("," in cell or self.point_may_group):
                    doubtful = f"row {self.rows[index]}: '{cell}' may be {point:g} or {comma:g}"
        if doubtful:
            raise refusal(self.path, f'{doubtful}; set `decimal: "."` or `decimal: ","`')
        return "."

    def _not_a_number(self, index: int, cell: Cell, decimal: str) -> InputError:
        if number(cell, "," if decimal == "." else ".") is not None:
            source = "`decimal` is" if self.layout.decimal else "earlier rows use"
            remedy = f" with the decimal mark '{decimal}', which is what {source}"
        else:
            remedy = "; to drop such cells, list it under `missing`"
            if index == 0:
                remedy += "; if it belongs to the header, set `header_row`"
            elif len(self.rows) - index <= 5:
                remedy += f"; if the data ends above it, set `last_row: {self.rows[index - 1]}`"
        problem = f"row {self.rows[index]}: '{as_text(cell):.60}' is not a number{remedy}"
        return refusal(self.path, problem)


def read_columns(path: Path, keys: Sequence[Key], layout: Layout | None = None) -> Columns:
    return parse_columns(path, read_bytes(path), keys, layout or Layout())


def parse_columns(path: Path, raw: bytes, keys: Sequence[Key], layout: Layout) -> Columns:
    if is_workbook(raw):
        separator, (head, rest) = None, _choose_sheet(path, raw, keys[0], layout)
    else:
        separator, rows = split_rows(path, decode(path, raw, layout.encoding), layout)
        head, rest = _window(rows, layout)
    if not head:
        raise refusal(path, "it holds no data")
    header = find_header(path, head, keys, layout)
    indices = {key: header.index(path, key, head) for key in keys}
    missing = missing_markers(layout.missing)
    named = [i for i, name in enumerate(header.names) if name != ""] or range(header.width)
    numbers, incomplete = array("q"), 0
    columns: dict[Key, list[Cell]] = {key: [] for key in keys}
    for row, cells in _body(path, chain(head, rest), header, separator, layout):
        if layout.complete_rows and any(as_text(cells[i]).casefold() in missing for i in named):
            incomplete += 1
            continue
        numbers.append(row)
        check_count(path, len(numbers))
        for key, index in indices.items():
            cell = cells[index]
            columns[key].append("" if as_text(cell).casefold() in missing else cell)
    continental = separator == ";" or any(needs_decimal_comma(c) for _, row in head for c in row)
    return Columns(path, layout, numbers, columns, incomplete, continental)


def _window(rows: Iterator[Row], layout: Layout) -> tuple[list[Row], Iterator[Row]]:
    first, last = layout.header_row or 0, layout.last_row or math.inf
    rows = takewhile(lambda row: row[0] <= last, dropwhile(lambda row: row[0] < first, rows))
    return list(islice(rows, HEAD_ROWS)), rows


def _choose_sheet(
    path: Path, raw: bytes, key: Key, layout: Layout
) -> tuple[list[Row], Iterator[Row]]:
    sheets = {
        name: _window(rows, layout) for name, rows in read_sheets(path, raw, layout.sheet).items()
    }
    filled = [name for name, (head, _) in sheets.items() if head]
    fitting = [name for name in filled if has_column(sheets[name][0], key)] or filled
    if len(fitting) > 1:
        raise refusal(path, f"it has several sheets; set `sheet` to one of: {', '.join(fitting)}")
    return sheets[fitting[0]] if fitting else ([], iter(()))


def _body(
    path: Path, rows: Iterator[Row], header: Header, separator: str | None, layout: Layout
) -> Iterator[Row]:
    """The data rows, each as wide as the header."""
    width, previous = header.width, header.row
    summary = None
    for row, cells in rows:
        if row <= header.row or cells == header.names:
            continue
        # `#1,4.2` is a row with a label, and `# checked` a comment.
        if is_comment(cells) and (width == 1 or len(cells) != width or not any(cells[1:])):
            continue
        # In a workbook, or between tabs, a cell cannot slip into its neighbour's place.
        too_wide = separator and any(cells[width:])
        if too_wide or (separator == " " and len(cells) < width):
            raise refusal(
                path,
                f"row {row} has {len(cells)} cells where the table has {width}; put quotes around "
                "cells that hold the separator, or set `separator`, `header_row` or `last_row`",
            )
        if width > 1 and isinstance(cells[0], str) and _SUMMARY.fullmatch(cells[0]):
            summary = summary or (row, cells[0], previous)
        else:
            summary = None
        previous = row
        yield row, cells if len(cells) >= width else cells + [""] * (width - len(cells))
    if summary and layout.last_row is None:
        row, label, above = summary
        raise refusal(
            path,
            f"row {row}, '{label}', looks like a summary of the rows above; "
            f"set `last_row: {above}` to leave it out, or `last_row: {previous}` to keep it",
        )
