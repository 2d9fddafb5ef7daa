"""The rows of an Excel workbook, streamed: pandas would fill in all of a sparse sheet first."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fhe_assay.readers.cells import Row, Stored
from fhe_assay.readers.content import (
    check_count,
    check_size,
)
from fhe_assay.system.errors import InputError, unknown

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(raw: bytes, wanted: str | None) -> dict[str, Iterator[Row]]:
    """The wanted sheet, or else all visible ones, by name."""
    import openpyxl  # Slow to import, and seldom needed.

    with _reading(), warnings.catch_warnings(action="ignore"):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()), "unpacked, ")
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted is not None:
        name = wanted.strip().casefold()
        if not (sheets := [s for s in book.worksheets if s.title.strip().casefold() == name]):
            raise InputError(unknown("sheet", wanted, book.sheetnames))
    return {sheet.title: _rows(sheet) for sheet in sheets}


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise, and that may quote a cell.
        problem = "it is damaged, password-protected or another kind of archive"
        raise InputError(f"{problem}; save it as plain .xlsx or CSV") from None


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    spanned = 0
    with _reading():
        for row, values in enumerate(sheet.iter_rows(values_only=True), 1):
            check_count(spanned := spanned + (len(values) or 1))
            yield row, ["" if value is None else _cell(value) for value in values]


def _cell(value: object) -> str:
    text = str(value).strip()
    return Stored(text.removesuffix(".0")) if type(value) in (int, float) else text
