"""The table of a declared exhibit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from fhe_assay.analysis.declared import Readings
from fhe_assay.analysis.estimate import Estimate, published
from fhe_assay.analysis.inputs import data_notes
from fhe_assay.analysis.results import Results
from fhe_assay.exhibits.declared.captions import Number, finding
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.exhibits.wording import listed
from fhe_assay.records.layouts import Layout, layout
from fhe_assay.records.selection import Partners, Point, grouped, matches, named
from fhe_assay.records.titles import worded
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.metrics import default_unit
from fhe_assay.system.errors import InputError

_FINDING = "{finding}"


@dataclass(frozen=True)
class Entry:
    """A number of the table, with what it is a number of."""

    row: int
    heading: str
    point: Point
    quantity: str
    is_published: bool


@dataclass(frozen=True, kw_only=True)
class DeclaredTable(Table):
    exhibit: Exhibit
    layout: Layout
    entries: list[Entry]


def label(exhibit: Exhibit, value: Any) -> Label:
    number = isinstance(value, int | float) and not isinstance(value, bool)
    return exhibit.labels.get(worded(value)) or (value if number else worded(value))


def quantity_label(exhibit: Exhibit, quantity: str) -> str:
    if exhibit.baseline and quantity == exhibit.compare and quantity not in exhibit.labels:
        over = "over" if quantity == "ratio" else "speed-up over"
        return f"{over} {_baseline_label(exhibit)}"
    return str(label(exhibit, quantity))


def setting_label(exhibit: Exhibit, key: str, value: Any) -> str:
    """A bare number would not say what it counts."""
    shown = label(exhibit, value)
    bare = not isinstance(value, str) and worded(value) not in exhibit.labels
    return f"{label(exhibit, key)}={shown}" if bare else str(shown)


def tabulate(name: str, exhibit: Exhibit, results: Results) -> DeclaredTable:
    readings = Readings(results)
    for metric in exhibit.metric:
        readings.require(metric)
    laid = layout(exhibit, readings.points)
    partners = Partners(readings.points, exhibit.baseline) if exhibit.baseline else None
    entries, cells = [], defaultdict[int, dict[str, Estimate]](dict)
    for index, points in enumerate(laid.rows):
        for each in points:
            for quantity, cell, theirs in _numbers(
                exhibit, laid, each, readings, partners, results
            ):
                heading = _heading(exhibit, laid, each, quantity, theirs=theirs)
                if heading in cells[index]:
                    raise InputError(f"two numbers fall in one cell of the column '{heading}'")
                cells[index][heading] = cell
                entries.append(Entry(index, heading, each, quantity, theirs))
    # Rows may lack columns, and a table takes its order from the first row.
    headings = list(
        dict.fromkeys(e.heading for q in exhibit.quantities for e in entries if e.quantity == q)
    )
    keys: dict[str, str] = {}
    for key in laid.row_keys:
        heading = str(label(exhibit, key))
        # A setting may share its name with a result.
        keys[f"{heading} (set)" if heading in (*headings, *keys) else heading] = key
    rows = []
    for index, points in enumerate(laid.rows):
        labels = {heading: label(exhibit, points[0][key]) for heading, key in keys.items()}
        rows.append({**labels, **{heading: cells[index].get(heading, "") for heading in headings}})
    caption = exhibit.caption or f"{_caption(exhibit, laid)} {_FINDING}"
    return DeclaredTable(
        exhibit.title or name,
        caption.replace(_FINDING, _finding(exhibit, laid, entries, cells)).strip(),
        rows,
        [*exhibit.notes, *_notes(exhibit), *data_notes(results)],
        exhibit=exhibit,
        layout=laid,
        entries=entries,
    )


def full_quantity_label(exhibit: Exhibit, quantity: str) -> str:
    """Away from its table, a ratio must say what it is a ratio of."""
    name = quantity_label(exhibit, quantity)
    bare = exhibit.baseline and quantity == "ratio" and quantity not in exhibit.labels
    return f"{quantity_label(exhibit, exhibit.metric[0])} {name}" if bare else name


def _finding(
    exhibit: Exhibit, laid: Layout, entries: list[Entry], cells: dict[int, dict[str, Estimate]]
) -> str:
    """On the comparison if there is one, and else on the first metric."""
    quantity = exhibit.compare if exhibit.baseline else exhibit.metric[0]
    own = [e for e in entries if e.quantity == quantity]
    theirs = {e.point: cells[e.row][e.heading] for e in own if e.is_published}
    ours = {
        e.point: cells[e.row][e.heading]
        for e in own
        if not e.is_published and not (exhibit.baseline and matches(e.point, exhibit.baseline))
    }
    settings = filter(None, (laid.column_key, *laid.row_keys))
    keys = [key for key in settings if key == "variant" or len(grouped(ours, [key])) > 1]
    numbers = [
        Number(
            ", ".join(setting_label(exhibit, key, each[key]) for key in keys),
            str(label(exhibit, each["backend"])),
            cell,
            theirs.get(each),
        )
        for each, cell in ours.items()
    ]
    return finding(full_quantity_label(exhibit, quantity), numbers)


def _numbers(
    exhibit: Exhibit,
    laid: Layout,
    each: Point,
    readings: Readings,
    partners: Partners | None,
    results: Results,
) -> Iterator[tuple[str, Estimate, bool]]:
    """With whether it is the paper's."""
    for quantity in exhibit.quantities:
        if partners and quantity == exhibit.compare:
            partner = partners.of(each)
            if partner is each and laid.column_key in (exhibit.baseline or ()):
                continue
            own = readings.value(each, exhibit.metric[0])
            base = readings.partner_value(partner, exhibit.baseline or {}, exhibit.metric[0])
            ours, unit = own / base if quantity == "ratio" else base / own, "ratio"
        else:
            ours = readings.value(each, quantity)
            unit = default_unit(quantity) if ours.missing else ours.unit
        yield quantity, ours, False
        for column in exhibit.published:
            figure = column.values.get(worded(each[column.by]))
            if column.of == quantity and figure is not None and matches(each, column.where):
                claimed = isinstance(figure, str)
                theirs = (
                    results.published(str(figure), unit)
                    if claimed
                    else published(float(figure), unit)
                )
                if readings.rows[each].security == "broken":
                    theirs = replace(theirs, security="broken")
                yield quantity, theirs.noted(f"source: {column.source}"), True


def _heading(exhibit: Exhibit, laid: Layout, each: Point, quantity: str, *, theirs: bool) -> str:
    key, heading = laid.column_key, quantity_label(exhibit, quantity)
    if key:
        column = setting_label(exhibit, key, each[key])
        if exhibit.metric == [quantity]:
            heading = column
        else:
            heading = f"{column} {heading}" if quantity == "ratio" else f"{column}, {heading}"
    return f"{heading}, {label(exhibit, 'published')}" if theirs else heading


def _baseline_label(exhibit: Exhibit) -> str:
    return ", ".join(setting_label(exhibit, k, v) for k, v in (exhibit.baseline or {}).items())


def _caption(exhibit: Exhibit, laid: Layout) -> str:
    metrics = listed([quantity_label(exhibit, metric) for metric in exhibit.metric])
    keys = listed([str(label(exhibit, k)) for k in (*laid.row_keys, laid.column_key) if k])
    return f"{metrics} by {keys}" + (f", at {named(exhibit.where)}." if exhibit.where else ".")


def _notes(exhibit: Exhibit) -> list[str]:
    if not exhibit.baseline or len(exhibit.metric) == 1:
        return []
    return [f"The {exhibit.compare} compares {quantity_label(exhibit, exhibit.metric[0])}."]
