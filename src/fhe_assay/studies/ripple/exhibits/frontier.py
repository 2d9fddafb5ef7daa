"""Time against error for every method, for few values and for many."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from fhe_assay.exhibits.api import (
    Axes,
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_line,
)
from fhe_assay.studies.ripple.exhibits._paper import FUNCTIONS
from fhe_assay.workload.security import UNSAFE

Cells = Mapping[str, Label | Estimate]
_COUNTS = {"1 value": 1, "64 values": 64, "4,096 values": 4096}
_POLYNOMIAL = "polynomial"
_HOLLOW = "hollow: modelled"


class Point(NamedTuple):
    error: float
    seconds: float
    family: str


def tabulate(results: Results) -> Table:
    rows = [
        _cells(row, results.facts["methods"])
        for (_,), own in results.groups("function")
        for row in own
    ]
    functions = dict.fromkeys(str(row["function"]) for row in rows)
    return Table(
        "Time against error",
        "CPU time on one thread against the largest error, on inputs of 16 fractional bits."
        + "".join(_finding(rows, function) for function in functions),
        rows,
        [
            "A table's error is over every input. A polynomial's is its bound, noise included.",
            "A batch takes the same time however few of its slots are used.",
            "The frontier leaves out results that are not secure.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    functions = table.distinct("function")
    figure.set_size_inches(7, 0.4 + 2.2 * len(functions))
    methods = list(dict.fromkeys((row["variant"], row["backend"]) for row in table.rows))
    grid = figure.subplots(len(functions), len(_COUNTS), sharex="row", sharey="row", squeeze=False)
    for function, panels in zip(functions, grid, strict=True):
        own = Table("", "", [row for row in table.rows if row["function"] == function])
        for count, axes in zip(_COUNTS, panels, strict=True):
            for style, (variant, backend) in enumerate(methods):
                errors, times = (
                    own.column(name, variant=str(variant), backend=str(backend))
                    for name in ("largest error", count)
                )
                pairs = sorted(
                    ((e.value, t) for e, t in zip(errors, times, strict=True) if e.value > 0),
                    key=lambda pair: pair[0],
                )
                xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
                draw_line(axes, xs, ys, f"{variant}, {backend}", style)
            axes.set(title=f"{function}, {count}", xscale="log", yscale="log")
            axes.set(xlabel="largest error")
            _draw_frontier(axes, _frontier(own.rows, count))
        panels[0].set(ylabel="CPU time for all (s)")
    _name_once(figure)
    add_legend(figure, columns=3)


def _name_once(figure: Figure) -> None:
    """A method is measured in one panel and modelled in the next, and needs only one key."""
    seen: set[str] = set()
    modelled = False
    for line in (line for axes in figure.axes for line in axes.lines):
        label = str(line.get_label())
        name = label.replace(" (modelled)", "").replace(", modelled)", ")")
        modelled |= name != label
        line.set_label("_" if name in seen else name)
        seen.add(name)
    if modelled and _HOLLOW not in seen:
        figure.axes[-1].plot([], [], "o", color="black", markerfacecolor="white", label=_HOLLOW)


def _draw_frontier(axes: Axes, points: Sequence[Point]) -> None:
    if not points:
        return
    errors, seconds, _ = zip(*points, strict=True)
    look: dict[str, Any] = {
        "color": "#BBBBBB",
        "linewidth": 4,
        "zorder": 1,
        "solid_capstyle": "round",
    }
    axes.plot(errors, seconds, drawstyle="steps-pre", label="frontier", **look)
    for coarse, fine in pairwise(points):
        if coarse.family != fine.family:
            label = "crossover between tables and polynomials"
            axes.axvline(coarse.error, color="black", linestyle=":", linewidth=0.8, label=label)


def _frontier(rows: Sequence[Cells], count: str) -> list[Point]:
    """The points that no other beats on both error and time, the fastest first."""
    points = [
        Point(error.value, time.value, _POLYNOMIAL if row["variant"] == _POLYNOMIAL else "table")
        for row in rows
        if isinstance(error := row["largest error"], Estimate)
        and isinstance(time := row[count], Estimate)
        and not (error.missing or time.missing or time.security in UNSAFE)
    ]
    kept: list[Point] = []
    for point in sorted(points, key=lambda point: (point.seconds, point.error)):
        if not kept or point.error < kept[-1].error:
            kept.append(point)
    return kept


def _finding(rows: Sequence[Cells], function: str) -> str:
    own = [row for row in rows if row["function"] == function]

    def winners(count: str) -> str:
        runs = groupby(_frontier(own, count), key=lambda point: point.family)
        return ", then ".join(f"a {family} down to {[*run][-1].error:.2g}" for family, run in runs)

    said = [(" and ".join(counts), words) for words, counts in groupby(_COUNTS, winners) if words]
    parts = "; ".join(f"for {counts}, {words}" for counts, words in said)
    parts = parts.replace(" and ".join(_COUNTS), "each count")
    return f" Fastest of the points run on {function}: {parts}." * bool(said)


def _cells(row: Row, methods: Mapping[str, Mapping[str, str]]) -> Cells:
    is_series, bound = row.variant == _POLYNOMIAL, row.metric("max_error_bound")
    scheme = {"bgv": "bfv"}.get(row.traits.scheme or "", row.traits.scheme or "tfhe")
    method = methods[_POLYNOMIAL if is_series else scheme]
    slots = 1 if (packed := row.metric("slots")).missing else int(packed.value)
    batches: int = -(-row.get("values") // slots)

    def time(count: int) -> Estimate:
        needed, measured = -(-count // slots), row.metric("evaluate_cpu")
        if needed == batches:
            return measured
        return (measured * needed / batches).modelled("one evaluation, repeated", exactly=True)

    size = row.metric("degree" if is_series else "index_bits")
    return {
        "function": FUNCTIONS.get(row.get("function"), row.get("function")),
        "variant": row.variant,
        "backend": row.backend,
        "size": "" if size.missing else f"{'degree ' if is_series else 'T='}{size.value:.0f}",
        "security": row.security,
        "largest error": row.metric("max_error") if bound.missing else bound,
        **{heading: time(count) for heading, count in _COUNTS.items()},
        "the client": method["client"],
        "on a computed value": method["computed"],
    }
