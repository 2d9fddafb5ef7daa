"""Draws estimates in one style: intervals shown; series, basis and verdict told without colour."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fhe_assay.analysis.estimate import Estimate, rounded
from fhe_assay.exhibits.key import Key, Style, blend, key_of
from fhe_assay.workload.security import UNSAFE, worst

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Points = Sequence[tuple[Any, Estimate]]

_LINES = {"modelled": "--", "published": ":"}
_FILLS: dict[str, dict[str, Any]] = {
    "modelled": {"markerfacecolor": "white"},
    "published": {"fillstyle": "left", "markerfacecoloralt": "white"},
}
POINT_KEYS = {"modelled": "hollow: modelled", "published": "half full: published"}
_WARNING_COLOUR = "#A31500"
_FOOT_POINTS = 4.5


def draw_line(
    axes: Axes,
    xs: Sequence[Any],
    ys: Sequence[Estimate],
    label: str,
    style: int = 0,
    *,
    variant: str | None = "",
) -> None:
    """One series; a point's filling shows its basis.

    It has the colour and marker of its `variant`, or of the one that the label names. Failing
    both, or if `variant` is None, `style` picks them.
    """
    points = [(x, y) for x, y in zip(xs, ys, strict=True) if not y.missing]
    if not points:
        return
    bases = {y.basis or "" for _, y in points}
    common = next(iter(bases)) if len(bases) == 1 and bases <= set(_LINES) else ""
    theirs = common == "published"
    colour, marker = _key(axes).style(str(label), variant, number=style, published=theirs)
    look: dict[str, Any] = {"color": colour, "marker": marker}
    name = marked(label, [y for _, y in points], common)
    line = _LINES.get(common, "-")
    axes.plot(*_coordinates(points), linestyle=line, label=name, **look, **_FILLS.get(common, {}))
    for basis in () if common else sorted(bases & set(_LINES)):
        alike = [(x, y) for x, y in points if y.basis == basis]
        axes.plot(*_coordinates(alike), linestyle="none", **look, **_FILLS[basis])
        axes.plot([], [], "o", color="black", label=POINT_KEYS[basis], **_FILLS[basis])
    _draw_intervals(axes, points, colour)


def draw_bars(
    axes: Axes,
    groups: Sequence[str],
    series: Mapping[str, Sequence[Estimate]],
    *,
    variants: Mapping[str, str] | None = None,
) -> dict[str, list[float]]:
    """A bar for each series in each group; return where they stand.

    `variants` names the variant of a series whose label does not.
    """
    groups, series = _origins_on_groups(groups, series)
    width = 0.8 / max(1, len(series))
    places = {}
    for index, (label, estimates) in enumerate(series.items()):
        shift = (index - (len(series) - 1) / 2) * width
        places[label] = [place + shift for place in range(len(groups))]
        drawn = [(x, y) for x, y in zip(places[label], estimates, strict=True) if not y.missing]
        if drawn:
            variant = (variants or {}).get(label, "")
            _draw_series(axes, drawn, label, variant, width, alone=len(series) == 1)
    axes.set_xticks(range(len(groups)), [str(group) for group in groups])
    if len(series) > 1:
        axes.tick_params(axis="x", length=0, pad=2 * _FOOT_POINTS + 1)
    if groups:
        axes.set_xlim(-0.55, len(groups) - 0.45)
    return places


def style_of(axes: Axes, label: str, variant: str = "") -> Style:
    """The colour and marker of a series, for what is drawn with matplotlib's own methods."""
    return _key(axes).style(label, variant)


def bar_look(basis: str | None, colour: str) -> dict[str, Any]:
    """Solid, striped or empty. Stripes are lines: dots add 400 kB to an SVG for each colour."""
    looks: dict[str | None, dict[str, Any]] = {
        "modelled": {"facecolor": blend(colour, 255, 0.8), "hatch": "//////"},
        "published": {"facecolor": "white", "linewidth": 1.1},
    }
    return {"facecolor": colour, "edgecolor": colour, "linewidth": 0.6} | looks.get(basis, {})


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


def _key(axes: Axes) -> Key:
    return key_of(axes.get_figure(root=True))


def _draw_series(
    axes: Axes, bars: Points, label: str, variant: str, width: float, *, alone: bool
) -> None:
    estimates = [y for _, y in bars]
    bases = {y.basis if y.basis in _FILLS else "" for y in estimates}
    theirs = bases == {"published"}
    colour, marker = _key(axes).style(str(label), variant, published=theirs)
    _key(axes).bar_bases |= bases
    for basis in sorted(bases):
        alike = [(x, y) for x, y in bars if (y.basis if y.basis in _FILLS else "") == basis]
        axes.bar(*_coordinates(alike), width=width * 0.8, **bar_look(basis, colour))
    dark = max(bytes.fromhex(colour[1:])) < 140 and not bases & set(_FILLS)
    _draw_intervals(axes, bars, "#8C8C8C" if dark else "black")
    for x, y in bars:
        if y.security == "broken" or (y.security in UNSAFE and _partly_safe(estimates)):
            _warn_above(axes, x, y)
    look: dict[str, Any] = {"color": colour, "marker": marker, "linestyle": "none"}
    look |= _FILLS["published"] if theirs else {}
    axes.plot([], [], markersize=5.5, label=marked(label, estimates), **look)
    if not alone:
        _mark_feet(axes, [x for x, _ in bars], look)


def _warn_above(axes: Axes, x: float, bar: Estimate) -> None:
    """Upright, so that neighbours do not collide; the fitting makes room for it."""
    top = rounded(bar.interval[1] if bar.interval else bar.value)
    look: dict[str, Any] = {"size": 6, "rotation": 90, "color": _WARNING_COLOUR, "in_layout": False}
    look["bbox"] = {"facecolor": "white", "edgecolor": "none", "pad": 0.3}
    axes.annotate(
        bar.security, (x, top), (0, 2), textcoords="offset points", ha="center", va="bottom", **look
    )


def _mark_feet(axes: Axes, xs: Sequence[float], look: Mapping[str, Any]) -> None:
    """The legend's marker stands under each bar, for readers who cannot tell the colours."""
    from matplotlib.lines import Line2D  # Tables need no matplotlib.
    from matplotlib.transforms import offset_copy

    figure = axes.get_figure(root=True)
    below = offset_copy(axes.get_xaxis_transform(), figure, y=-_FOOT_POINTS, units="points")
    feet = Line2D(xs, [0] * len(xs), markersize=3.2, markeredgewidth=0.4, transform=below, **look)
    feet.set(clip_on=False, in_layout=False)
    axes.add_artist(feet)


def _coordinates(points: Points) -> tuple[list[Any], list[float]]:
    return [x for x, _ in points], [rounded(y.value) for _, y in points]


def _draw_intervals(axes: Axes, points: Points, colour: str) -> None:
    _key(axes).lacks_intervals |= any(y.spread and not y.interval for _, y in points)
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
