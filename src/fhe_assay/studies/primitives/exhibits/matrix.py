"""Operation against library, with the winner where the intervals part."""

from collections.abc import Mapping, Sequence
from typing import Any

from fhe_assay.exhibits.api import (
    COLOURS,
    Axes,
    Estimate,
    Figure,
    Results,
    Table,
    add_legend,
    marked,
)
from fhe_assay.studies.primitives.exhibits._contests import BESIDE, RULE, contests, finding
from fhe_assay.studies.primitives.exhibits._shared import Cells, in_order, real, seconds

_MARKERS = "osD^vPXh"
_NO_WINNER = "undecided"


def tabulate(results: Results) -> Table:
    listed = contests(results)
    rows: list[Cells] = [
        {
            "setting": each.setting,
            "operation": each.operation,
            **{backend: entry.time for backend, entry in each.entries.items()},
            "fastest": each.winner or _NO_WINNER * (len(each.rivals) > 1),
        }
        for each in listed
    ]
    return Table(
        "Which library is fastest",
        f"{finding(listed)} {RULE} The table `comparison` has each one's primes and precision.",
        in_order(rows, ["setting", "operation", *results.values("backend"), "fastest"]),
    )


def plot(table: Table, figure: Figure) -> None:
    panels: dict[str, list[Mapping[str, Any]]] = {}
    for row in table.rows:
        if _times(row) and row["operation"] not in BESIDE:
            panels.setdefault(str(row["setting"]), []).append(row)
    drawn = [row for rows in panels.values() for row in rows]
    backends = [name for name in table.columns if any(name in _times(row) for row in drawn)]
    names = {b: marked(b, [row[b] for row in drawn if b in _times(row)]) for b in backends}
    settings = list(panels)
    lines = [settings[start : start + 2] for start in range(0, len(settings), 2)]
    heights = [max(len(panels[setting]) for setting in line) for line in lines]
    figure.set_size_inches(7, 0.36 * sum(heights) + 0.65 * len(lines) + 0.2)
    grid = figure.add_gridspec(max(1, len(lines)), 2, height_ratios=heights or [1])
    for place, setting in enumerate(settings):
        axes = figure.add_subplot(grid[divmod(place, 2)])
        _draw_panel(axes, panels[setting], names)
        axes.set_title(setting)
    add_legend(figure)


def _times(row: Mapping[str, Any]) -> dict[str, Estimate]:
    """A time in cleartext would leave no room on the axis for the others."""
    return {name: cell for name, cell in row.items() if isinstance(cell, Estimate) and real(cell)}


def _draw_panel(axes: Axes, rows: Sequence[Mapping[str, Any]], names: Mapping[str, str]) -> None:
    labels, styles = [], list(names)
    for place, row in enumerate(rows):
        times = _times(row)
        least = min(time.value for time in times.values())
        labels.append(f"{row['operation']}\n{seconds(least)}")
        axes.axhspan(place - 0.5, place + 0.5, color="#F2F2F2" if place % 2 else "white", lw=0)
        for turn, (backend, time) in enumerate(times.items()):
            style, y = (
                styles.index(backend),
                place + (turn - (len(times) - 1) / 2) * 0.8 / len(times),
            )
            x, low, high = (
                round(v / least, 4) for v in (time.value, *(time.interval or [time.value] * 2))
            )
            colour, marker = COLOURS[style % len(COLOURS)], _MARKERS[style % len(_MARKERS)]
            axes.plot([low, high], [y, y], color=colour)
            axes.plot(x, y, marker, color=colour, label=names[backend])
            if row.get("fastest") == backend:
                ring: dict[str, Any] = {"markersize": 9, "fillstyle": "none", "color": "black"}
                axes.plot(x, y, "o", markeredgewidth=0.7, label="fastest", **ring)
    axes.axvline(1, color="#999999", lw=0.5)
    axes.set_yticks(range(len(rows)), labels)
    axes.grid(visible=False)
    axes.set(xscale="log", ylim=(len(rows) - 0.5, -0.5), xlabel="time over the least of its row")
