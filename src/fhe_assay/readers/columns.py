"""The chosen column of a table, from delimited text or a workbook."""

import math
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from fhe_assay.readers import summaries
from fhe_assay.readers.cells import COMMENT, HEAD, Row, is_number, missing_markers, number, quoted
from fhe_assay.readers.content import check_lines, decode
from fhe_assay.readers.delimited import split_rows
from fhe_assay.readers.header import Header, matches
from fhe_assay.readers.remarks import Remarks
from fhe_assay.readers.sheets import WORKBOOKS, read_sheets
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError

_ROWS_LISTED = 1000


class Column:
    """In `cells` a missing one is empty, however the file marks it."""

    def __init__(self, raw: bytes, layout: Layout) -> None:
        self._layout, self._separator, text = layout, "", ""
        if not raw.startswith(WORKBOOKS):
            self._separator, rows = split_rows(text := decode(raw, layout.encoding), layout)
        sheets = {"": rows} if self._separator else read_sheets(raw, layout.sheet)
        self.remarks, head, rest = self._choose(sheets)
        header = Header(head, layout)
        check_lines(text, header.row)
        commas = (number(c, ".") is None and is_number(c) for _, cells in head for c in cells)
        self._point_may_group = self._separator == ";" or any(commas)
        self.cells, self._rows, self.incomplete = list[str](), array("q"), 0
        self._labels, self._last = dict[int, summaries.Label](), [""]
        index, missing = header.index(), missing_markers(layout)
        named = [i for i, name in enumerate(header.names) if name] or range(header.width)
        for row, cells in self._data(chain(head, rest), header):
            if layout.complete_rows and any(cells[i].casefold() in missing for i in named):
                self.incomplete += 1
                continue
            if header.width > 1 and (label := summaries.label_of(cells)):
                self._labels[len(self._rows)] = label
            self._rows.append(row)
            self.cells.append("" if cells[index].casefold() in missing else cells[index])
            self._last = cells[: header.width]
        may_be_header = header.width > 1 or self.cells[:1] == ["0"]
        if may_be_header and self.cells and not header.names and layout.header_row is None:
            self.remarks.add("Read as data, since no header was found", self._rows[0])

    def numbers(self) -> NDArray[np.float64]:
        """One for each row; NaN where the cell is missing."""
        cells, decimal = self.cells, self._layout.decimal or self._decimal_mark()
        values = np.fromiter((number(cell, decimal) for cell in cells), np.float64, len(cells))
        if bad := [i for i in np.flatnonzero(np.isnan(values)) if cells[i]][:_ROWS_LISTED]:
            rows, cell = [self._rows[i] for i in bad], cells[bad[0]]
            problem = f"row {rows[0]}: {quoted(cell, self._layout)} is not a number"
            problem += f" with this column's decimal mark, '{decimal}'" if is_number(cell) else ""
            remedy = "write it plainly, with no unit or brackets and the sign first; or, to drop it"
            raise InputError(f"{problem}; {remedy}, use `missing` or {self._skipping(rows)}")
        values[np.isin(values, self._layout.missing_numbers)] = math.nan
        with np.errstate(all="ignore"):
            self._check_summaries(values)
        return values

    def _choose(self, sheets: dict[str, Iterator[Row]]) -> tuple[Remarks, list[Row], Iterator[Row]]:
        found = {}
        for name, rows in sheets.items():
            if head := list(islice(rest := self._window(rows, remarks := Remarks()), HEAD)):
                found[name] = remarks, head, rest
        named = [n for n in found if any(matches(c, self._layout.column) for _, c in found[n][1])]
        if len(fitting := named or list(found)) != 1:
            several = f"it has several sheets; set `sheet` to one of: {', '.join(fitting)}"
            raise InputError(several if fitting else "it holds no data")
        found[fitting[0]][0].leave_out("as sheets without the column", count=len(found) - 1)
        return found[fitting[0]]

    def _window(self, rows: Iterable[Row], remarks: Remarks) -> Iterator[Row]:
        wanted, blanks = self._layout.row_filter(), 0
        for row, cells in rows:
            if not any(cells):
                blanks += 1
            elif not wanted(row):
                remarks.leave_out("by `header_row`, `last_row` or `skip_rows`", row)
            else:
                if blanks:  # Those at the end are no part of the table.
                    remarks.leave_out("as blank rows", row - blanks, blanks)
                blanks = 0
                yield row, cells

    def _data(self, rows: Iterable[Row], header: Header) -> Iterator[Row]:
        """The rows of data, each at least as wide as the header."""
        width, below, kept, doubtful = header.width, header.below, set(self._layout.keep_rows), []
        least = width - (header.names[-1:] == [""])
        widest = max(width, mode(map(len, below or [[]])))
        # A split cell pushes an empty last one out, which then passes for a trailing separator.
        regular = [cells[:width] for cells in below if len(cells) == widest]
        kinds = {tuple(map(is_number, row)) for row in regular if all(r[-1] for r in regular)}
        hashed, numbered = all(r[0][:1] == "#" for r in below), any(is_number(r[0]) for r in below)
        for row, cells in rows:
            marked = cells[0][:1] == "#" and COMMENT.match(cells[0]) and row not in kept
            like_data = marked and least <= len(cells) <= widest and any(cells[1:])
            comment = marked and (not like_data or cells[0][1:2] in " #")
            if row <= header.row or cells == header.names or comment:
                if row != header.row or not header.names:
                    self.remarks.leave_out("as titles, comments or repeated headers", row)
                continue
            if marked and not hashed and (numbered or not cells[0][1].isdecimal()):
                doubtful.append(row)
            if len(cells) != width and self._separator and row not in kept:
                shifted = len(cells) > widest and tuple(map(is_number, cells[:width])) not in kinds
                if any(cells[width:]) or shifted or self._separator == " ":
                    raise InputError(
                        f"row {row} has {len(cells)} cells where the table has {width}; put quotes "
                        "around cells that hold the separator, give each column a name, or set "
                        f"`separator` or {self._skipping([row])}"
                    )
                if len(cells) < least:
                    self.remarks.add("Short rows, read as lacking their last cells", row)
            yield row, cells + [""] * (width - len(cells))
        self._refuse_doubtful(doubtful, "starts with #, and may be a comment")

    def _decimal_mark(self) -> str:
        """The first cell that reads only one way decides for its column."""
        doubtful = None
        for row, cell in zip(self._rows, self.cells, strict=True):
            if "," in cell or "." in cell:
                point, comma = number(cell, "."), number(cell, ",")
                if (point is None) != (comma is None):
                    return "," if point is None else "."
                if point != comma and not doubtful and ("," in cell or self._point_may_group):
                    ways = "read two ways" if self._layout.private else f"{point:g} or {comma:g}"
                    doubtful = f"row {row}: {quoted(cell, self._layout)} may be {ways}"
        if doubtful:
            raise InputError(f'{doubtful}; set `decimal: "."` or `decimal: ","`')
        return "."

    def _check_summaries(self, values: NDArray[np.float64]) -> None:
        found, suspects = summaries.find(values, self._labels)
        above, last = values[:-1][np.nan_to_num(values[:-1]) != 0], len(values) - 1
        enough = len(above) > (2 if self._last[0] else 1)
        if enough and last not in found and math.isclose(above.sum(), values[last]):
            # Under any label, or none. In a row of nothing but numbers it may well be chance.
            (suspects if all(map(is_number, self._last)) else found).append(last)
        if enough and values[0] and math.isclose(np.nansum(values[1:]), values[0]):
            suspects.append(0)  # Statistics offices put the whole country first.
        while self._layout.last_row and found[-1:] == [last]:
            suspects, last = [*suspects, found.pop()], last - 1
        for i in sorted(set(suspects) - set(found)):
            self.remarks.add("Used, but may sum up other rows", self._rows[i])
        problem = "looks like a summary of other rows"
        if found and found[0] > max(last - 20, 0):
            problem += f"; if the data ends above it, set `last_row: {self._rows[found[0] - 1]}`"
        self._refuse_doubtful([self._rows[i] for i in found], problem)

    def _refuse_doubtful(self, rows: list[int], problem: str) -> None:
        kept = set(self._layout.keep_rows)
        if rows := [row for row in rows if row not in kept][:_ROWS_LISTED]:
            remedy = f"set {self._skipping(rows)}, or `keep_rows: {sorted([*kept, *rows])}`"
            raise InputError(f"row {rows[0]} {problem}; to leave out or use such rows, {remedy}")

    def _skipping(self, rows: list[int]) -> str:
        return f"`skip_rows: {sorted([*self._layout.skip_rows, *rows])}`"
