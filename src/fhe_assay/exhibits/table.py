"""The numbers of an exhibit, from which its CSV, tables and figure are all made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fhe_assay.analysis.estimate import Estimate

Label = str | int | float


@dataclass(frozen=True)
class Table:
    """Each row maps column headings to labels, which name the row, and to estimates.

    Every result is an Estimate, so that it carries its basis, verdict and notes; a paper's figure
    is `published(value, unit)`. A row may leave columns out. Give values in base units (s, B):
    prefixes are chosen on display.
    """

    title: str
    caption: str
    rows: Sequence[Mapping[str, Label | Estimate]]
    notes: Sequence[str] = ()
    caveats: Sequence[str] = ()
    """On broken schemes, builds and machines. The harness sets them; the figure shows them too."""
    variants: Sequence[str] = ()
    """The study's, in the order of their colours. The harness sets them for the figure."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    def column(self, heading: str, /, **labels: Label) -> list[Any]:
        """That column's cells in the rows that have it and carry these labels."""
        return [
            row[heading]
            for row in self.rows
            if heading in row and all(row.get(key) == value for key, value in labels.items())
        ]

    def distinct(self, heading: str) -> list[Any]:
        return list(dict.fromkeys(self.column(heading)))
