"""Finds a table's header among titles and notes, and the wanted columns in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.errors import unknown
from fhe_assay.readers.cells import Cell, as_text, is_number, missing_markers
from fhe_assay.readers.content import refusal
from fhe_assay.readers.delimited import Row, is_comment
from fhe_assay.schema.data import Layout

Key = str | int | None
"""A column's name, its position from 1, or None for the only column."""

_LIKE_A_NUMBER = re.compile(
    r"[-+<>~$€£(]*\s*[.,]?\d|[-+]?inf(inity)?$|#[A-Z/0]+[!?]", re.IGNORECASE
)
_SHOWN_COLUMNS = 30
_YEARS = range(1800, 2200)


@dataclass(frozen=True)
class Header:
    row: int
    """The data lies below this row."""
    names: list[Cell]
    """Empty where the table has no header."""
    width: int

    def index(self, path: Path, key: Key, head: list[Row]) -> int:
        if key is None:
            return self._only_column(path, head)
        found = _matches(self.names, key)
        if len(found) > 1:
            raise refusal(
                path,
                f"row {self.row}: columns {found[0] + 1} and {found[1] + 1} are both named "
                f"'{key}'; set `column` to one of these positions",
            )
        if found:
            return found[0]
        if isinstance(key, int) and key <= self.width:
            return key - 1
        if self.names and isinstance(key, str):
            raise refusal(path, f"row {self.row}: {unknown('column', key, self._shown())}")
        raise refusal(path, f"it has no column {key!r}; {self._choices()}")

    def _only_column(self, path: Path, head: list[Row]) -> int:
        rows = [cells for row, cells in head if row >= self.row and not is_comment(cells)]
        filled = {i for cells in rows for i, cell in enumerate(cells) if cell != ""}
        if len(filled) > 1:
            raise refusal(path, f"it has {len(filled)} columns; {self._choices()}")
        return min(filled, default=0)

    def _shown(self) -> list[str]:
        return [as_text(name)[:60] for name in self.names if name != ""][:_SHOWN_COLUMNS]

    def _choices(self) -> str:
        if self.names:
            return f"set `column` to one of: {', '.join(self._shown())}"
        return f"there is no header, so set `column` to a position from 1 to {self.width}"


def find_header(path: Path, head: list[Row], keys: Sequence[Key], layout: Layout) -> Header:
    body = [(row, cells) for row, cells in head if not is_comment(cells)] or head
    width = Counter(_used_width(cells) for _, cells in reversed(body)).most_common(1)[0][0]
    widest = max(_used_width(cells) for _, cells in body)
    if layout.header_row == 0:
        return Header(0, [], widest)
    if layout.header_row:
        if head[0][0] != layout.header_row:
            raise refusal(path, f"`header_row` is {layout.header_row}, but that row is empty")
        return _header_at(head[0])
    names = [
        str(key) for key in keys if isinstance(key, str) or (key and key > widest and key in _YEARS)
    ]
    if naming := [row for row in head if any(_matches(row[1], name) for name in names)]:
        # A title or a comment may hold the column's name too; the header is the fullest row.
        return _header_at(max(naming, key=lambda row: (_filled(row[1]), not is_comment(row[1]))))
    return _above_the_numbers(path, body, width, widest, layout)


def has_column(head: list[Row], key: Key) -> bool:
    return key is not None and any(_matches(cells, key) for _, cells in head)


def _above_the_numbers(
    path: Path, body: list[Row], width: int, widest: int, layout: Layout
) -> Header:
    missing = missing_markers(layout.missing)
    full = [(row, cells) for row, cells in body if _used_width(cells) >= width]
    above: list[Row] = []
    for row, cells in full:
        if any(map(is_number, cells)) or any(c and as_text(c).casefold() in missing for c in cells):
            break
        above.append((row, cells))
    else:
        return _header_at(full[0])
    for row, cells in above:
        texts = [as_text(cell) for cell in cells if cell != ""]
        if all(map(_LIKE_A_NUMBER.match, texts)):
            raise refusal(
                path,
                f"row {row}: '{texts[0]:.60}' is not a number; "
                "if it is a title or the header, set `header_row` to the header's row",
            )
    if above:
        return _header_at(max(reversed(above), key=lambda row: _filled(row[1])))
    first, cells = full[0]
    if _may_be_labels(cells) and len(full) > 1 and not _may_be_labels(full[1][1]):
        raise refusal(
            path,
            f"row {first} may be a header or data; set `header_row: {first}` or `header_row: 0`",
        )
    below = [other for _, other in full[1:]]
    if any(
        not is_number(cell) and as_text(cell).casefold() not in missing
        for index, cell in enumerate(cells[:width])
        if below and all(is_number(other[index]) for other in below)
    ):
        # Text above a column of numbers: a header in which some names are numbers, such as years.
        return _header_at(full[0])
    first = next((row for row, cells in body if any(map(is_number, cells))), first)
    return Header(min(first, full[0][0]) - 1, [], widest)


def _may_be_labels(cells: list[Cell]) -> bool:
    """Columns are often named by years, or by pandas as 0, 1, 2."""
    labels = [int(text) for cell in cells if re.fullmatch("[0-9]{1,4}", text := as_text(cell))]
    if len(labels) < 2 or len(labels) < sum(map(is_number, cells)):
        return False
    years = all(label in _YEARS for label in labels) and labels == sorted(set(labels))
    return years or labels == list(range(len(labels)))


def _header_at(row: Row) -> Header:
    number, cells = row
    return Header(number, cells, len(cells))


def _matches(cells: list[Cell], key: str | int) -> list[int]:
    exact = [i for i, cell in enumerate(cells) if as_text(cell) == str(key)]
    wanted = _folded(str(key))
    return exact or [
        i for i, cell in enumerate(cells) if wanted and _folded(as_text(cell)) == wanted
    ]


def _folded(name: str) -> str:
    """Letter case, spacing and NumPy's `# ` before a header do not count."""
    return re.sub(r"^#|[\s_\u200b]+", "", unicodedata.normalize("NFKC", name).casefold())


def _filled(cells: list[Cell]) -> int:
    return sum(cell != "" for cell in cells)


def _used_width(cells: list[Cell]) -> int:
    return max(i for i, cell in enumerate(cells, 1) if cell != "")
