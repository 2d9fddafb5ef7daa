"""What several of the study's figures do with their tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.patches import Rectangle

from fhe_assay.analysis.estimate import rounded
from fhe_assay.exhibits.api import Axes, Estimate, Figure, Label, Table, draw_bars, missing
from fhe_assay.studies.bridging.exhibits._common import short_cell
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


def share_scale(several: Sequence[Axes]) -> None:
    """So that bars of equal height are equal times. Call it before drawing."""
    for axes in several[1:]:
        axes.sharey(several[0])


def draw_times(
    axes: Axes,
    groups: list[str],
    series: Mapping[str, Sequence[Estimate]],
    variants: Mapping[str, str] | None = None,
) -> None:
    """Bars, with a cross at the foot of each whose circuit could not decrypt."""
    draw_bars(axes, groups, series, variants=variants)
    too_deep = {
        rounded(time.value)
        for times in series.values()
        for time in times
        if "too deep" in time.flags
    }
    bars = [bar for bar in axes.patches if isinstance(bar, Rectangle)]
    if xs := [bar.get_x() + bar.get_width() / 2 for bar in bars if bar.get_height() in too_deep]:
        look: dict[str, Any] = {"color": "black", "markeredgecolor": "white", "mew": 0.5}
        look["ms"] = 5 if len(series) < 6 else 3.8
        foot = axes.get_xaxis_transform()
        axes.plot(xs, [0.05] * len(xs), "X", transform=foot, label=TOO_DEEP, **look)


def stacked(figure: Figure, names: list[str], height: float = 1.7) -> list[Axes]:
    """As `panels`, but one above the other, for many groups of bars."""
    figure.set_size_inches(7, 0.5 + height * len(names))
    return [
        figure.add_subplot(len(names), 1, place, title=name, yscale="log")
        for place, name in enumerate(names, 1)
    ]


def bar_place(group: int, index: int, series: int) -> float:
    """Where `draw_bars` puts one of so many series in a group."""
    return group + (index - (series - 1) / 2) * 0.8 / series


def draw_published(
    axes: Axes, places: Sequence[float], values: Sequence[Estimate], label: str, marker: str = "*"
) -> None:
    """The paper's figures, on the bars of ours."""
    if points := [(x, y.value) for x, y in zip(places, values, strict=True) if not y.missing]:
        look: dict[str, Any] = {"color": "black", "markerfacecolor": "gold", "zorder": 4}
        size = 8 if marker == "*" else 5
        axes.plot(*zip(*points, strict=True), marker, ms=size, mew=0.5, label=label, **look)


def write_values(axes: Axes, values: Sequence[Estimate], places: Sequence[float] = ()) -> None:
    """Each bar's number, above its interval."""
    for place, value in zip(places or range(len(values)), values, strict=True):
        if not value.missing:
            top = rounded(value.interval[1] if value.interval else value.value)
            above: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "size": 6}
            above["bbox"] = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
            axes.annotate(short_cell(value).text, (place, top), (0, 4), **above)
    axes.margins(y=0.18)


def two_lines(circuits: Sequence[str]) -> list[str]:
    """Names such as LOG-16, narrow enough for 18 to stand level."""
    return [name.replace("-", "\n") for name in circuits]
