"""A table as people see it: worded cells, with marks and footnotes."""

import math

from fhe_assay.analysis.estimate import Estimate, rounded
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.schema.base import Model
from fhe_assay.security import UNSAFE

_PREFIXES = {
    "s": ((3600, "h"), (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")),
    "B": ((1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B")),
}


class Cell(Model):
    text: str = ""
    numeric: bool = False
    interval: str = ""
    basis: str = ""
    marks: list[str] = []
    """In words beside the value: a basis other than measured, and an unsafe verdict."""
    footnotes: list[int] = []
    cases: list[str] = []


class Grid(Model):
    title: str
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    footnotes: list[str]
    notes: list[str]


def lay_out(table: Table) -> Grid:
    footnotes: dict[str, int] = {}
    header = table.columns
    rows = [[_cell(row.get(h), h, footnotes) for h in header] for row in table.rows]
    return Grid(
        title=table.title,
        caption=table.caption,
        header=header,
        rows=rows,
        footnotes=list(footnotes),
        notes=list(table.notes),
    )


def worded_number(value: float) -> str:
    value = rounded(value)
    if math.isfinite(value) and (value.is_integer() or abs(value) >= 1000) and abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value:.2e}" if abs(value) < 1e-3 else f"{value:#.3g}".rstrip(".")


def _cell(content: Label | Estimate | None, heading: str, footnotes: dict[str, int]) -> Cell:
    if not isinstance(content, Estimate):
        return Cell(text="" if content is None else str(content))
    numbers = [footnotes.setdefault(note, len(footnotes) + 1) for note in content.notes]
    if content.missing:
        return Cell(text="–", numeric=True, footnotes=numbers, cases=list(content.cases))
    size, unit = _prefixed(content)
    said = content.basis == "published" and any(w in heading.lower() for w in ("paper", "publish"))
    marks = ["" if said or content.basis == "measured" else content.basis]
    marks.append(content.security if content.security in UNSAFE else "")
    return Cell(
        text=f"{worded_number(content.value / size)} {unit}".strip(),
        numeric=True,
        interval="–".join(worded_number(end / size) for end in content.interval or ()),
        basis=content.basis or "",
        marks=[mark for mark in marks if mark],
        footnotes=numbers,
        cases=list(content.cases),
    )


def _prefixed(estimate: Estimate) -> tuple[float, str]:
    for size, unit in _PREFIXES.get(estimate.unit, ()):
        if abs(estimate.value) >= size:
            return size, unit
    return 1, "" if estimate.unit in ("count", "ratio") else estimate.unit
