"""The rows of an Excel workbook, streamed: pandas would fill in all of a sparse sheet first."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from fhe_assay.readers.cells import Row, Stored
from fhe_assay.readers.content import check_count, check_size, damaged_if_failing
from fhe_assay.system.errors import InputError, unknown

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DAMAGED = "it is damaged, protected or another kind of archive; save it as plain .xlsx or CSV"


def read_sheets(raw: bytes, wanted: str | None) -> dict[str, Iterator[Row]]:
    """The wanted sheet, or else all visible ones, by name."""
    import openpyxl  # Slow to import, and seldom needed.

    warnings.filterwarnings("ignore", module="openpyxl")  # They may quote a cell.
    with damaged_if_failing(_DAMAGED):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()), "unpacked, ")
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted is not None:
        name = wanted.strip().casefold()
        if not (sheets := [s for s in book.worksheets if s.title.strip().casefold() == name]):
            raise InputError(unknown("sheet", wanted, book.sheetnames))
    return {sheet.title: _rows(sheet) for sheet in sheets}


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    spanned = 0
    with damaged_if_failing(_DAMAGED):
        for row, values in enumerate(sheet.iter_rows(values_only=True), 1):
            check_count(spanned := spanned + (len(values) or 1))
            yield row, ["" if value is None else _cell(value) for value in values]


def _cell(value: object) -> str:
    text = str(value).strip()
    return Stored(text.removesuffix(".0")) if type(value) in (int, float) else text
