"""Fig. 2: the balance of client, link and server, against hybrid encryption (HHE)."""

from fhe_assay.exhibits.api import Figure, Results, Row, Table, add_legend, published
from fhe_assay.studies.deflation import wire
from fhe_assay.studies.deflation.exhibits import _costs, _hybrid
from fhe_assay.studies.deflation.exhibits._chains import server_chain
from fhe_assay.studies.deflation.exhibits._panels import (
    OURS,
    PAPER,
    Cells,
    cell,
    draw_by_source,
    finding,
)
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

COLUMNS = ("client multiplications", "expansion", "server bootstraps", "server time")
_VALUES = PAPER_RING_DEGREE // 2
_SLOT_BYTES = wire.polynomial_bytes(_VALUES)


def tabulate(results: Results) -> Table:
    variants = ("plain", BOOSTED_DEFLATION)
    rows = [_ours(results, variant) for variant in variants]
    rows += map(_measured_hybrid, _hybrid.cases(results))
    for approach, figures in results.facts["balance"].items():
        cells = dict(zip(COLUMNS[:-1], map(published, figures), strict=True))
        rows.append({"approach": approach, "source": PAPER, **cells})
    return Table(
        "Client, link and server",
        finding(
            "One limb cuts a ciphertext's expansion from {:.0f} times to {:.0f}",
            *(cell(rows, "expansion", approach=variant) for variant in variants),
        )
        + "To send 2^15 values: the client's modular multiplications, the upload over the size of "
        "2^15 words of 60 bits, and the most bootstraps that are added to the server's work.",
        rows,
        [
            "Rows that name no scheme are in CKKS. Our hybrid rows are measured on 16-bit values, "
            "and their expansion is over those; the paper's are its counts.",
            "Our ciphertexts hold 2^16 real values, so a full one expands half as much.",
            "The paper counts 31 limbs and we send 29. Its bootstrap leaves more levels than "
            "ours, and so is needed less often (fig6).",
        ],
    )


def _ours(results: Results, variant: str) -> Cells:
    backend = next((name for name, own in _costs.clients(results) if own == variant), "")
    case = _costs.client(results, backend, variant)
    a_limb = 3 * (PAPER_RING_DEGREE // 2 * 16) + 2 * PAPER_RING_DEGREE
    how = "three NTTs and two products a limb"
    row: Cells = {
        "approach": variant,
        "source": OURS,
        "client multiplications": (case.metric("upload_limbs") * a_limb).modelled(how),
        "expansion": (case.metric("upload_bytes") / _SLOT_BYTES).in_unit("ratio"),
    }
    if variant != "plain" and (served := _costs.server(results, backend, variant)):
        row["server time"] = _costs.at_paper_size(_costs.overhead(served), served)
    if chain := server_chain(results, _costs.reference_server(results)):
        row["server bootstraps"] = _costs.counted(
            chain.most_added(variant), "on our server's chain"
        )
    return row


def _measured_hybrid(row: Row) -> Cells:
    expansion = _hybrid.message_bytes(row, _VALUES) / (_VALUES * _hybrid.VALUE_BYTES)
    return {
        "approach": _hybrid.name(row),
        "source": OURS,
        "expansion": expansion.in_unit("ratio"),
        "server time": _hybrid.server_seconds(row, _VALUES),
    }


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(5.6)
    for axes, heading in zip(figure.subplots(2, 2, width_ratios=(2, 3)).flat, COLUMNS, strict=True):
        draw_by_source(axes, table.rows, heading)
        axes.set(ylabel=heading + " (s)" * heading.endswith("time"))
    add_legend(figure)
