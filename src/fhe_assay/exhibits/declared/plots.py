"""The figure of a declared exhibit: lines or bars, in a panel for each quantity."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from fhe_assay.analysis.estimate import Estimate, missing
from fhe_assay.exhibits.api import add_legend
from fhe_assay.exhibits.charts import draw_bars, draw_line
from fhe_assay.exhibits.declared.tables import (
    DeclaredTable,
    Entry,
    full_quantity_label,
    label,
    setting_label,
)
from fhe_assay.records.selection import grouped
from fhe_assay.records.titles import worded

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PANELS_ACROSS = 2
_MOST_TICKS = 12


def plot(table: DeclaredTable, figure: Figure) -> None:
    exhibit = table.exhibit
    panels: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in table.entries:
        key = exhibit.panels
        title = setting_label(exhibit, key, entry.point[key]) if key else ""
        if entry.quantity in (exhibit.y or exhibit.metric[:1]):
            panels[title, entry.quantity].append(entry)
    across = 3 if len(panels) == 3 else max(1, min(len(panels), _PANELS_ACROSS))
    down = -(-len(panels) // across)
    if down > 1:
        figure.set_size_inches(7, 0.4 + 2.3 * down)
    keys = _series_keys(table)
    styles: dict[str, int] = {}
    alike: dict[str, list[Axes]] = defaultdict(list)
    for place, ((title, quantity), entries) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(down, across, place)
        _draw_panel(axes, table, entries, keys, styles)
        alike[quantity].append(axes)
        name = full_quantity_label(exhibit, quantity)
        if exhibit.baseline and quantity == exhibit.compare:
            axes.axhline(1, color="grey", linewidth=0.7)
        unit = next((c.unit for e in entries if not (c := _cell(table, e)).missing), "")
        name += "" if unit in ("", "ratio", "count") else f" ({unit})"
        axes.set(title=title, xlabel=label(exhibit, table.layout.x), ylabel=name)
    if exhibit.baseline:
        _share_scale(alike[exhibit.compare])
    add_legend(figure)


def _share_scale(panels: list[Axes]) -> None:
    """Ratios are compared across panels by eye."""
    drawn = [axes for axes in panels if axes.get_legend_handles_labels()[0]]
    if len(drawn) > 1 and len({axes.get_yscale() for axes in drawn}) == 1:
        lows, highs = zip(*(axes.get_ylim() for axes in drawn), strict=True)
        for axes in drawn:
            axes.set_ylim(min(lows), max(highs))


def _series_keys(table: DeclaredTable) -> list[str]:
    """The settings that tell series apart. A parameter that only follows x does not."""
    laid = table.layout
    points = [each for row in laid.rows for each in row]
    keys = [
        key
        for key in (laid.column_key, *laid.row_keys)
        if key and key not in (laid.x, table.exhibit.panels) and len(grouped(points, [key])) > 1
    ]
    places = len(grouped(points, [laid.x]))
    return [
        key
        for key in keys
        if key in ("variant", "backend", "workload") or len(grouped(points, [laid.x, key])) > places
    ]


def _draw_panel(
    axes: Axes, table: DeclaredTable, entries: list[Entry], keys: list[str], styles: dict[str, int]
) -> None:
    exhibit, x = table.exhibit, table.layout.x
    xs = {worded(entry.point[x]): entry.point[x] for entry in entries}
    numeric = all(type(value) in (int, float) for value in xs.values())
    order = sorted(xs, key=xs.__getitem__) if numeric else list(xs)
    names = [str(label(exhibit, xs[each])) for each in order]
    series, variants = _series(table, entries, keys)
    ys = {name: [own.get(each, missing("")) for each in order] for name, own in series.items()}
    if exhibit.plot == "bars":
        draw_bars(axes, names, ys, variants=variants)
    else:
        places = [xs[each] for each in order] if numeric else list(range(len(order)))
        for name, values in ys.items():
            style = styles.setdefault(name, len(styles))
            draw_line(axes, places, values, name, style, variant=variants.get(name, ""))
        if "x" in exhibit.log:
            axes.set_xscale("log")
        if not numeric or len(order) <= _MOST_TICKS:
            axes.set_xticks(places, names)
            axes.set_xticks([], minor=True)
    drawn = [y.value for values in ys.values() for y in values if not y.missing]
    if "y" in exhibit.log and any(value < 0 for value in drawn):
        raise ValueError("log: a logarithmic axis has no place for a value below zero")
    if "y" in exhibit.log and any(drawn):
        axes.set_yscale("log")
    elif drawn and min(drawn) >= 0:
        axes.update_datalim([(0, 0)], updatex=False)
        axes.autoscale_view()
        axes.set_ylim(bottom=0)


def _series(
    table: DeclaredTable, entries: list[Entry], keys: list[str]
) -> tuple[dict[str, dict[str, Estimate]], dict[str, str]]:
    """By name and x; and the variant of each series that is named after one.

    Rows on several backends repeat a published figure, which is drawn once.
    """
    exhibit = table.exhibit
    series: dict[str, dict[str, Estimate]] = defaultdict(dict)
    variants = {}
    for entry in sorted(entries, key=lambda entry: entry.is_published):
        by_backend = any("backend" in (c.by, *c.where) for c in exhibit.published)
        own = [k for k in keys if k != "backend" or by_backend or not entry.is_published]
        fallback = "backend" if table.layout.x == "variant" else "variant"
        words = [setting_label(exhibit, k, entry.point[k]) for k in own or [fallback]]
        if entry.is_published:
            words = [*(words if own else ()), exhibit.labels.get("published", "in the paper")]
        if "variant" in (own or [fallback]):
            variants[", ".join(words)] = entry.point["variant"]
        if "wrong" not in (cell := _cell(table, entry)).flags:
            series[", ".join(words)][worded(entry.point[table.layout.x])] = cell
    return series, variants


def _cell(table: DeclaredTable, entry: Entry) -> Estimate:
    cell = table.rows[entry.row][entry.heading]
    assert isinstance(cell, Estimate)
    return cell
