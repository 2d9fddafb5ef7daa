"""Table 3: what each technique costs the client, the link and the server."""

from collections.abc import Callable

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table, missing, published
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import PAPER, Cells, cell, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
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
                "precision": next(map(_costs.precision, server), server.metric("precision_bits")),
            }
        )
    library = _costs.reference_client(results)
    plain, ours = (
        [cell(rows, heading, client=library, technique=v) for heading in ("encrypt", "upload")]
        for v in ("plain", BOOSTED_DEFLATION)
    )
    for variant, (encrypt, decrypt, upload, download, ms) in results.facts["ablation"].items():
        rows.append(
            {
                "client": PAPER,
                "technique": variant,
                "encrypt": published(encrypt / 1e3, "s"),
                "decrypt": published(decrypt / 1e3, "s"),
                "upload": published(upload * 1e6, "B"),
                "download": published(download * 1e6, "B"),
                "server log2 N": 16,
                "server": published(ms / 1e3, "s"),
            }
        )
    return Table(
        "Ablation of the techniques",
        finding(
            f"On {library}, plain takes {{:.0f}} times as long to encrypt as Boosted-Deflation, "
            "and uploads {:.0f} times as much",
            *(theirs / own for theirs, own in zip(plain, ours, strict=True)),
        )
        + "One ciphertext of N values. Client columns are at N = 2^16, with 29 primes for plain "
        "and deflate; times are CPU time on one thread and include packing. Server is the time "
        "beyond the function itself, and precision that of the worst slot of x² + x after a round "
        "trip.",
        rows,
        [
            "The paper's client is HEAAN with 128 slots on several threads; its server is an FPGA.",
            "Boost is an ordinary bootstrap, so its precision is the one to compare with.",
            "A server's chain is its own, since 29 primes of 60 bits and those of key switching "
            "would pass the limit for 128-bit security.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    return _QUANTITIES[str(claim.where["quantity"])](results, backend)


def _upload_saving(results: Results, backend: str) -> Estimate | None:
    """The sizes follow from N and the primes. What can fail is a server's answer from one limb."""
    client = _costs.client(results, backend, BOOSTED_DEFLATION)
    served = _costs.server(results, backend, BOOSTED_DEFLATION)
    if backend not in _costs.libraries(results) or not all(map(_costs.has_run, (client, served))):
        return None
    saving = 1 - client.metric("upload_bytes") / _costs.client(results, backend, "plain").metric(
        "upload_bytes"
    )
    if served.select(status="wrong"):
        return (0 * saving).noted("the server's answer was wrong")
    return saving + 0 * served.metric("upload_limbs")  # Missing unless the server has answered.


def _speed_up(results: Results, backend: str, stage: str) -> Estimate | None:
    if backend not in _costs.libraries(results):
        return None
    # Every client decrypts one limb. `boost` decodes as `plain` does, and shares our process.
    variants = ("plain" if stage == "encrypt" else "boost", BOOSTED_DEFLATION)
    cases = [_costs.client(results, backend, variant) for variant in variants]
    usual, ours = (case.metric(f"{stage}_cpu") for case in cases)
    if stage == "encrypt":
        return usual / ours
    # Reading our file format is no part of the paper's decryption.
    apart = (usual - cases[0].metric("unpack_cpu")) / (ours - cases[1].metric("unpack_cpu"))
    return (usual / ours).noted("with the reading of the ciphertext") if apart.missing else apart


def _round_trips(results: Results, backend: str, rival: str) -> tuple[Results, Results] | None:
    ours, theirs = (
        _costs.largest(_costs.offloads(results, variant).select(backend=backend))
        for variant in (BOOSTED_DEFLATION, rival)
    )
    return (ours, theirs) if _costs.has_run(ours) and _costs.has_run(theirs) else None


def _precision_gain(results: Results, backend: str) -> Estimate | None:
    if not (cases := _round_trips(results, backend, "boost")):
        return None
    if any(map(_costs.is_handicapped, cases[1])):
        return missing(_costs.NOT_PRESCALED)
    return cases[0].metric("mean_precision_bits") - cases[1].metric("mean_precision_bits")


def _server_ratio(results: Results, backend: str) -> Estimate | None:
    cases = _round_trips(results, backend, "boost")
    return _costs.overhead(cases[0]) / _costs.overhead(cases[1]) if cases else None


def _break_even(results: Results, backend: str) -> Estimate | None:
    if not (cases := _round_trips(results, backend, "plain")):
        return None
    sizes = [case.metric("upload_bytes") for case in cases]
    work = [case.metric("encrypt_cpu") + case.metric("evaluate_cpu") for case in cases]
    return _costs.break_even(sizes[1] - sizes[0], work[0] - work[1])


_QUANTITIES: dict[str, Callable[[Results, str], Estimate | None]] = {
    "upload-saving": _upload_saving,
    "encryption-speed-up": lambda results, backend: _speed_up(results, backend, "encrypt"),
    "decryption-speed-up": lambda results, backend: _speed_up(results, backend, "decrypt"),
    "precision-gain": _precision_gain,
    "server-ratio": _server_ratio,
    "break-even": _break_even,
}
