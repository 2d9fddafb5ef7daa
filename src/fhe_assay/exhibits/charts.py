"""Draws estimates in one style: intervals shown, basis and verdict visible in greyscale."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.security import UNSAFE, worst

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
_MARKERS = "osD^vPX*"
_HATCHES = {"modelled": "/////", "published": "....."}
_LINES = {"modelled": "--", "published": ":"}


def draw_line(
    axes: Axes, xs: Sequence[Any], ys: Sequence[Estimate], label: str, style: int = 0
) -> None:
    """One series. `style` picks colour and marker; modelled and published points are hollow."""
    points = [(x, y) for x, y in zip(xs, ys, strict=True) if not y.missing]
    if not points:
        return
    colour, marker = COLOURS[style % len(COLOURS)], _MARKERS[style % len(_MARKERS)]
    bases = {y.basis for _, y in points}
    basis = next(iter(bases)) if len(bases) == 1 else None
    mixed = "hollow: modelled" if len(bases) > 1 and "modelled" in bases else ""
    axes.plot(
        [x for x, _ in points],
        [y.value for _, y in points],
        color=colour,
        marker=marker,
        markerfacecolor="white" if basis in _LINES else colour,
        linestyle=_LINES.get(basis or "", "-"),
        label=marked(label, [y for _, y in points], basis if basis in _LINES else mixed),
    )
    for x, y in points:
        if y.basis in _LINES:
            axes.plot([x], [y.value], color=colour, marker=marker, markerfacecolor="white")
        _draw_interval(axes, x, y, colour)


def draw_bars(axes: Axes, groups: Sequence[str], series: Mapping[str, Sequence[Estimate]]) -> None:
    """A bar for each series in each group; modelled and published bars are hatched."""
    width = 0.8 / max(1, len(series))
    for index, (label, estimates) in enumerate(series.items()):
        colour = COLOURS[index % len(COLOURS)]
        places = np.arange(len(groups)) + (index - (len(series) - 1) / 2) * width
        drawn = [(x, y) for x, y in zip(places, estimates, strict=True) if not y.missing]
        for x, y in drawn:
            hatch = _HATCHES.get(y.basis or "")
            fill = "white" if hatch else colour
            axes.bar(x, y.value, width * 0.9, facecolor=fill, edgecolor=colour, hatch=hatch)
            _draw_interval(axes, x, y, "black")
        if drawn:
            name = marked(label, [y for _, y in drawn])
            axes.plot([], [], "s", color=colour, markersize=6, label=name)
    axes.set_xticks(range(len(groups)), groups)


def add_legend(figure: Figure, columns: int = 3) -> None:
    """One legend under all panels, which also explains the hatching that they use."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    used = {patch.get_hatch() for axes in figure.axes for patch in axes.patches}
    for basis, hatch in _HATCHES.items():
        if hatch in used:
            entries[basis] = Patch(facecolor="white", edgecolor="black", hatch=hatch)
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)


def marked(label: str, estimates: Sequence[Estimate], extra: str | None = "") -> str:
    """The label with the series' verdict, where that is unsafe."""
    verdict = worst(estimate.security for estimate in estimates)
    marks = [verdict if verdict in UNSAFE else "", extra if extra and extra not in label else ""]
    return f"{label} ({', '.join(filter(None, marks))})" if any(marks) else label


def _draw_interval(axes: Axes, x: Any, y: Estimate, colour: str) -> None:
    if y.interval:
        low, high = y.interval
        spread = [[y.value - low], [high - y.value]]
        axes.errorbar([x], [y.value], spread, fmt="none", ecolor=colour, capsize=1.5, lw=0.7)
