"""Table 3: what each technique costs the client, the link and the server."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, published
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

# Encryption and decryption in ms, upload and download in MB, and the server's ms.
PAPER = {
    "plain": (204.3, 41.2, 28.0, 0.98, 0.0),
    "deflate": (183.3, 14.2, 28.0, 0.98, 5.2),
    "boost": (52.2, 41.2, 0.98, 0.98, 15.3),
    "naive": (93.2, 14.2, 4.90, 0.98, 19.7),
    BOOSTED_DEFLATION: (28.2, 14.2, 0.98, 0.98, 15.1),
}


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    for backend, variant in _costs.clients(results):
        client = _costs.client(results, backend, variant)
        server = _costs.server(results, backend, variant)
        rows.append(
            {
                "client": backend,
                "technique": variant,
                "encrypt": client.metric("encrypt_cpu"),
                "decrypt": client.metric("decrypt_cpu"),
                "upload": client.metric("upload_bytes"),
                "download": client.metric("download_bytes"),
                "server log2 N": _costs.log_degree(server),
                "server": _costs.overhead(server),
                "precision": server.metric("precision_bits"),
            }
        )
    for variant, (encrypt, decrypt, upload, download, server_ms) in PAPER.items():
        rows.append(
            {
                "client": "paper",
                "technique": variant,
                "encrypt": published(encrypt / 1e3, "s"),
                "decrypt": published(decrypt / 1e3, "s"),
                "upload": published(upload * 1e6, "B"),
                "download": published(download * 1e6, "B"),
                "server log2 N": 16,
                "server": published(server_ms / 1e3, "s"),
            }
        )
    return Table(
        "Ablation of the techniques",
        "One ciphertext of N values. Client columns are at N = 2^16, with 29 primes for plain and "
        "deflate; times are CPU time on one thread and include packing. Server is the time beyond "
        "the function itself, and precision that of the worst slot of x² + x after a round trip.",
        rows,
        [
            "The paper's client is HEAAN with 128 slots on several threads; its server is an FPGA.",
            "Boost is an ordinary bootstrap, so its precision is the one to compare with.",
            "A server's chain is its own, since 29 primes and those of key switching would pass "
            "the limit for 128-bit security.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    kind, variant = claim.where["kind"], str(claim.where.get("variant", "plain"))
    if kind in ("precision-gain", "server-ratio"):
        ours, boost = (
            _costs.largest(_costs.offloads(results, each).select(backend=backend))
            for each in (BOOSTED_DEFLATION, "boost")
        )
        if not _costs.has_run(boost):
            return None
        if kind == "server-ratio":
            return _costs.overhead(ours) / _costs.overhead(boost)
        return ours.metric("precision_bits") - boost.metric("precision_bits")
    if (backend, variant) not in _costs.clients(results):
        return None
    metric = str(claim.where["metric"])
    value = _costs.client(results, backend, variant).metric(metric)
    if kind == "value":
        return value
    ratio = value / _costs.client(results, backend, BOOSTED_DEFLATION).metric(metric)
    return ratio if kind == "speed-up" else 1 - 1 / ratio
