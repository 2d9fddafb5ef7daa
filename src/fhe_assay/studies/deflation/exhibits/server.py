"""Where a server's time goes, stage by stage."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
)
from fhe_assay.studies.deflation.exhibits import _costs

STAGES = {
    "encode": "encode",
    "mod_raise": "ModRaise",
    "coeffs_to_slots": "CoeffToSlot",
    "eval_mod": "EvalMod",
    "slots_to_coeffs": "SlotToCoeff",
    "function": "f",
    "decode": "decode",
}


def tabulate(results: Results) -> Table:
    rows = []
    for row in results.select(workload="offload"):
        if row.status == "skipped":
            continue
        cells: dict[str, Label | Estimate] = {
            "backend": row.backend,
            "function": row.params["function"],
            "log2 N": row.params["ring_degree"].bit_length() - 1,
            "technique": row.variant,
            "total": row.metric("evaluate_cpu"),
            "precision": row.metric("precision_bits"),
            "mean precision": row.metric("mean_precision_bits"),
            "evaluation keys": row.metric("key_bytes"),
        }
        recorded = (stage for stage in STAGES if f"{stage}_cpu" in row.result.metrics)
        rows.append(cells | {STAGES[stage]: row.metric(f"{stage}_cpu") for stage in recorded})
    return Table(
        "The server, by stage",
        "CPU time for one message. Encode and decode are the transforms that Deflate moves to the "
        "server. The polynomial is element-wise; the window takes rotations.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    axes = figure.subplots()
    first = next(iter(table.distinct("backend")), None)
    rows = [r for r in table.rows if r["backend"] == first and r["function"] == "polynomial"]
    absent = Estimate(float("nan"))
    series = {
        heading: [cell if isinstance(cell := r.get(heading), Estimate) else absent for r in rows]
        for heading in STAGES.values()
    }
    draw_bars(axes, [str(row["technique"]) for row in rows], series)
    axes.set(ylabel="CPU time (s)", title=first or "")
    add_legend(figure, 4)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The small bootstrap's share of an ordinary one, from the stages of the same bootstrap."""
    case = _costs.largest(_costs.offloads(results, "boost").select(backend=backend))
    if not _costs.has_run(case):
        return None
    return _costs.small_bootstrap(case) / _costs.ordinary_bootstrap(case)
