"""Writes CSV the same way everywhere: six significant digits, and text that stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence

from fhe_assay.analysis.estimate import Estimate, rounded

_FORMULA = re.compile(r"\s*[=+\-@](?![\d.]+([eE][-+]?\d+)?$)")


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def bounds(estimate: Estimate) -> dict[str, float]:
    return dict(zip(("low", "high"), estimate.interval or (), strict=False))


def cell_text(value: object) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return ""
        whole = value.is_integer() and abs(value) < 2**63
        return str(int(value)) if whole else f"{rounded(value):.6g}"
    return "" if value is None else str(value)


def _cell(value: object) -> str:
    text = cell_text(value)
    if isinstance(value, float):
        return text
    # Python's writer leaves a lone carriage return unquoted, where readers end the line.
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet would run such a cell as a formula.
    return f"'{text}" if _FORMULA.match(text) else text
