"""All that an exhibit needs from the harness; docs/extending.md shows its use."""

import importlib
from typing import TYPE_CHECKING

from fhe_assay.analysis.estimate import (
    Estimate,
    geometric_mean,
    greatest,
    least,
    missing,
    published,
)
from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.charts import draw_bars, draw_line, marked, style_of
from fhe_assay.exhibits.grid import in_words
from fhe_assay.exhibits.key import COLOURS
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.schema.study import Claim

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
else:

    def __getattr__(name):
        """Import matplotlib only for an exhibit that asks for one of its classes."""
        if name not in ("Axes", "Figure"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"matplotlib.{name.lower()}"), name)


def add_legend(figure: "Figure", columns: int = 6) -> None:
    """One legend under all panels, in as many columns as fit; it also explains the fillings."""
    from fhe_assay.exhibits.fitting import fit_legend  # Tables need no matplotlib.

    fit_legend(figure, columns)


__all__ = [
    "COLOURS",
    "Axes",
    "Claim",
    "Estimate",
    "Figure",
    "Label",
    "Results",
    "Row",
    "Table",
    "add_legend",
    "draw_bars",
    "draw_line",
    "geometric_mean",
    "greatest",
    "in_words",
    "least",
    "marked",
    "missing",
    "published",
    "style_of",
]
