"""The noise model: what it says of the benchmarks, and how it fares against the library."""

from fhe_assay.exhibits.api import (
    COLOURS,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
)
from fhe_assay.studies.bridging.exhibits._common import (
    VARIANTS,
    cells,
    circuit_name,
    metric,
    outcome,
    papers_library_first,
)
from fhe_assay.studies.bridging.exhibits._plots import bar_place, cell, two_lines
from fhe_assay.studies.bridging.plan import PAPER_PLAIN_MODULUS

_PREDICTED, _MEASURED = "predicted budget", "measured budget"


def _is_shown(group: Results, variant: str) -> bool:
    """Of the circuits that were not run, only the benchmarks at the paper's modulus."""
    first = group.rows[0]
    if metric(group, variant, "predicted_budget_bits").missing:
        return False
    is_benchmark = first.case.workload == "circuit" and not first.params["signed"]
    was_run = not metric(group, variant, "noise_budget_bits").missing
    return was_run or (is_benchmark and first.params["plain_modulus"] == PAPER_PLAIN_MODULUS)


def _pairs(table: Table, **labels: Label) -> list[tuple[float, float]]:
    """The predicted and measured budgets of the circuits that were run."""
    both = zip(table.column(_PREDICTED, **labels), table.column(_MEASURED, **labels), strict=True)
    return [(predicted.value, found.value) for predicted, found in both if not found.missing]


def _finding(table: Table) -> str:
    found = ""
    if errors := [abs(predicted - run) for predicted, run in _pairs(table) if predicted > 0]:
        found += f"The {len(errors)} positive predictions that were run erred by at most "
        found += f"{max(errors):.1f} bits. "
    both = zip(table.column(_PREDICTED), table.column("decrypts"), strict=True)
    if run := [right.value for budget, right in both if budget.value < 0 and not right.missing]:
        found += f"Of {len(run)} circuits run despite a negative one, {run.count(0)} failed. "
    return found


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": group.rows[0].backend,
            "circuit": circuit_name(group.rows[0]),
            "variant": variant,
            "t": group.rows[0].params["plain_modulus"],
            "n": round(metric(group, variant, "ring_degree").value),
            "depth": metric(group, variant, "depth"),
            _PREDICTED: metric(group, variant, "predicted_budget_bits"),
            _MEASURED: outcome(group, variant, "noise_budget_bits"),
            "decrypts": outcome(group, variant, "decrypts"),
        }
        for group in cells(papers_library_first(results).select(status="ok"))
        for variant in group.values("variant")
        if _is_shown(group, variant)
    ]
    return Table(
        "Noise budget, predicted and measured",
        f"{_finding(Table('', '', rows))}The least budget among a circuit's results. Below zero a "
        "circuit cannot decrypt, and SEAL reports 0.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_size_inches(7, 4.4)
    above, below = figure.subplots(2)
    labels: dict[str, Label] = {"t": PAPER_PLAIN_MODULUS}
    labels["n"] = degree = max(table.column("n", variant="bit-level", **labels), default=0)
    names = table.column("circuit", variant="bit-level", **labels)
    # Only a benchmark's name is in capitals.
    circuits = [name for name in dict.fromkeys(names) if name.isupper()]
    predicted, measured = (
        {
            variant: [cell(table, heading, variant=variant, circuit=c, **labels) for c in circuits]
            for variant in VARIANTS[:2]
        }
        for heading in (_PREDICTED, _MEASURED)
    )
    draw_bars(above, two_lines(circuits), predicted)
    for index, budgets in enumerate(measured.values()):
        places = [bar_place(group, index, len(measured)) for group in range(len(circuits))]
        above.plot(places, [y.value for y in budgets], ".", color="black", label="measured")
    above.axhline(0, color="black", linewidth=0.6)
    above.set(title=f"The paper's circuits at n = {degree}", ylabel="predicted budget (bits)")
    for colour, marker, variant in zip(COLOURS, "osD", VARIANTS, strict=False):
        if pairs := _pairs(table, variant=variant):
            xs, ys = zip(*pairs, strict=True)
            below.plot(xs, ys, marker, color=colour, label=variant)
    ends = [0, *(predicted for predicted, _ in _pairs(table))]
    below.plot([min(ends), 0, max(ends)], [0, 0, max(ends)], ":k", label="exact prediction")
    below.set(title="Every circuit that was run", xlabel="predicted budget (bits)")
    below.set(ylabel="measured budget (bits)")
    add_legend(figure)
