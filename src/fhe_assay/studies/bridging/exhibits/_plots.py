"""What several of the study's figures do with their tables."""

from collections.abc import Mapping, Sequence

from matplotlib.patches import Rectangle

from fhe_assay.analysis.estimate import rounded
from fhe_assay.exhibits.api import Axes, Estimate, Figure, Label, Table, draw_bars, missing
from fhe_assay.studies.bridging.job import TOO_DEEP


def first_backend(table: Table) -> Label:
    """A figure of the paper shows one library; its table has them all."""
    timed = {
        row["backend"]
        for row in table.rows
        if any(isinstance(x, Estimate) and x.unit == "s" and not x.missing for x in row.values())
    }
    return next((str(name) for name in table.distinct("backend") if name in timed), "")


def cell(table: Table, heading: str, **labels: Label) -> Estimate:
    return next(iter(table.column(heading, **labels)), missing("not part of this run"))


def panels(figure: Figure, names: list[str], height: float = 2) -> list[Axes]:
    """A titled panel with a logarithmic scale for each name, three to a row."""
    columns = min(3, len(names))
    rows = -(-len(names) // columns)
    figure.set_size_inches(7, 0.8 + height * rows)
    return [
        figure.add_subplot(rows, columns, place, title=name, yscale="log")
        for place, name in enumerate(names, 1)
    ]


def draw_times(axes: Axes, groups: list[str], series: Mapping[str, Sequence[Estimate]]) -> None:
    """Bars, with a cross on each whose circuit could not decrypt."""
    draw_bars(axes, groups, series)
    too_deep = {
        rounded(time.value)
        for times in series.values()
        for time in times
        if "too deep" in time.flags
    }
    bars = [bar for bar in axes.patches if isinstance(bar, Rectangle)]
    tops = [(bar.get_x() + bar.get_width() / 2, bar.get_height()) for bar in bars]
    if crossed := [top for top in tops if top[1] in too_deep]:
        xs, ys = zip(*crossed, strict=True)
        axes.plot(xs, ys, "x", color="black", markersize=3.5, label=TOO_DEEP)
