"""Which results make up a declared exhibit or claim: the same when planning and when drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from fhe_assay.records.selection import Partners, Point, grouped, only, select, varying
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.study import Quantity


@dataclass(frozen=True)
class Layout:
    row_keys: list[str]
    column_key: str | None
    rows: list[list[Point]]
    """No two points of a row are in the same column."""
    x: str


def layout(exhibit: Exhibit, points: Sequence[Point]) -> Layout:
    chosen = select(points, exhibit.where)
    plotted = [key for key in (exhibit.panels, exhibit.x) if key]
    down = [*(exhibit.rows or ()), *plotted]
    column = exhibit.columns or (None if "variant" in down else "variant")
    keys = [*(varying(chosen) if exhibit.rows is None else ()), *down]
    # A backend from outside can join any sweep, and every number names its library.
    keys = keys if "backend" in (exhibit.rows or ()) else ["backend", *keys]
    keys = [key for key in dict.fromkeys(keys) if key != column]
    rows = _nested(chosen, keys)
    for row in rows:
        for cell in grouped(row, [column] if column else []).values():
            only(cell, "a cell", "add that to `rows`, or choose one in `where`")
    across = (key for key in reversed(keys) if key not in (exhibit.panels, "variant"))
    return Layout(keys, column, rows, exhibit.x or next(across, column or "variant"))


def _nested(points: list[Point], keys: Sequence[str]) -> list[list[Point]]:
    if not keys:
        return [points] if points else []
    return [row for group in grouped(points, keys[:1]).values() for row in _nested(group, keys[1:])]


def sides(quantity: Quantity) -> list[dict[str, object]]:
    """What a claim compares; a plain value has one side."""
    picks = quantity.order or [quantity.of or {}, *([quantity.over] if quantity.over else [])]
    return [dict(pick) for pick in picks]


def comparisons(
    quantity: Quantity, points: Sequence[Point], backend: str
) -> list[list[Point | None]]:
    """A point for each side, in each case that the claim covers. The first is on this backend."""
    first, *others = sides(quantity)
    leading = select(select(points, quantity.where | first), {"backend": backend})
    if leading and not (quantity.take or quantity.order):
        only(leading, "it", "choose one in `where`, or `take` the smallest or the largest")
    partners = [Partners(points, pick) for pick in others]
    return [[each, *(side.of(each) for side in partners)] for each in leading]
