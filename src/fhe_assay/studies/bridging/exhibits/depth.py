"""The noise model against the library: predicted and measured budgets of the circuits that ran."""

from fhe_assay.exhibits.api import COLOURS, Estimate, Figure, Label, Results, Table, add_legend
from fhe_assay.studies.bridging.exhibits._common import VARIANTS, circuit_name


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": row.backend,
            "circuit": circuit_name(row),
            "variant": row.variant,
            "t": row.params["plain_modulus"],
            "n": round(row.metric("ring_degree").value),
            "depth": row.metric("depth"),
            "predicted budget": row.metric("predicted_budget_bits"),
            "measured budget": row.metric("noise_budget_bits"),
            "decrypts": row.metric("decrypts"),
        }
        for row in results.select(status="ok")
        if {"predicted_budget_bits", "noise_budget_bits"} <= row.result.metrics.keys()
    ]
    return Table(
        "Noise budget, predicted and measured",
        "The least budget among a circuit's results. SEAL reports an exhausted budget as 0. "
        "Circuits with a negative prediction were run on purpose, and must fail to decrypt.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_size_inches(3.4, 3.4)
    axes = figure.subplots()
    for colour, marker, variant in zip(COLOURS, "osD", VARIANTS, strict=False):
        xs, ys = (
            [budget.value for budget in table.column(heading, variant=variant)]
            for heading in ("predicted budget", "measured budget")
        )
        if xs:
            axes.plot(xs, ys, marker, color=colour, label=variant)
    ends = [budget.value for budget in table.column("predicted budget")]
    corners = [min(0, *ends), 0, max(0, *ends)]
    axes.plot(corners, [0, 0, corners[-1]], ":", color="black", label="exact prediction")
    axes.set(xlabel="predicted budget (bits)", ylabel="measured budget (bits)")
    add_legend(figure, columns=2)
