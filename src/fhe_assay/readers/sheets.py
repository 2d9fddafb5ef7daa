"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fhe_assay.errors import InputError, unknown
from fhe_assay.readers.cells import Cell
from fhe_assay.readers.content import check_size, refusal
from fhe_assay.readers.delimited import Row

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(path: Path, raw: bytes, wanted: str | None) -> dict[str, Iterator[Row]]:
    """The wanted sheet, or else all visible ones, by name."""
    import openpyxl  # Slow to import, and seldom needed.

    if raw.startswith(_OLD_EXCEL):
        raise refusal(path, "it is an old or password-protected workbook; save it as plain .xlsx")
    with _reading(path):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            check_size(path, sum(entry.file_size for entry in archive.infolist()), "unpacked, ")
            if "xl/workbook.xml" not in archive.namelist():
                raise refusal(
                    path, "it is a zip archive but no .xlsx workbook; unpack or convert it"
                )
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
    if wanted is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    else:
        name = wanted.strip().casefold()
        sheets = [sheet for sheet in book.worksheets if sheet.title.strip().casefold() == name]
        if not sheets:
            raise refusal(path, unknown("sheet", wanted, book.sheetnames))
    return {sheet.title: _rows(path, sheet) for sheet in sheets}


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise refusal(path, f"the workbook is damaged ({error})") from None


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _reading(path):
            number, values = next(rows, (0, ()))
        if not number:
            return
        cells = [_cell(value) for value in values]
        if any(cell != "" for cell in cells):
            yield number, cells


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value).strip()
