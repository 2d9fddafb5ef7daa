"""Bar charts of a table whose rows are approaches."""

import math
import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from fhe_assay.exhibits.api import Estimate, Label, draw_bars

Cells = dict[str, Label | Estimate]


def draw_columns(
    axes: Axes, rows: Sequence[Mapping[str, Label | Estimate]], headings: Sequence[str]
) -> None:
    """A group for each row that has any of these columns, on a logarithmic axis."""
    drawn = [row for row in rows if any(not _cell(row, name).missing for name in headings)]
    names = [textwrap.fill(str(row["approach"]), 22) for row in drawn]
    draw_bars(axes, names, {name: [_cell(row, name) for row in drawn] for name in headings})
    if drawn:
        axes.set_yscale("log")


def _cell(row: Mapping[str, Label | Estimate], heading: str) -> Estimate:
    cell = row.get(heading)
    return cell if isinstance(cell, Estimate) and cell.value > 0 else Estimate(math.nan)
