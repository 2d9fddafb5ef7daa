"""Fig. 4: mean error against the size of the table."""

from fhe_assay.exhibits.api import (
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


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "function": FUNCTIONS[function],
            "T": _paper_bits(case.rows[0]),
            **{row.variant: row.metric("mae") for row in case},
        }
        for (function, _), case in results.groups("function", "table_bits")
    ]
    return Table(
        "Fig. 4: error against table size",
        "Mean absolute error at W=20 and k=16, by the bit-exact model.",
        rows,
        ["Functions of x ≥ 0 use a table of T − 1 bits. 1/x, 1/√x and log x are scored on x ≥ 1."],
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_size_inches(7, 4.2)
    for place, function in enumerate(table.distinct("function")):
        axes = figure.add_subplot(2, 4, place + 1)
        for style, variant in enumerate(table.columns[2:]):
            sizes, errors = (table.column(name, function=function) for name in ("T", variant))
            draw_line(axes, sizes, errors, variant, style)
        axes.set(title=function, yscale="log", xlabel="table bits T", xticks=range(6, 19, 4))
        axes.set(ylabel="" if place % 4 else "mean error")
    add_legend(figure, columns=5)


def _paper_bits(row: Row) -> int:
    """The paper counts a sign bit even where the domain has no use for it."""
    return int(row.get("table_bits") + (row.get("domain")[0] == 0))
