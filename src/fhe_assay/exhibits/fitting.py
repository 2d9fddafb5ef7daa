"""Makes any exhibit's plot fit its page: legend, labels, empty panels, and a fixed layout."""

import itertools
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator

from fhe_assay.analysis.estimate import rounded
from fhe_assay.exhibits import legibility, ticks
from fhe_assay.exhibits.charts import POINT_KEYS, bar_look
from fhe_assay.exhibits.key import key_of

PAGE_SIZE = (7.0, 2.7)
COLUMN_SIZE = (3.4, 2.4)
_MOST_BARS_IN_A_COLUMN = 20
_LONGEST_LABEL = 64
_TICK_GAP_POINTS = 3
_NO_INTERVAL = "No whisker: one sample, or an unchecked model."


def fit_legend(figure: Figure, most_columns: int) -> None:
    """The figure grows by the legend's height, so that the panels keep theirs."""
    _narrow_lone_panel(figure)
    entries: dict[str, Any] = {}
    # The fullest panel sets the order.
    panels = (axes.get_legend_handles_labels() for axes in figure.axes)
    for handles, labels in sorted(panels, key=lambda panel: -len(panel[1])):
        entries |= dict(zip(labels, handles, strict=True))
    entries = dict(sorted(entries.items(), key=lambda entry: entry[0] in POINT_KEYS.values()))
    for basis in sorted(filter(None, key_of(figure).bar_bases)):
        entries[basis] = Patch(**bar_look(basis, "#444444"))
    if not entries:
        return
    width, height = figure.get_size_inches()
    labels = [textwrap.fill(label, min(_LONGEST_LABEL, int(width * 13))) for label in entries]
    for rows in itertools.count(-(-len(labels) // most_columns)):
        columns = -(-len(labels) // rows)
        legend = figure.legend(entries.values(), labels, loc="outside lower center", ncols=columns)
        box = legend.get_window_extent()
        if columns == 1 or box.width <= 0.97 * figure.bbox.width:
            break
        legend.remove()
    figure.set_size_inches(width, round(height + box.height / figure.dpi, 1))


def finish(figure: Figure, caveats: Sequence[str]) -> None:
    _narrow_lone_panel(figure)
    caveats = [*caveats, *[_NO_INTERVAL] * key_of(figure).lacks_intervals]
    if figure.axes and not any(map(_shows_data, figure.axes)):
        write_notice(figure, "Nothing to plot: the table says why.")
    elif caveats:
        _write_above(figure, caveats)
    for axes in figure.axes:
        _tidy(axes)
    _arrange(figure)
    if sum(_break_ticks(figure, axes) for axes in figure.axes):
        _slant_ticks(figure)
        _arrange(figure)
    if sum(_wrap_labels(axes) + _make_headroom(axes) for axes in figure.axes):
        _arrange(figure)
    # Laid out once for all formats, and rounded, since SVG names are hashes of these numbers.
    # With the engine "none", saving would draw everything twice.
    figure.set_layout_engine(None)
    for axes in figure.axes:
        left, bottom, width, height = (round(float(x), 4) for x in axes.get_position(True).bounds)
        axes.set_position((left, bottom, width, height))


def write_notice(figure: Figure, words: str) -> None:
    """Put these words in place of all else."""
    lines = textwrap.wrap(words, 56, max_lines=8)
    figure.clear()
    figure.set_size_inches(COLUMN_SIZE[0], 0.3 + 0.14 * len(lines))
    figure.text(0.5, 0.5, "\n".join(lines), ha="center", va="center")


def _write_above(figure: Figure, caveats: Sequence[str]) -> None:
    """Under any title of the exhibit's. The figure grows, so that the panels keep their height."""
    width, height = figure.get_size_inches()
    lines = [line for words in caveats for line in textwrap.wrap(words, int(width * 18))]
    figure.suptitle("\n".join(filter(None, [figure.get_suptitle(), *lines])), size=6.5)
    figure.set_size_inches(width, round(height + 0.11 * len(lines), 1))


def _arrange(figure: Figure) -> None:
    if figure.axes and (engine := figure.get_layout_engine()):
        engine.execute(figure)


def _narrow_lone_panel(figure: Figure) -> None:
    untouched = tuple(figure.get_size_inches()) == PAGE_SIZE and not figure.legends
    if untouched and len(figure.axes) == 1:
        axes = figure.axes[0]
        if (
            len(axes.patches) <= _MOST_BARS_IN_A_COLUMN
            and len(axes.get_legend_handles_labels()[1]) <= 8
        ):
            figure.set_size_inches(*COLUMN_SIZE)


def _tidy(axes: Axes) -> None:
    ticks.drop_minor(axes.xaxis)
    ticks.drop_minor(axes.yaxis)
    if axes.axison and not _shows_data(axes):
        axes.set_axis_off()
        axes.text(
            0.5,
            0.5,
            "no result:\nsee the table",
            ha="center",
            va="center",
            transform=axes.transAxes,
            color="#555555",
        )
        return
    if axes.get_yscale() == "log":
        _ground_bars(axes)
        _write_zeros(axes)
    # Labels start level, whatever the exhibit guessed; `_slant_ticks` turns those that need it.
    if any(label.get_rotation() for label in axes.get_xticklabels()):
        axes.tick_params(axis="x", labelrotation=0)
        for label in axes.get_xticklabels():
            label.set(horizontalalignment="center", rotation_mode="default")
    for limits, fix in ((axes.get_xlim(), axes.set_xlim), (axes.get_ylim(), axes.set_ylim)):
        fix(*(rounded(float(limit)) for limit in limits))
    ticks.label_plainly(axes.xaxis)
    ticks.label_plainly(axes.yaxis)
    in_data = [line for line in axes.lines if line.get_transform() is axes.transData]
    if xs := [x for line in in_data for x in np.asarray(line.get_xydata())[:, 0]]:
        ticks.keep_whole(axes.xaxis, xs)


def _shows_data(axes: Axes) -> bool:
    """A reference line, such as `axhline` draws, is not data."""
    lines = (line for line in axes.lines if line.get_transform() is axes.transData)
    others = axes.patches or axes.collections or axes.images or axes.texts
    return bool(others) or any(np.size(line.get_xdata()) for line in lines)


def _write_zeros(axes: Axes) -> None:
    """A logarithmic axis has no place for 0: a line would plunge, and a bar look unmeasured."""
    bars = (patch for patch in axes.patches if isinstance(patch, Rectangle))
    places = {bar.get_center()[0] for bar in bars if bar.get_height() == 0}
    for line in axes.lines:
        xs, ys = np.asarray(line.get_xydata()).T
        if line.get_transform() is axes.transData and (ys == 0).any():
            places |= set(xs[ys == 0]) if line.get_marker() not in ("_", "None") else set()
            line.set_ydata(np.where(ys == 0, np.nan, ys))
    if places:
        low, high = axes.get_ylim()
        axes.set_ylim(low * (low / high) ** 0.1, high)
    for x in sorted(places):
        axes.text(x, 0.01, "0", ha="center", va="bottom", transform=axes.get_xaxis_transform())


def _ground_bars(axes: Axes) -> None:
    """On a logarithmic axis the shortest bar would be a sliver."""
    if axes.patches and axes.get_autoscaley_on():
        low, high = axes.get_ylim()
        axes.set_ylim(low / 2, high)


def _wrap_labels(axes: Axes) -> int:
    """Break titles and axis labels that are longer than their panel; return how many."""
    box, wrapped = axes.get_window_extent(), 0
    for text, upright in ((axes.title, False), (axes.xaxis.label, False), (axes.yaxis.label, True)):
        if words := text.get_text():
            extent = text.get_window_extent()
            share = box.height / extent.height if upright else box.width / extent.width
            if share < 0.98:
                longest = max(map(len, words.splitlines()))
                text.set_text(textwrap.fill(words, max(12, int(longest * share * 0.92))))
                wrapped += 1
    return wrapped


def _make_headroom(axes: Axes) -> bool:
    """Raise the axis until the warnings above its bars are inside it; say if that was needed."""
    box, stretch = axes.get_window_extent(), 1.0
    for text in axes.texts:
        if isinstance(text, Annotation) and not text.get_in_layout():
            foot = axes.transData.transform(text.xy)[1]
            room = box.height - (text.get_window_extent().y1 - foot)
            stretch = max(stretch, (foot - box.y0) / max(room, box.height / 2))
    if stretch > 1:
        top = axes.transData.inverted().transform((0, box.y0 + round(stretch, 2) * box.height))[1]
        axes.set_ylim(top=float(f"{top:.4g}"))
    return stretch > 1


def _break_ticks(figure: Figure, axes: Axes) -> bool:
    """Break the horizontal axis's labels into lines if that parts them; say if they collided."""
    if not axes.axison or not overlap(shown_ticks(axes), figure.dpi):
        return False
    if isinstance(axes.xaxis.get_major_locator(), FixedLocator):
        places, limits = axes.get_xticks(), axes.get_xlim()
        words = [label.get_text().replace("-\n", "-") for label in axes.get_xticklabels()]
        longest = max(
            (len(word) for text in words for word in text.replace("-", "- ").split()), default=1
        )
        broken = [textwrap.fill(text, longest) for text in words]
        axes.set_xticks(places, broken)
        if overlap(shown_ticks(axes), figure.dpi) or any(text.count("\n") > 3 for text in broken):
            axes.set_xticks(places, [textwrap.fill(text, 32) for text in words])
        axes.set_xlim(limits)
    return True


def _slant_ticks(figure: Figure) -> None:
    """Turn the labels that still collide, all by one angle, and make room for them."""
    crowded = [a for a in figure.axes if a.axison and overlap(shown_ticks(a), figure.dpi)]
    if not crowded:
        return
    room = min(axes.get_window_extent().width / len(shown_ticks(axes)) for axes in crowded)
    tallest = max(t.get_window_extent().height for axes in crowded for t in shown_ticks(axes))
    angle = 90 if room < 1.6 * tallest else 45
    depths = {}
    for axes in crowded:
        axes.tick_params(axis="x", labelrotation=angle, labelrotation_mode="xtick")
        depth = max(label.get_window_extent().height for label in shown_ticks(axes))
        depths[round(axes.get_position().y0, 2)] = depth / figure.dpi
    figure.set_figheight(round(figure.get_figheight() + 0.7 * sum(depths.values()), 1))


def shown_ticks(axes: Axes) -> list[Text]:
    return list(legibility.shown_ticks(axes.xaxis))


def overlap(labels: Sequence[Text], dpi: float) -> bool:
    level = [label for label in labels if not label.get_rotation()]
    spans = sorted(tuple(label.get_window_extent().intervalx) for label in level)
    gap = _TICK_GAP_POINTS * dpi / 72
    return any(left[1] + gap > right[0] for left, right in itertools.pairwise(spans))
