"""Rows of delimited text: finds the separator, and has pandas split the lines."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from fhe_assay.readers.cells import COMMENT, HEAD, Row, is_number, missing_markers
from fhe_assay.readers.content import check_count, check_lines, check_size, lines_of
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError

# In order of preference: a comma may also be a decimal mark, and a space part of a cell.
_SEPARATORS = "\t;|,"
# Text holds none of these control characters.
_NONE, _BREAK, _ONE_BYTE = "\x01", "\x02", "\x03"
_NAMED = {"tab": "\t", "space": " ", "none": _NONE}
_CELLS_AT_ONCE = 500_000


def split_rows(text: str, layout: Layout) -> tuple[str, Iterator[Row]]:
    """The separator, and all rows. Those outside the layout's range are not split."""
    first = layout.header_row or 1
    check_lines(text, first + HEAD)
    if hint := re.match(r'(?i)"?sep=(.)"?(?=\n)', text):
        text = text[hint.end() :]
    if first > 1 or layout.last_row:
        inside = range(first, (layout.last_row or len(text)) + 1)
        lines = enumerate(lines_of(text), 1)
        text = "\n".join(line if row in inside else "#" * bool(line.strip()) for row, line in lines)
    given = layout.separator or (hint and hint[1])
    separator = _NAMED.get(given, given) if given else _find_separator(text, layout)
    if separator == " ":
        # The `# ` before NumPy's header is no column.
        text = re.sub(r"(?m)^ | $|(?<=\A#) (?=\D)", "", re.sub(r"[ \t]{2,}|\t", " ", text))
    elif not separator.isascii():
        text, separator = text.replace(separator, _ONE_BYTE), _ONE_BYTE
    return separator, _rows(text, separator)


def _outline(text: str, separator: str) -> str:
    """A line for each row: of a quoted cell, only a mark for each of its line breaks is left."""
    cell = rf'(?m)(^|{re.escape(separator)}) *+"[^"]*+(?:""[^"]*+)*+"'
    if '"' not in text:
        return text
    return re.sub(cell, lambda m: m[1] + "q" + _BREAK * m[0].count("\n"), text)


def _rows(text: str, separator: str) -> Iterator[Row]:
    import pandas as pd  # Slow to import, and not needed to plan most runs.

    # pandas pads short rows and numbers none. The outline gives each its own width and line.
    outline = _outline(text, separator)
    if '"' in outline and (stray := re.search(rf'(?m)(^|{re.escape(separator)}) *+"', outline)):
        row = 1 + sum(outline.count(mark, 0, stray.end()) for mark in ("\n", _BREAK))
        raise InputError(f"row {row}: a quotation mark is not closed")
    widest = 1 + (separator in outline and max(x.count(separator) for x in lines_of(outline)))
    check_count(0, widest)
    check_size(widest * outline.count("\n"), "with all rows as wide as the widest, ")
    frames = pd.read_csv(
        io.BytesIO(f"{separator.join('x' * widest)}\n{text}\n".encode()),
        sep=separator,
        header=0,
        names=range(widest),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        chunksize=_CELLS_AT_ONCE // widest,
    )
    records = (record for frame in frames for record in frame.to_numpy().tolist())
    row = 1
    for line, record in zip(lines_of(outline), records, strict=False):
        cells = [cell.strip() for cell in record[: line.count(separator) + 1]]
        # Two stray quotes make one cell of lines that are themselves as wide as the row.
        later = [x for cell in cells for x in cell.split("\n")[1:] if x] if _BREAK in line else []
        if later and all(x.count(separator) >= len(cells) - 1 for x in later):
            raise InputError(f"row {row}: a quotation mark is not closed")
        yield row, cells
        row += 1 + line.count(_BREAK)


def _find_separator(text: str, layout: Layout) -> str:
    filled = (line for line in lines_of(text) if line.strip())
    head = [line[:99999].strip(" ") for line in islice(filled, 50 * HEAD)]
    head = [line for line in head if not COMMENT.match(line)][:HEAD] or head[:HEAD]
    if _is_one_column(head, layout):
        return _NONE
    shares = {separator: _share_split(head, separator) for separator in _SEPARATORS}
    most = max(shares.values())
    if most > 0.5:
        return next(s for s in _SEPARATORS if shares[s] > max(0.5, 0.8 * most) or shares[s] == most)
    if _share_split(head, " ") > 0.5 and any(map(is_number, head[-1].split()[1:])):
        return " "
    return next(s for s in _SEPARATORS if shares[s] == most) if most > 0.2 else _NONE


def _is_one_column(head: list[str], layout: Layout) -> bool:
    """Whether the lines are single numbers, although `1,5` and `1 500` could be two."""
    missing = missing_markers(layout)
    first = next((i for i, line in enumerate(head) if is_number(line)), len(head))
    body = [line for line in head[first:] if line.casefold() not in missing]
    if first == len(head) or sum(map(is_number, body)) < 0.9 * len(body):
        return False
    mark = next((mark for mark in ", " if all(mark in line for line in body)), None)
    if mark is None or layout.decimal == mark:
        return True
    if not first and layout.column is None:
        remedy = "set `separator: none` for one, or `column` to a position"
        raise InputError(f"each row may be one number or several; {remedy}")
    return first > 0 and mark not in _outline(head[first - 1], mark)


def _share_split(head: list[str], separator: str) -> float:
    """The share of rows that the separator splits into the same number of cells."""
    rows = _outline(re.sub(" +", " ", "\n".join(head)), separator).split("\n")
    widths = Counter(row.count(separator) for row in rows if separator in row)
    return max(widths.values(), default=0) / len(rows)
