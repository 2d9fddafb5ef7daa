"""A list of names: one a line, a hosts file, or a column of a table."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from fhe_assay.readers.columns import Column
from fhe_assay.readers.content import check_lines, decode, lines_of, opened
from fhe_assay.readers.remarks import Remarks
from fhe_assay.readers.sheets import WORKBOOKS
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError

_ADDRESS = re.compile(r"(?:\d+(?:\.\d+){3}|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*(?:%\w+)?|0)\s+")


def read_names(path: Path, layout: Layout | None = None) -> tuple[list[str], Remarks]:
    """Distinct names in lower case, in the file's order. No message shows one."""
    layout = layout or Layout()
    with opened(path) as raw:
        if layout.column is None and raw.startswith(WORKBOOKS):
            raise InputError("it is a workbook; set `column` to the one that holds the names")
        if layout.column is None:
            cells = list(_listed(decode(raw, layout.encoding), layout, remarks := Remarks()))
        else:
            column = Column(raw, layout)
            cells, remarks = list(filter(None, column.cells)), column.remarks
            remarks.leave_out("as missing", count=column.cells.count("") + column.incomplete)
        if not cells:
            raise InputError("it holds no names")
    names = list(dict.fromkeys(unicodedata.normalize("NFC", cell).lower() for cell in cells))
    remarks.leave_out("as repeated names", count=len(cells) - len(names))
    if len(names) > 2 and "." not in names[0] and all("." in name for name in names[1:99]):
        remarks.add("First names that may be a header (if so, set `header_row`)")
    return names, remarks


def _listed(text: str, layout: Layout, remarks: Remarks) -> Iterator[str]:
    check_lines(text)
    wanted = layout.row_filter()
    for row, line in enumerate(lines_of(text), 1):
        name = re.split(r"(?:^|\s)#", line, maxsplit=1)[0].strip().rstrip(",;")
        if not wanted(row) or row == layout.header_row:
            remarks.leave_out("by `header_row`, `last_row` or `skip_rows`", row)
        elif not name:
            remarks.leave_out("as comments or blank rows", row)
        elif layout.separator != "none" and (address := _ADDRESS.match(name)):
            yield from name[address.end() :].partition("#")[0].split()
        elif re.fullmatch(r'"\s*+[^"]+"', name):
            yield name[1:-1].strip()
        elif layout.separator != "none" and re.search(r"[,;\t]|\w\.\w\w+ +[\w-]+\.\w\w", name):
            remedy = "set `column`, or `separator: none` if each line is one name"
            raise InputError(f"row {row} has several cells; {remedy}")
        else:
            yield name
