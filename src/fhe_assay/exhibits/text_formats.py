"""An exhibit's table as CSV and as Markdown, and its caption."""

import re
from collections.abc import Iterable

import pandas as pd

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.frames import csv_text
from fhe_assay.exhibits.grid import Cell, Grid
from fhe_assay.exhibits.table import Table

_FIELDS = ("quantity", "value", "low", "high", "unit", "basis", "security", "note", "cases")


def as_csv(table: Table) -> str:
    """A line for each number: its row's labels, then what it is and where it comes from."""
    headings: dict[str, None] = {}
    lines: list[dict[str, object]] = []
    for row in table.rows:
        labels: dict[str, object] = {
            f"{heading} (row)" if heading in _FIELDS else heading: cell
            for heading, cell in row.items()
            if not isinstance(cell, Estimate)
        }
        headings |= dict.fromkeys(labels)
        numbers = [_number(h, cell) for h, cell in row.items() if isinstance(cell, Estimate)]
        lines += [labels | number for number in numbers] or [labels]
    return csv_text(pd.DataFrame(lines, columns=[*headings, *_FIELDS], dtype=object))


def as_markdown(grid: Grid) -> str:
    lines = [f"### {escaped(grid.title)}", "", escaped(grid.caption), ""]
    rule = ("---:" if grid.is_numeric(n) else "---" for n in range(len(grid.header)))
    table: list[Iterable[str]] = [map(escaped, grid.header), rule]
    table += [map(_markdown_cell, row) for row in grid.rows]
    lines += map(markdown_row, table) if grid.rows else []
    lines += ["", *(f"{n}. {escaped(note)}" for n, note in enumerate(grid.footnotes, 1))]
    lines += [f"\n{escaped(note)}" for note in grid.notes]
    return "\n".join(lines).rstrip() + "\n"


def markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def as_caption(grid: Grid) -> str:
    """For `snakemake --report`, which reads it as reStructuredText."""
    title, caption = (
        re.sub(r"([^\w\s]|_)", r"\\\1", " ".join(text.split()))
        for text in (grid.title, grid.caption)
    )
    return f"**{title or 'Untitled'}**\n\n{caption}\n"


def _number(heading: str, estimate: Estimate) -> dict[str, object]:
    return {
        "quantity": heading,
        "value": estimate.value,
        "unit": estimate.unit,
        "basis": estimate.basis,
        "security": estimate.security,
        "note": "; ".join(estimate.remarks),
        "cases": " ".join(estimate.cases),
        **estimate.bounds,
    }


def _markdown_cell(cell: Cell) -> str:
    parts = [escaped(cell.text), f"({cell.interval})" if cell.interval else ""]
    parts += [f"*{mark}*" for mark in cell.marks]
    parts += [f"<sup>{','.join(map(str, cell.footnotes))}</sup>" if cell.footnotes else ""]
    return " ".join(filter(None, parts))


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_|<>\[\]&~$#])", r"\\\1", " ".join(text.split()))
