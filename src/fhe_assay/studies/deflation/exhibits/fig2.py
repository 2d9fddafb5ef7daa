"""Fig. 2: the balance of client, link and server, against hybrid encryption (HHE)."""

from fhe_assay.exhibits.api import Claim, Estimate, Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation import wire
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._chains import server_chain
from fhe_assay.studies.deflation.exhibits._panels import Cells, draw_columns
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

COLUMNS = ("client multiplications", "expansion", "server bootstraps")
# §1.1, §3.7 and Appendix 5.
_PAPER = {
    "paper: conventional": (2**26, 128, 0),
    "paper: HHE, AES-256": (None, 1, 123),
    "paper: HHE, Pasta-3": (2**26, 1.54, None),
    "paper: HHE, Pasta-4": (2**25, 1.54, None),
    "paper: Boosted-Deflation": (2**21, 4, 2),
}
_SLOT_BYTES = wire.polynomial_bytes(PAPER_RING_DEGREE // 2)


def tabulate(results: Results) -> Table:
    rows: list[Cells] = [
        {"approach": name, **dict(zip(COLUMNS, map(published, figures), strict=True))}
        for name, figures in _PAPER.items()
    ]
    chain = server_chain(results, _costs.reference_server(results))
    for backend, variant in _costs.clients(results):
        if variant in ("plain", BOOSTED_DEFLATION):
            rows.append({"approach": f"{backend}: {variant}", **_ours(results, backend, variant)})
            if chain:
                how = "the most that it adds to any function, on our server's chain"
                rows[-1]["server bootstraps"] = _costs.counted(chain.most_added(variant), how)
    return Table(
        "Client, link and server",
        "To send 2^15 values: the client's modular multiplications, the upload over the size of "
        "2^15 words of 60 bits, and the bootstraps that are added to the server's work.",
        rows,
        [
            "No hybrid scheme is run here: those rows are the paper's counts.",
            "Our ciphertexts hold 2^16 real values, so a full one expands half as much.",
        ],
    )


def _ours(results: Results, backend: str, variant: str) -> dict[str, Estimate]:
    case = _costs.client(results, backend, variant)
    a_limb = 3 * (PAPER_RING_DEGREE // 2 * 16) + 2 * PAPER_RING_DEGREE
    how = "three NTTs and two products a limb"
    return {
        "client multiplications": (case.metric("upload_limbs") * a_limb).modelled(how),
        "expansion": (case.metric("upload_bytes") / _SLOT_BYTES).in_unit("ratio"),
    }


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(4.2)
    for axes, heading in zip(figure.subplots(1, len(COLUMNS)), COLUMNS, strict=True):
        draw_columns(axes, table.rows, [heading])
        axes.set(ylabel=heading)
        for entry in axes.get_legend_handles_labels()[0]:  # The axis names its only series.
            entry.set_label("")
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    if (backend, BOOSTED_DEFLATION) not in _costs.clients(results):
        return None
    return _ours(results, backend, BOOSTED_DEFLATION)[str(claim.where["column"])]
