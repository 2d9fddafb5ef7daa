"""All that an exhibit needs from the harness; docs/extending.md shows its use."""

from matplotlib.figure import Figure

from fhe_assay.analysis.estimate import Estimate, geometric_mean, missing, published
from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.charts import COLOURS, add_legend, draw_bars, draw_line, marked
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.schema.study import Claim

__all__ = [
    "COLOURS",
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
    "marked",
    "missing",
    "published",
]
