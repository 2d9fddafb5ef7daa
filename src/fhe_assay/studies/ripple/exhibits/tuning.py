"""Our lookups against the library's own, each at its cheapest size with the full table's error."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
    missing,
)
from fhe_assay.studies.ripple.exhibits._paper import span

_OURS = ("haar-tuned", "bior-fused")
_POLYNOMIAL, _OVER_POLYNOMIAL = "polynomial", "gain over a CKKS polynomial"
_OVER_FULL, _OVER_STOCK = "gain over full", "gain over the best stock table"


def tabulate(results: Results) -> Table:
    polynomials = results.select(variant=_POLYNOMIAL)
    rows = [
        row
        for _, cases in results.groups("function")
        for _, case in cases.groups("case")
        for row in _rows(case, polynomials.select(function=case.rows[0].get("function")))
    ]
    table = Table("", "", rows)
    best = [row[_OVER_FULL] for row in rows if _OVER_STOCK in row]
    caption = "CPU time of one lookup. Each table has the size of least counted work at which its "
    caption += "mean error is no larger than the full table's."
    if over_stock := span(table.column(_OVER_STOCK)):
        over_full = span(gain for gain in best if isinstance(gain, Estimate))
        caption += f" Our faster lookup has {over_stock} times the speed of the best stock one"
        caption += f", and {over_full} times that of the full table." if over_full else "."
    if over_polynomial := span(table.column(_OVER_POLYNOMIAL)):
        caption += f" It has {over_polynomial} times the speed of a polynomial on CKKS."
    return Table(
        "Tuned lookups against stock ones",
        caption,
        rows,
        [
            "The full table floors, as the paper's does. All the others round to nearest, which "
            "is what lets them be smaller at no larger mean error. A full table that rounds has "
            "half that error. The largest error is not matched, and can be several times the "
            "full table's.",
            "These functions are smooth: the tables are for a number that must stay a TFHE "
            "integer, and a polynomial on CKKS serves any other.",
            "`haar-tuned` has the table of `haar`, and `bior-fused` the lines of `bior-slope`: "
            "within each pair, the difference is engineering.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_size_inches(5, 2.5)
    axes = figure.add_subplot()
    tables = [row for row in table.rows if row["variant"] != _POLYNOMIAL] or table.rows
    cases = list(dict.fromkeys((r["function"], r["input bits"], r["backend"]) for r in tables))

    def time(variant: str, function: Label, backend: Label) -> Estimate:
        # The polynomial stands beside the tables, though on another library.
        place = {} if variant == _POLYNOMIAL else {"backend": backend}
        cells = table.column("CPU", function=function, variant=variant, **place)
        return next(iter(cells), missing(""))

    series = {
        variant: [time(variant, str(function), str(backend)) for function, _, backend in cases]
        for variant in table.distinct("variant")
    }
    libraries = list(dict.fromkeys(str(backend) for *_, backend in cases))
    names = [f"{f}\n{bits} bits" + f", {on}" * (len(libraries) > 1) for f, bits, on in cases]
    draw_bars(axes, names, series)
    title = f"On {' and '.join(libraries)}"
    if len(tables) < len(table.rows):
        polynomial = next(row for row in table.rows if row["variant"] == _POLYNOMIAL)
        title += f", with the polynomial on {polynomial['backend']}"
    axes.set(title=title, ylabel="CPU time of a lookup (s)")
    add_legend(figure)


def _rows(case: Results, polynomial: Results) -> list[dict[str, Label | Estimate]]:
    times = {row.variant: row.metric("evaluate_cpu") for row in case}
    timed = sorted((v for v in times if not times[v].missing), key=lambda v: times[v].value)
    ours, stock = (next((v for v in timed if (v in _OURS) == side), None) for side in (True, False))
    rows = []
    for row in case:
        low, high = row.get("domain")
        cells: dict[str, Label | Estimate] = {
            "function": row.get("function"),
            "input bits": (round((high - low) * 2 ** row.get("precision_bits")) - 1).bit_length(),
            "backend": row.backend,
            "variant": row.variant,
            "operations": "ours" if row.variant in _OURS else "stock",
            "mean error": row.metric("mae"),
            "largest error": row.metric("max_error"),
            "CPU": times[row.variant],
        }
        if row.variant != _POLYNOMIAL:
            cells["table bits"] = row.metric("index_bits")
        if row.variant not in ("full", _POLYNOMIAL):
            cells[_OVER_FULL] = case.metric("evaluate_cpu", variant="full") / times[row.variant]
        if row.variant == ours and stock:
            cells[_OVER_STOCK] = times[stock] / times[row.variant]
        if row.variant == ours and polynomial:
            cells[_OVER_POLYNOMIAL] = polynomial.rows[0].metric("evaluate_cpu") / times[row.variant]
        rows.append(cells)
    return rows
