"""The same messages through every client and server."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Row, Table, least, missing
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

GAIN = "speed-up on the fastest library"


def tabulate(results: Results) -> Table:
    reference, libraries = _costs.reference_client(results), _costs.libraries(results)
    rows, findings = [], []
    for row in results:
        if row.result.unoffered:
            continue
        cells = _describe(row)
        if row.case.workload == "client" and reference:
            for variant in ("plain", BOOSTED_DEFLATION):
                baseline = _costs.client(results, reference, variant).metric("encrypt_cpu")
                cells[f"speed-up on {variant}"] = baseline / row.metric("encrypt_cpu")
            if row.backend not in libraries and row.variant == BOOSTED_DEFLATION:
                cells[GAIN] = gain = _gain(results, row)
                words = f"{row.backend} encrypts {{:.1f}} times as fast as the fastest library"
                findings += [] if cells["path"] else [finding(words, gain)]
        rows.append(cells)
    return Table(
        "Boosted-Deflation on each library",
        "".join(findings)
        + "Clients alone, then round trips of x² + x. Times are CPU time for one ciphertext of N "
        "values. Speed-ups are of encryption: on the two clients of "
        f"{reference or 'no library'}, and on any library's with the same keys and packing.",
        rows,
        ["Servers choose their own chains, so compare their times together with their precision."],
    )


def _gain(results: Results, row: Row) -> Estimate:
    """Over the same encryption on each library, so at equal error, security and packing."""
    names = _costs.libraries(results)
    times = [_costs.client(results, n, BOOSTED_DEFLATION).metric("encrypt_cpu") for n in names]
    if not times:
        return missing("no library is in this run")
    gains = [seconds / row.metric("encrypt_cpu") for seconds in times]
    return least(gains).noted(f"the libraries are {', '.join(names)}")


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    own = _costs.client(results, backend, BOOSTED_DEFLATION)
    return _gain(results, own.rows[0]) if own and backend not in _costs.libraries(results) else None


def _describe(row: Row) -> dict[str, Label | Estimate]:
    path, builds = row.params.get("path", "fastest"), row.attempt.backends if row.attempt else {}
    cells: dict[str, Label | Estimate] = {
        "workload": row.case.workload,
        "backend": row.backend,
        "path": "" if path == "fastest" else path,
        "technique": row.variant,
        "log2 N": row.params["ring_degree"].bit_length() - 1,
        "build": "; ".join(each.in_brief for each in builds.values()),
        "security": row.security,
        "encrypt": row.metric("encrypt_cpu"),
        "encrypt per value": row.metric("encrypt_cpu") / row.params["ring_degree"],
        "decrypt": row.metric("decrypt_cpu"),
        "upload": row.metric("upload_bytes"),
        "peak memory": row.metric("peak_memory"),
        "precision": _costs.precision(row),
    }
    if row.case.workload == "offload":
        cells |= {"server": row.metric("evaluate_cpu"), "evaluation keys": row.metric("key_bytes")}
    return cells
