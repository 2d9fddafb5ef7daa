"""Boosted-Deflation beside `plain` at the fewest limbs that the function needs, and at more."""

from fhe_assay.exhibits.api import Estimate, Results, Row, Table
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import Cells, cell, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

ENCRYPT_GAIN, UPLOAD_GAIN = "encrypt over one limb's", "upload over one limb's"
BREAK_EVEN = "one limb wins below"


def tabulate(results: Results) -> Table:
    shown = [
        row
        for row in results
        if row.variant in ("plain", BOOSTED_DEFLATION) and not row.result.unoffered
    ]
    rows = [_describe(row) | _compare(results, row) for row in shown]
    fewest = [
        cells
        for cells, row in zip(rows, shown, strict=True)
        if row.case.workload == "offload" and row.params.get("limbs")
    ]
    return Table(
        "Against the conventional way at the fewest limbs",
        finding(
            "At the {:.0f} limbs that x² + x needs, plain uploads {:.1f} times as much, and "
            "Boosted-Deflation is done sooner only on a link under {:.2g} MB/s",
            *(cell(fewest, heading) for heading in ("limbs", UPLOAD_GAIN, BREAK_EVEN)),
        )
        + "CPU time and bytes for 2^16 values: round trips of x² + x, and clients alone.",
        rows,
        [
            "Ratios are to Boosted-Deflation on the same library, or for a round trip on the "
            "first server that bootstraps. A function of depth d needs d + 1 limbs.",
            "The break-even link is for a server on one CPU thread, and grows with its speed.",
        ],
    )


def _whole(row: Row, metric: str) -> Estimate:
    """For 2^16 values."""
    found = row.metric(metric)
    held: float = row.metric("ciphertexts").value * row.params["ring_degree"]
    if found.missing or held == PAPER_RING_DEGREE:
        return found
    return (found * (PAPER_RING_DEGREE / held)).modelled("scaled in proportion to the values")


def _describe(row: Row) -> Cells:
    cells: Cells = {
        "workload": row.case.workload,
        "backend": row.backend,
        "technique": row.variant,
        "log2 N": row.params["ring_degree"].bit_length() - 1,
        "security": row.security,
        "limbs": row.metric("upload_limbs"),
        "encrypt": _whole(row, "encrypt_cpu"),
        "upload": _whole(row, "upload_bytes"),
    }
    if row.case.workload == "offload":
        cells["server"] = _whole(row, "evaluate_cpu")
        cells["evaluation keys"] = row.metric("key_bytes")
        cells["precision"] = row.metric("precision_bits")
    return cells


def _compare(results: Results, plain: Row) -> Cells:
    served = plain.case.workload == "offload"
    rivals = results.select(case=plain.case_id, variant=BOOSTED_DEFLATION)
    if served and not _costs.has_run(rivals):
        rivals = _costs.server(results, _costs.reference_server(results), BOOSTED_DEFLATION)
    if plain.variant != "plain" or not rivals:
        return {}
    pair = plain, rivals.rows[0]
    encrypt, upload = ([_whole(row, m) for row in pair] for m in ("encrypt_cpu", "upload_bytes"))
    cells: Cells = {ENCRYPT_GAIN: encrypt[0] / encrypt[1], UPLOAD_GAIN: upload[0] / upload[1]}
    if served:
        work = [_whole(row, "encrypt_cpu") + _whole(row, "evaluate_cpu") for row in pair]
        cells[BREAK_EVEN] = _costs.break_even(upload[0] - upload[1], work[1] - work[0])
    return cells
