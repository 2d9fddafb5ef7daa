"""What each variant costs, against its error, its upload or its depth."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from matplotlib.axes import Axes

from fhe_assay.analysis.estimate import rounded
from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
    in_words,
    style_of,
)
from fhe_assay.exhibits.general._columns import TIME, estimate, labeller, recorded

# A row's cost is the first of these that it has; models have counts and no time.
_COSTS = (TIME, "cycles", "counted work", "multiplications")
_AGAINST = ("largest error", "upload", "depth")
_PANELS_ACROSS = 2

Cells = Mapping[str, Any]


def tabulate(results: Results) -> Table:
    label = labeller(results)
    rows = []
    for row in results:
        cost = next((heading for heading in _COSTS if recorded(row, heading)), TIME)
        cells: dict[str, Label | Estimate] = {**label(row), cost: estimate(row, cost)}
        rows.append(cells | {h: estimate(row, h) for h in _AGAINST if recorded(row, h)})
    reading = (
        "Lower and further left is better. A line joins a variant's cases where they differ in "
        "one setting. Wrong answers are not drawn."
    )
    table = Table("Trade-off", reading, rows)
    return replace(table, caption=" ".join([*_findings(table), reading]))


def _findings(table: Table) -> list[str]:
    """The winner on each axis of each panel, where no rival's interval reaches its own."""
    sentences: dict[tuple[str, str], str] = {}
    for (workload, *headings), rows in _panels(table).items():
        for heading in filter(None, headings):
            cells = [(f"{row['variant']} on {row['backend']}", row[heading]) for row in rows]
            winner, best = min(cells, key=lambda each: rounded(each[1].value))
            rivals = [rounded(cell.plausible[0]) for name, cell in cells if name != winner]
            if rivals and rounded(best.plausible[1]) < min(rivals):
                words = f"For {workload}, {heading} is least with {winner}: {in_words([best])}."
                sentences.setdefault((workload, heading), words)
    return list(sentences.values())


def plot(table: Table, figure: Figure) -> None:
    panels = _panels(table)
    if not panels:
        figure.text(0.5, 0.5, "No case recorded a cost: the table says why.", ha="center")
        return
    across = min(len(panels), _PANELS_ACROSS)
    down = -(-len(panels) // across)
    figure.set_size_inches(3.5 * across, 0.6 + 2.5 * down)
    several_backends = len(table.distinct("backend")) > 1
    for place, ((workload, cost, against), rows) in enumerate(panels.items(), 1):
        series = defaultdict(list)
        for row in rows:
            series[row["variant"] + f" on {row['backend']}" * several_backends].append(row)
        axes = figure.add_subplot(down, across, place)
        for lane, (name, members) in enumerate(series.items()):
            _draw_series(axes, members, cost, against, name, lane)
        axes.set(title=workload, xlabel=_axis_label(rows, cost), xscale=_scale(rows, cost))
        if against:
            axes.set(ylabel=_axis_label(rows, against), yscale=_scale(rows, against))
        else:
            axes.set_yticks([])
    add_legend(figure)


def _panels(table: Table) -> dict[tuple[str, str, str], list[Cells]]:
    """By workload, cost and the quantity set against it, which is empty if there is none."""
    panels: dict[tuple[str, str, str], list[Cells]] = defaultdict(list)
    for row in table.rows:
        known = [
            heading
            for heading, cell in row.items()
            if isinstance(cell, Estimate) and not cell.missing and "wrong" not in cell.flags
        ]
        if cost := next((heading for heading in _COSTS if heading in known), None):
            for against in [heading for heading in _AGAINST if heading in known] or [""]:
                panels[str(row["workload"]), cost, against].append(row)
    # A quantity that is the same for all shows no trade-off, if another one does.
    flat = {
        key for key, rows in panels.items() if key[2] and len({r[key[2]].value for r in rows}) == 1
    }
    telling = {key[:2] for key in panels.keys() - flat}
    return {key: rows for key, rows in panels.items() if key not in flat or key[:2] not in telling}


def _draw_series(
    axes: Axes, rows: list[Cells], cost: str, against: str, name: str, lane: int
) -> None:
    """In the order of the sweep, which need not be that of the cost."""
    xs = [rounded(row[cost].value) for row in rows]
    # A point carries its cost's marks, since that is what may be modelled.
    ys = [
        Estimate(
            row[against].value if against else lane,
            spread=row[against].spread if against else None,
            basis=row[cost].basis,
            security=row[cost].security,
            marks=row[cost].marks,
            contrasts=row[cost].contrasts,
        )
        for row in rows
    ]
    first = len(axes.lines)
    draw_line(axes, xs, ys, name, lane, variant=rows[0]["variant"])
    colour = style_of(axes, name, rows[0]["variant"]).colour
    for row, y in zip(rows, ys, strict=True):
        if ends := row[cost].interval:
            axes.plot(list(map(rounded, ends)), [rounded(y.value)] * 2, "|-", color=colour, lw=0.6)
    labels = [heading for heading, cell in rows[0].items() if not isinstance(cell, Estimate)]
    if sum(len({row[heading] for row in rows}) > 1 for heading in labels) > 1:
        axes.lines[first].set_linestyle("none")


def _axis_label(rows: list[Cells], heading: str) -> str:
    unit = rows[0][heading].unit
    return f"{heading} ({unit})" if unit in ("s", "B") else heading


def _scale(rows: list[Cells], heading: str) -> str:
    values = [row[heading].value for row in rows]
    return "log" if 0 < 10 * min(values) < max(values) else "linear"
