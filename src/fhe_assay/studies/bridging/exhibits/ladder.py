"""From the paper's bridged circuits to ours, a change at a time, and then the stock alternative."""

from dataclasses import replace

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_bars,
    geometric_mean,
    missing,
)
from fhe_assay.studies.bridging.exhibits._common import (
    MEAN,
    circuit_name,
    known,
    papers_library_first,
    per_slot,
    worded,
)
from fhe_assay.studies.bridging.exhibits._plots import stacked, write_values
from fhe_assay.studies.bridging.exhibits._rival import RADIX, finding, is_outdated

_PAPERS, _OURS, _STOCK = "the paper's bridged", "+ fewer primes (ours)", "radix instead"
# By variant, and the `tuning` of the tuned one.
_RUNGS = {
    ("bridged", "all"): _PAPERS,
    ("bridged-tuned", "constants"): "+ public constants",
    ("bridged-tuned", "ring"): "+ smallest ring",
    ("bridged-tuned", "sharing"): "+ shared gates",
    ("bridged-tuned", "circuits"): "+ shallow circuits",
    ("bridged-tuned", "all"): _OURS,
    (RADIX, "all"): _STOCK,
}
_TIMES = {"latency": "Latency", "per slot": "Time per slot, with every slot in use"}


def _rungs(results: Results) -> dict[str, dict[str, Row]]:
    """Those that the run has, each by circuit. All have the same circuits, or no mean is fair."""
    results = papers_library_first(results)
    first = results.select(variant="bridged").values("backend")[:1]
    found: dict[str, dict[str, Row]] = {name: {} for name in _RUNGS.values()}
    for row in results.select(status="ok"):
        name = _RUNGS.get((row.variant, row.params.get("tuning", "all")))
        if name and (row.backend in first or name == _STOCK) and not is_outdated(row):
            found[name].setdefault(circuit_name(row), row)
    found = {name: rows for name, rows in found.items() if rows}
    shared = [c for c in found.get(_OURS, ()) if all(c in rows for rows in found.values())]
    return {name: {c: rows[c] for c in shared} for name, rows in found.items() if shared}


def _row(results: Results, name: str, row: Row) -> dict[str, Label | Estimate]:
    case = replace(results, rows=[row])
    sizes = {"n": "ring_degree", "multiplications": "multiplications", "depth": "depth"}
    return {
        "circuit": circuit_name(row),
        "step": name,
        "backend": row.backend,
        "latency": row.metric("evaluate_cpu"),
        "per slot": per_slot(case, row.variant),
        **{key: row.metric(size) for key, size in sizes.items() if size in row.result.metrics},
    }


def _mean_ratio(table: Table, heading: str, above: str, below: str) -> Estimate:
    pairs = zip(table.column(heading, step=above), table.column(heading, step=below), strict=True)
    return geometric_mean(a / b for a, b in pairs)


def _mean(table: Table, name: str, before: str | None) -> dict[str, Label | Estimate]:
    times = table.column("latency", step=name)
    row: dict[str, Label | Estimate] = {"circuit": MEAN, "step": name}
    row["backend"] = table.column("backend", step=name)[0]
    row["cells too deep"] = f"{sum('too deep' in time.flags for time in times)} of {len(times)}"
    row |= {heading: geometric_mean(table.column(heading, step=name)) for heading in _TIMES}
    for heading in _TIMES if name != _OURS else ():
        row[f"{heading} over ours"] = _mean_ratio(table, heading, name, _OURS)
    if before and name != _STOCK:
        row["gain of this step"] = _mean_ratio(table, "latency", before, name)
    return row


def tabulate(results: Results) -> Table:
    rungs = _rungs(results)
    rows = [_row(results, name, row) for name, each in rungs.items() for row in each.values()]
    table = Table("", "", rows)
    means = [_mean(table, name, last) for name, last in zip(rungs, [None, *rungs], strict=False)]
    found = ""
    if _STOCK in rungs:
        ours = rungs[_OURS]
        gains = {
            name: row.metric("evaluate_cpu") / ours[name].metric("evaluate_cpu")
            for name, row in rungs[_STOCK].items()
        }
        found = finding(results, gains, table.column("backend", step=_OURS)[0])
    if _PAPERS in rungs:
        whole, each = (worded(_mean_ratio(table, heading, _PAPERS, _OURS)) for heading in _TIMES)
        found += f"The paper's circuits take {whole} times as long as ours, and {each} per slot. "
    return Table(
        "What each step of tuning gains",
        f"{found}Each step with a + keeps those before it. A smaller ring has fewer slots, and "
        "radix integers have one. Bars are geometric means, and dots the single cells.",
        [*means, *rows],
    )


def plot(table: Table, figure: Figure) -> None:
    steps = table.distinct("step")
    for heading, axes in zip(_TIMES, stacked(figure, list(_TIMES.values())), strict=True):
        columns = [table.column(heading, step=step) or [missing("not run")] for step in steps]
        means = [column[0] for column in columns]
        draw_bars(axes, ["\n".join(step.rsplit(" ", 1)) for step in steps], {MEAN: means})
        write_values(axes, means)
        dots = [(x + 0.43, y.value) for x, column in enumerate(columns) for y in known(column[1:])]
        axes.plot(*zip(*dots, strict=True), ".", color="black", markersize=2, label="one cell")
        axes.set(ylabel="CPU time (s)")
    add_legend(figure)
