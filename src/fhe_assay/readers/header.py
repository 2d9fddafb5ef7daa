"""Finds a table's header among titles and notes, and the wanted column in it."""

import re
import unicodedata
from collections import Counter

from fhe_assay.readers.cells import COMMENT, Row, is_number, missing_markers, quoted
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError, unknown

_LIKE_A_NUMBER = re.compile(r"(?i)[-+<>~$€£(]*\s*[.,]?\d|[-+]?inf(inity)?$|#[A-Z/0]+[!?]")
_WORDY = re.compile(r"(?i)[a-z.]+ -?\d+[.,]\d+$|(approx|about|ca|over|under)\.? -?\d")
_YEARS = range(1800, 2200)


class Header:
    """The data lies below `row`. Where the table has no header, `names` is empty."""

    def __init__(self, head: list[Row], layout: Layout) -> None:
        self._layout, key = layout, layout.column
        self._body = [row for row in head if not _is_comment(row[1])] or head
        widths = [_width(cells) for _, cells in reversed(self._body)]
        self._usual = Counter(widths).most_common(1)[0][0]
        is_name = isinstance(key, str) or (key and key in _YEARS and key > max(widths))
        if layout.header_row and head[0][0] != layout.header_row:
            raise InputError(f"`header_row` is {layout.header_row}, but that row is empty")
        if layout.header_row is not None:
            self.row, self.names = head[0] if layout.header_row else (0, [])
        elif naming := [row for row in head if is_name and matches(row[1], key)]:
            self.row, self.names = max(naming, key=self._fullness)
        else:
            self.row, self.names = self._above_the_numbers()
        self.width = len(self.names) or max(widths)
        self.below = [cells for row, cells in self._body if row > self.row]

    def index(self) -> int:
        key, found = self._layout.column, matches(self.names, self._layout.column)
        filled = {i for cells in (self.names, *self.below) for i, cell in enumerate(cells) if cell}
        if key is None and len(filled) < 2:
            return min(filled, default=0)
        if len(found) > 1:
            problem = f"columns {found[0] + 1} and {found[1] + 1} are both named '{key}'"
            raise InputError(f"{problem}; set `column` to one of these positions")
        if isinstance(key, int) and key <= self.width and found not in ([], [key - 1]):
            remedy = f'put the wanted column\'s name in quotes, as in `column: "{key}"`'
            raise InputError(f"{key} is one column's position and another's name; {remedy}")
        if found or (isinstance(key, int) and key <= self.width):
            return found[0] if found else int(key or 0) - 1
        # Only numbers below it tell a header from a first row of private text.
        sure = not self._layout.private or any(is_number(c) for row in self.below[:1] for c in row)
        shown = [name[:60] for name in self.names if name and sure][:30]
        if isinstance(key, str) and shown:
            raise InputError(f"row {self.row}: {unknown('column', key, shown)}")
        problem = f"it has {len(filled)} columns" if key is None else f"it has no column {key!r}"
        choice = f"one of: {', '.join(shown)}" if shown else f"a position from 1 to {self.width}"
        raise InputError(
            f"{problem}{' and no header' * (not self.names)}; set `column` to {choice}"
        )

    def _fullness(self, row: Row) -> tuple[int, bool, int]:
        """A title or a comment may look like the header. An index column has no name."""
        filled = sum(map(bool, row[1][1 : self._usual]))
        return filled, not COMMENT.match(row[1][0]), min(_width(row[1]), self._usual)

    def _above_the_numbers(self) -> Row:
        missing = missing_markers(self._layout)
        full = [row for row in self._body if _width(row[1]) >= self._usual]
        data = (any(is_number(c) or (c and c.casefold() in missing) for c in r) for _, r in full)
        start = next((i for i, found in enumerate(data) if found), None)
        for row, cells in full[: start or 0]:
            texts, is_last = [cell for cell in cells if cell], row == full[(start or 0) - 1][0]
            if all(_LIKE_A_NUMBER.match(t) or (is_last and _WORDY.match(t)) for t in texts):
                problem = f"row {row}: {quoted(texts[0], self._layout)} is not a number"
                raise InputError(f"{problem}; correct it, or set `header_row` to the header's row")
        if start != 0:
            return max(reversed(full[: start or 1]), key=self._fullness)
        (first, cells), below = full[0], [cells for _, cells in full[1:]]
        if below and _may_be_labels(cells, below[0]):
            if not cells[0] and "0" in cells and all(row[0] for row in below):
                return full[0]  # As pandas writes it, with no name above the index.
            remedy = f"set `header_row: {first}` or `header_row: 0`"
            raise InputError(f"row {first} may be a header or data; {remedy}")
        for name, *column in zip(cells, *below, strict=False) if below else ():
            is_text = not is_number(name) and name.casefold() not in missing
            if is_text and all(map(is_number, column)):
                return full[0]  # A header in which other names are numbers.
        return min([first, *(row for row, r in self._body if any(map(is_number, r)))]) - 1, []


def matches(cells: list[str], key: str | int | None) -> list[int]:
    exact = [i for i, cell in enumerate(cells) if key is not None and cell == str(key)]
    wanted = _folded(str(key or ""))
    return exact or [i for i, cell in enumerate(cells) if wanted and _folded(cell) == wanted]


def _may_be_labels(cells: list[str], below: list[str]) -> bool:
    """Columns are often named by years, or numbered."""
    labels = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,4}", cell)]
    if not labels or len(labels) < sum(map(is_number, cells)) or len(cells) == 1:
        return False
    whole = [cell.isdecimal() and int(cell[:5]) for cell in below if is_number(cell)]
    if all(label in _YEARS for label in labels) and labels == sorted(set(labels)):
        return not all(value in _YEARS for value in whole)
    if len(labels) > 1 and labels == list(range(1, len(labels) + 1)):
        return not all(whole) or not is_number(cells[0])
    return labels == list(range(len(labels))) and (len(labels) > 1 or not cells[0])


def _is_comment(cells: list[str]) -> bool:
    """`#1,4.2` is a row with a label."""
    is_labelled = cells[0][1:].isdecimal() and any(map(is_number, cells))
    return bool(COMMENT.match(cells[0])) and not is_labelled


def _folded(name: str) -> str:
    """Letter case, spacing and NumPy's `# ` before a header do not count."""
    return re.sub(r"^#|[\s_\u200b]+", "", unicodedata.normalize("NFKC", name).casefold())


def _width(cells: list[str]) -> int:
    return max(i for i, cell in enumerate(cells, 1) if cell)
