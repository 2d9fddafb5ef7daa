"""Precision against the scale at which a message meets the bootstrap, for each variant."""

import math
from typing import Any

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_line, greatest
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import Cells, cell, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, VARIANTS

_COMPARED = ("boost", BOOSTED_DEFLATION)

RATIO, WORST, MEAN = "log2 message ratio", "worst slot", "mean slot"


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    for row in results.select(workload="offload"):
        if row.variant not in _COMPARED or row.status == "skipped":
            continue
        reported, log_scale = row.metric("prescale"), row.params["log_scale"]
        factor = (row.params.get("prescale") or 1) if reported.missing else int(reported.value)
        rows.append(
            {
                "backend": row.backend,
                "log2 N": row.params["ring_degree"].bit_length() - 1,
                "technique": row.variant,
                "log_scale": log_scale,
                "prescale": factor,
                RATIO: round(math.log2(ring.Q0 / factor) - log_scale, 1),
                WORST: _costs.precision(row),
                MEAN: _costs.precision(row, "mean_precision_bits"),
            }
        )
    return Table(
        "Each variant's best scale",
        "".join(_best(rows, log_n) for log_n in sorted({str(row["log2 N"]) for row in rows}))
        + "Bits of x² + x on uniform values, against q0 over Δ·prescale. Too small a message is "
        "lost in the bootstrap's noise, and too large a one in its arcsine's error.",
        rows,
        [
            "Encoding makes independent values about √N times smaller, so boost can be prescaled. "
            "Constant data cannot be: there boost has only its precision at a prescale of 1."
        ],
    )


def _best(rows: list[Cells], log_n: str) -> str:
    found = [
        [cell([row], WORST) for row in rows if (str(row["log2 N"]), row["technique"]) == key]
        for key in ((log_n, BOOSTED_DEFLATION), (log_n, "boost"))
    ]
    words = f"At N = 2^{log_n} the best worst slot keeps {{:.1f}} bits, and {{:.1f}} under boost"
    return finding(words, *map(greatest, found)) if all(found) else ""


def plot(table: Table, figure: Figure) -> None:
    settings = [(row["backend"], row["log2 N"]) for row in table.rows]
    backend, log_n = max(settings, key=settings.count, default=("", 0))
    for axes, heading in zip(figure.subplots(1, 2, sharey=True), (WORST, MEAN), strict=True):
        for variant in _COMPARED:
            labels: dict[str, Any] = {"backend": backend, "log2 N": log_n, "technique": variant}
            ratios, bits = (table.column(name, **labels) for name in (RATIO, heading))
            order = sorted(range(len(ratios)), key=ratios.__getitem__)
            points = [ratios[i] for i in order], [bits[i] for i in order]
            draw_line(axes, *points, variant, list(VARIANTS).index(variant))
        axes.set(title=f"{heading}: {backend}, N = 2^{log_n}", xlabel="log2 of q0 over Δ·prescale")
    figure.axes[0].set(ylabel="precision (bits)")
    add_legend(figure)
