"""A list of names: one a line, or a column of a table."""

import re
import unicodedata
from pathlib import Path

from fhe_assay.readers.columns import read_columns
from fhe_assay.readers.content import read_bytes, refusal
from fhe_assay.readers.sheets import is_workbook
from fhe_assay.readers.text import decode, split_lines
from fhe_assay.schema.data import Layout

# Block lists often come as hosts files.
_HOSTS_ADDRESS = re.compile(r"^(?:0\.0\.0\.0|127\.0\.0\.1)\s+")
_COMMENT = re.compile(r"(?:^|\s)#.*")


def read_names(path: Path, layout: Layout | None = None) -> list[str]:
    """Distinct names in lower case, in the file's order. No message shows one."""
    layout = layout or Layout()
    if layout.column is not None:
        cells = read_columns(path, [layout.column], layout).text(layout.column)
    else:
        cells = _lines(path, layout)
    names = dict.fromkeys(unicodedata.normalize("NFC", cell).lower() for cell in cells if cell)
    if not names:
        raise refusal(path, "it holds no names")
    return list(names)


def _lines(path: Path, layout: Layout) -> list[str]:
    raw = read_bytes(path)
    if is_workbook(raw):
        raise refusal(path, "it is a workbook; set `column` to the one that holds the names")
    names = []
    for number, line in enumerate(split_lines(decode(path, raw, layout.encoding)), 1):
        if number <= (layout.header_row or 0) or number > (layout.last_row or number):
            continue
        name = _HOSTS_ADDRESS.sub("", _COMMENT.sub("", line).strip()).rstrip(",;")
        if len(name) > 1 and name[0] == name[-1] == '"' and '"' not in name[1:-1]:
            name = name[1:-1].strip()
        elif layout.separator != "none" and re.search(r"[,;\t]", name):
            raise refusal(
                path,
                f"row {number} has several cells; set `column`, "
                "or `separator: none` if each line is one name",
            )
        names.append(name)
    return names
