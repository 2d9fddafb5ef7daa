"""A table as people see it: worded cells, with marks and footnotes."""

import math
import re
from collections.abc import Iterable, Sequence

from fhe_assay.analysis.estimate import Estimate, rounded
from fhe_assay.analysis.marks import differing, in_order
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.schema.base import Model
from fhe_assay.workload.security import UNSAFE

_PREFIXES = {
    "s": ((3600, "h"), (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")),
    "B": ((1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B")),
}


class Cell(Model):
    text: str = ""
    numeric: bool = False
    """An estimate, not a label."""
    interval: str = ""
    basis: str = ""
    marks: list[str] = []
    """In words beside the value: a basis other than measured, an unsafe verdict, its build's."""
    footnotes: list[int] = []
    cases: list[str] = []

    @property
    def with_marks(self) -> str:
        return f"{self.text} ({', '.join(self.marks)})" if self.marks else self.text


class Grid(Model):
    title: str
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    footnotes: list[str]
    notes: list[str]

    def is_numeric(self, column: int) -> bool:
        return any(row[column].numeric for row in self.rows)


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
        notes=[*table.notes, *table.caveats],
    )


def worded_number(value: float) -> str:
    value = rounded(value)
    if math.isfinite(value) and (value.is_integer() or abs(value) >= 999.5) and abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value:.2e}" if abs(value) < 1e-3 else f"{value:#.3g}".rstrip(".")


def worded_estimate(estimate: Estimate, *, says_published: bool = False) -> Cell:
    if estimate.missing:
        return Cell(text="–", numeric=True, cases=list(estimate.cases))
    size, unit = _prefixed(estimate)
    implied = ("measured", "published") if says_published else ("measured",)
    marks: list[str | None] = ["" if estimate.basis in implied else estimate.basis]
    marks.append(estimate.security if estimate.security in UNSAFE else "")
    marks += in_order(estimate.marks)
    if any(each.kind == "machines" for each in differing(estimate.conditions)):
        marks.append("mixes machines")
    word = _as_printed if estimate.basis == "published" else worded_number
    return Cell(
        text=f"{word(estimate.value / size)} {unit}".strip(),
        numeric=True,
        interval=_range([worded_number(end / size) for end in estimate.interval or ()]),
        basis=estimate.basis or "",
        marks=[mark for mark in marks if mark],
        cases=list(estimate.cases),
    )


def in_words(estimates: Iterable[Estimate]) -> str:
    """For a caption: the least to the greatest, with their marks. Empty if all are missing."""
    found = [each for each in estimates if not each.missing and "wrong" not in each.flags]
    cells = [worded_estimate(each) for each in sorted(found, key=lambda e: rounded(e.value))]
    ends = " to ".join(dict.fromkeys(cell.text for cell in cells[:1] + cells[-1:]))
    marks = shared_marks(cells)
    return f"{ends} ({', '.join(marks)})" if marks else ends


def shared_marks(cells: Sequence[Cell]) -> list[str]:
    marks = dict.fromkeys(mark for cell in cells for mark in cell.marks)
    return [m if all(m in cell.marks for cell in cells) else f"partly {m}" for m in marks]


def _as_printed(value: float) -> str:
    """A paper's number neither gains nor loses digits; one computed from several has three."""
    short = float(f"{value:.5g}")
    if not math.isclose(short, value, rel_tol=1e-9) or not 1e-3 <= abs(value) < 1e5:
        return re.sub(r"\.?0+(?=e)", "", worded_number(value))
    return f"{short:,g}"


def _range(ends: list[str]) -> str:
    return (" to " if any("-" in end for end in ends) else "–").join(ends)


def _cell(content: Label | Estimate | None, heading: str, footnotes: dict[str, int]) -> Cell:
    if not isinstance(content, Estimate):
        label = rounded(float(content)) if isinstance(content, float) else content
        return Cell(text="" if label is None else str(label))
    said = any(word in heading.lower() for word in ("paper", "publish"))
    cell = worded_estimate(content, says_published=said)
    notes = (note for note in content.notes if note not in cell.marks)
    numbers = [footnotes.setdefault(note, len(footnotes) + 1) for note in notes]
    return cell.model_copy(update={"footnotes": numbers})


def _prefixed(estimate: Estimate) -> tuple[float, str]:
    for size, unit in _PREFIXES.get(estimate.unit, ()):
        if abs(rounded(estimate.value)) >= size * 0.9995:
            return size, unit
    return 1, "" if estimate.unit in ("count", "ratio") else estimate.unit
