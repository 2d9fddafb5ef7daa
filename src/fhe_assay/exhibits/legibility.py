"""Finds the labels of a finished figure that overlap each other or leave the page."""

import itertools
from collections.abc import Iterator

from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

# A line's box is higher than its letters, and a little wider.
_SLACK_POINTS = (0.25, 1.0)


def flaws(figure: Figure) -> list[str]:
    _put_in_place(figure)
    shown = [(" ".join(text.get_text().split()), _outline(text, figure)) for text in labels(figure)]
    boxed = [(words, outline, outline.get_extents()) for words, outline in shown]
    page = figure.bbox.padded(0.5)
    found = [
        f"'{words}' is cut off"
        for words, _, box in boxed
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    found += (
        f"'{a}' overlaps '{b}'"
        for (a, outline, box), (b, other, other_box) in itertools.combinations(boxed, 2)
        if box.overlaps(other_box) and outline.intersects_path(other, filled=True)
    )
    for legend in figure.legends:
        box = legend.get_window_extent()
        found += ("the legend overlaps a panel" for a in figure.axes if box.overlaps(a.bbox))
    return list(dict.fromkeys(found))


def labels(figure: Figure) -> list[Text]:
    """All the text that is drawn."""
    texts = list(figure.texts)
    for axes in figure.axes:
        texts += (child for child in axes.get_children() if isinstance(child, Text))
        for axis in (axes.xaxis, axes.yaxis) if axes.axison else ():
            texts += [axis.label, *shown_ticks(axis)] if axis.get_visible() else []
    for legend in _legends(figure):
        texts += [legend.get_title(), *legend.get_texts()]
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def shown_ticks(axis: Axis) -> Iterator[Text]:
    low, high = sorted(axis.get_view_interval())
    for label in axis.get_majorticklabels():
        if label.get_text() and low <= label.get_position()[axis is not axis.axes.xaxis] <= high:
            yield label


def _legends(figure: Figure) -> list[Legend]:
    return [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]


def _put_in_place(figure: Figure) -> None:
    """Titles and legends move when they are drawn. Drawing all else would take much longer."""
    for axes in figure.axes:
        axes.get_tightbbox(bbox_extra_artists=[])
    renderer = RendererAgg(1, 1, figure.dpi)  # type: ignore[no-untyped-call]
    for legend in _legends(figure):
        legend.draw(renderer)


def _outline(text: Text, figure: Figure) -> Path:
    """Turned with the text: the upright boxes of slanted labels overlap where these do not."""
    box, angle = text.get_window_extent(), text.get_rotation()
    text.set_rotation(0)
    level = text.get_window_extent()
    text.set_rotation(angle)
    sides = zip((level.width, level.height), _SLACK_POINTS, strict=True)
    width, height = (side - 2 * slack * figure.dpi / 72 for side, slack in sides)
    placed = Affine2D().translate(-0.5, -0.5).scale(width, height).rotate_deg(angle)
    placed.translate((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)
    return Path.unit_rectangle().transformed(placed)
