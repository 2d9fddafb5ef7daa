"""Fig. 4: mean error against the size of the table."""

from operator import truediv

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_line,
    geometric_mean,
)
from fhe_assay.studies.ripple.exhibits._paper import FUNCTIONS, span

_HALF_WORD = 10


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
        "Mean absolute error at W=20 and k=16, by the bit-exact model."
        + _finding(rows)
        + _db2_finding(results),
        rows,
        [
            "Functions of x ≥ 0 have T − 1 table bits. 1/x, 1/√x and log x are scored on x ≥ 1.",
            "Our Db2 and biorthogonal filters use symmetric mode at the ends, where the paper's "
            "wrap around. So its poor Db2 for √x, and its boundary effects, are not tested.",
            "The paper's text gives no number of this figure.",
        ],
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


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    return _db2_over_bior(results.select(backend=backend))


def _db2_over_bior(results: Results) -> Estimate:
    """Of errors, where neither is merely that of rounding."""
    ratios = []
    for _, case in results.groups("case"):
        db2, bior = (case.metric("mae", variant=variant) for variant in ("db2", "bior"))
        if min(db2.value, bior.value) > 2.0 ** -case.rows[0].get("precision_bits"):
            ratios.append(db2 / bior)
    return geometric_mean(ratios)


def _db2_finding(results: Results) -> str:
    each = [
        f"{FUNCTIONS[function]} {ratio}"
        for (function,), cases in results.groups("function")
        if (ratio := span([_db2_over_bior(cases)]))
    ]
    lead = " Above the floor of rounding, Db2's error over the biorthogonal one is: "
    return f"{lead}{', '.join(each)}." * bool(each)


def _finding(rows: list[dict[str, Label | Estimate]]) -> str:
    middle = Table("", "", [row for row in rows if row["T"] == _HALF_WORD])
    quantized, haar, bior = map(middle.column, ("quantized", "haar", "bior"))
    halving, more = (span(map(truediv, *pair)) for pair in ((quantized, haar), (haar, bior)))
    return (
        f" At T={_HALF_WORD}, quantisation has {halving} times the error of Haar, and Haar {more} "
        "times that of biorthogonal."
    ) * bool(halving and more)


def _paper_bits(row: Row) -> int:
    """The paper counts a sign bit even where the domain has no use for it."""
    return int(row.get("table_bits") + (row.get("domain")[0] == 0))
