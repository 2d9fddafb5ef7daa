"""Where a server's time goes, stage by stage."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Results,
    Table,
    add_legend,
    draw_bars,
    published,
)
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import PAPER, Cells, cell, finding

STAGES = {
    "encode": "encode",
    "mod_raise": "ModRaise",
    "coeffs_to_slots": "CoeffToSlot",
    "eval_mod": "EvalMod",
    "slots_to_coeffs": "SlotToCoeff",
    "function": "f",
    "decode": "decode",
}
SHARE = "small bootstrap's share"
_TRANSFORMS = ("coeffs_to_slots", "slots_to_coeffs")


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    for row in results.select(workload="offload"):
        if row.status == "skipped":
            continue
        cells: Cells = {
            "backend": row.backend,
            "function": row.params["function"],
            "log2 N": row.params["ring_degree"].bit_length() - 1,
            "technique": row.variant,
            "total": row.metric("evaluate_cpu"),
            "precision": _costs.precision(row),
            "mean precision": _costs.precision(row, "mean_precision_bits"),
            "evaluation keys": row.metric("key_bytes"),
        }
        recorded = (stage for stage in STAGES if f"{stage}_cpu" in row.result.metrics)
        cells |= {STAGES[stage]: row.metric(f"{stage}_cpu") for stage in recorded}
        if (row.variant, row.params["function"]) == ("boost", "polynomial"):
            cells[SHARE] = _share(results.select(case=row.case_id, variant=row.variant))
        rows.append(cells)
    ours = cell([row for row in rows if SHARE in row], SHARE)
    for platform, seconds in results.facts["bootstrap_seconds"].items():
        whole, *stages = (published(seconds[name], "s") for name in ("whole", *_TRANSFORMS))
        labels: Cells = {"backend": f"{PAPER}, {platform}", "technique": "boost", "total": whole}
        named = {STAGES[name]: stage for name, stage in zip(_TRANSFORMS, stages, strict=True)}
        rows.append(labels | named | {SHARE: 1 - stages[-1] / whole})
    stated = results.published("small-bootstrap")
    words = "The small bootstrap costs {:.0%} of an ordinary one, and {:.0%} in the paper's Fig. 7"
    rows.append({"backend": f"{PAPER}, Fig. 7", "technique": "boost", SHARE: stated})
    return Table(
        "The server, by stage",
        finding(words, ours, stated)
        + "CPU time for one message. Encode and decode are the transforms that Deflate moves to "
        "the server. The polynomial is element-wise; the window takes rotations.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    axes, shares = figure.subplots(1, 2, width_ratios=(5, 2))
    first = next(iter(table.distinct("backend")), None)
    rows = [r for r in table.rows if r["backend"] == first and r.get("function") == "polynomial"]
    series = {heading: [cell([row], heading) for row in rows] for heading in STAGES.values()}
    draw_bars(axes, [str(row["technique"]) for row in rows], series)
    axes.set(ylabel="CPU time (s)", title=first or "")
    timed = [row for row in table.rows if SHARE in row]
    bars = {"small bootstrap": [cell([row], SHARE) for row in timed]}
    draw_bars(shares, [str(row["backend"]) for row in timed], bars)
    shares.set(ylabel="share of an ordinary bootstrap", ylim=(0, 1))
    add_legend(figure, 5)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    case = _costs.largest(_costs.offloads(results, "boost").select(backend=backend))
    return _share(case) if _costs.has_run(case) else None


def _share(case: Results) -> Estimate:
    """From the stages of one ordinary bootstrap."""
    return _costs.small_bootstrap(case) / _costs.ordinary_bootstrap(case)
