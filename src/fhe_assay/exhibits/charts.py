"""Draws estimates in one style: intervals shown, basis and verdict visible in greyscale."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from fhe_assay.analysis.estimate import Estimate, rounded
from fhe_assay.workload.security import UNSAFE, worst

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
# Lines only: a pattern of dots adds 400 kB to an SVG for each colour.
HATCHES = {"modelled": "/////", "published": "xxxxx"}
_MARKERS = "osD^vPX*h"  # One more than the colours, so that a colour returns with another marker.
_LINES = {"modelled": "--", "published": ":"}
_FILLS: dict[str, dict[str, Any]] = {
    "modelled": {"markerfacecolor": "white"},
    "published": {"fillstyle": "left", "markerfacecoloralt": "white"},
}
POINT_KEYS = {"modelled": "hollow: modelled", "published": "half full: published"}
# A figure has one legend, so a label keeps its colour, and no other takes it, in every panel.
_BAR_SERIES: WeakKeyDictionary[object, dict[str, int]] = WeakKeyDictionary()


def draw_line(
    axes: Axes, xs: Sequence[Any], ys: Sequence[Estimate], label: str, style: int = 0
) -> None:
    """One series. `style` picks colour and marker; a point's filling shows its basis."""
    points = [(x, y) for x, y in zip(xs, ys, strict=True) if not y.missing]
    if not points:
        return
    colour, marker = COLOURS[style % len(COLOURS)], _MARKERS[style % len(_MARKERS)]
    bases = {y.basis or "" for _, y in points}
    common = next(iter(bases)) if len(bases) == 1 and bases <= set(_LINES) else ""
    look: dict[str, Any] = {"color": colour, "marker": marker}
    name = marked(label, [y for _, y in points], common)
    line = _LINES.get(common, "-")
    axes.plot(*_coordinates(points), linestyle=line, label=name, **look, **_FILLS.get(common, {}))
    for basis in () if common else sorted(bases & set(_LINES)):
        alike = [(x, y) for x, y in points if y.basis == basis]
        axes.plot(*_coordinates(alike), linestyle="none", **look, **_FILLS[basis])
        axes.plot([], [], "o", color="black", label=POINT_KEYS[basis], **_FILLS[basis])
    _draw_intervals(axes, points, colour)


def draw_bars(axes: Axes, groups: Sequence[str], series: Mapping[str, Sequence[Estimate]]) -> None:
    """A bar for each series in each group; modelled and published bars are hatched."""
    groups, series = _origins_on_groups(groups, series)
    known = _BAR_SERIES.setdefault(axes.figure, {})
    width = 0.8 / max(1, len(series))
    for index, (label, estimates) in enumerate(series.items()):
        colour = _bar_colour(known.setdefault(label, len(known)))
        shift = (index - (len(series) - 1) / 2) * width
        placed = zip(range(len(groups)), estimates, strict=True)
        drawn = [(place + shift, y) for place, y in placed if not y.missing]
        for hatch in (None, *HATCHES.values()):
            if alike := [(x, y) for x, y in drawn if HATCHES.get(y.basis or "") == hatch]:
                fill = "white" if hatch else colour
                look: dict[str, Any] = {"facecolor": fill, "edgecolor": colour, "hatch": hatch}
                axes.bar(*_coordinates(alike), width=width * 0.85, linewidth=0.6, **look)
        _draw_intervals(axes, drawn, "#909090" if colour == "#000000" else "black")
        for x, y in drawn if _partly_safe(estimates) else ():
            if y.security in UNSAFE:
                above: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "size": 6}
                top = rounded(y.interval[1] if y.interval else y.value)
                axes.annotate(y.security, (x, top), (0, 2), **above)
        if drawn:
            name = marked(label, [y for _, y in drawn])
            axes.plot([], [], "s", color=colour, markersize=6, label=name)
    axes.set_xticks(range(len(groups)), [str(group) for group in groups])
    if groups:
        axes.set_xlim(-0.55, len(groups) - 0.45)


def marked(label: str, estimates: Sequence[Estimate], extra: str | None = "") -> str:
    """The label with the series' verdict where that is unsafe, its marks, and its machines."""
    label = str(label)
    verdict = worst(estimate.security for estimate in estimates)
    unsafe = f"{'partly ' * _partly_safe(estimates)}{verdict}" if verdict in UNSAFE else ""
    origins = (word if whole else f"partly {word}" for word, whole in _origins(estimates).items())
    marks = [unsafe, *origins, extra]
    unsaid = [mark for mark in marks if mark and f"({mark})" not in label]
    if label.startswith("_"):
        label = f"\N{ZERO WIDTH SPACE}{label}"  # Else matplotlib leaves it out of the legend.
    return f"{label} ({', '.join(unsaid)})" if unsaid else label


def _origins(estimates: Sequence[Estimate]) -> dict[str, bool]:
    """The marks and machines among our own numbers, and whether each holds for them all."""
    ours = [
        {*y.marks, *(each.name for each in y.contrasts if each.kind == "machines")}
        for y in estimates
        if not y.missing and y.basis != "published"
    ]
    return {word: all(word in each for each in ours) for word in sorted(set[str]().union(*ours))}


def _origins_on_groups(
    groups: Sequence[str], series: Mapping[str, Sequence[Estimate]]
) -> tuple[Sequence[str], Mapping[str, Sequence[Estimate]]]:
    """Where builds or machines differ by group and not by series, the groups' names say so."""
    by_group = [_origins(bars) for bars in zip(*series.values(), strict=True)]
    legend_serves = all(all(_origins(bars).values()) for bars in series.values())
    if legend_serves or not all(all(origins.values()) for origins in by_group):
        return groups, series
    named = zip(groups, by_group, strict=True)
    names = [f"{group}\n({', '.join(origins)})" if origins else group for group, origins in named]
    bare = {
        label: [replace(y, marks=frozenset(), contrasts=frozenset()) for y in bars]
        for label, bars in series.items()
    }
    return names, bare


def _partly_safe(estimates: Sequence[Estimate]) -> bool:
    return any(each.security and each.security not in UNSAFE for each in estimates)


def _bar_colour(index: int) -> str:
    """Bars have no marker, so a colour that returns is paler."""
    lap, place = divmod(index, len(COLOURS))
    channels = bytes.fromhex(COLOURS[place][1:])
    return "#" + bytes(255 - (255 - channel) // (lap + 1) for channel in channels).hex().upper()


def _coordinates(points: Sequence[tuple[Any, Estimate]]) -> tuple[list[Any], list[float]]:
    return [x for x, _ in points], [rounded(y.value) for _, y in points]


def _draw_intervals(axes: Axes, points: Sequence[tuple[Any, Estimate]], colour: str) -> None:
    if known := [(x, y) for x, y in points if y.interval]:
        spreads = [
            [abs(rounded(end) - rounded(y.value)) for end in y.interval or ()] for _, y in known
        ]
        below_and_above = list(zip(*spreads, strict=True))
        axes.errorbar(
            *_coordinates(known),
            below_and_above,
            fmt="none",
            ecolor=colour,
            capsize=1.2,
            lw=0.6,
            capthick=0.6,
        )
