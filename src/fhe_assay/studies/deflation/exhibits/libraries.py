"""The same messages through every client and server."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Row, Table
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION


def tabulate(results: Results) -> Table:
    reference = next((name for name, variant in _costs.clients(results) if variant == "plain"), "")
    rows = []
    for row in results:
        if row.result.unoffered:
            continue
        cells = _describe(row)
        if row.case.workload == "client" and reference:
            for variant in ("plain", BOOSTED_DEFLATION):
                baseline = _costs.client(results, reference, variant).metric("encrypt_cpu")
                cells[f"speed-up on {variant}"] = baseline / row.metric("encrypt_cpu")
        rows.append(cells)
    return Table(
        "Boosted-Deflation on each library",
        "Clients alone, then round trips of x² + x. Times are CPU time for one ciphertext of N "
        f"values. Speed-ups are of encryption, on the two clients of {reference or 'no library'}.",
        rows,
        ["Servers choose their own chains, so compare their times together with their precision."],
    )


def _describe(row: Row) -> dict[str, Label | Estimate]:
    path, builds = row.params.get("path", "fastest"), row.attempt.backends if row.attempt else {}
    cells: dict[str, Label | Estimate] = {
        "workload": row.case.workload,
        "backend": row.backend,
        "path": "" if path == "fastest" else path,
        "technique": row.variant,
        "log2 N": row.params["ring_degree"].bit_length() - 1,
        "build": "; ".join(each.build for each in builds.values()),
        "security": row.security,
        "encrypt": row.metric("encrypt_cpu"),
        "encrypt per value": row.metric("encrypt_cpu") / row.params["ring_degree"],
        "decrypt": row.metric("decrypt_cpu"),
        "upload": row.metric("upload_bytes"),
        "peak memory": row.metric("peak_memory"),
        "precision": row.metric("precision_bits"),
    }
    if row.case.workload == "offload":
        cells |= {"server": row.metric("evaluate_cpu"), "evaluation keys": row.metric("key_bytes")}
    return cells
