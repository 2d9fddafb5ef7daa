"""Fig. 8: the bootstraps that hybrid encryption (HHE) and Boosted-Deflation leave to a server."""

import math

from fhe_assay.exhibits.api import Claim, Estimate, Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._chains import server_chain
from fhe_assay.studies.deflation.exhibits._panels import Cells, draw_columns
from fhe_assay.studies.deflation.techniques import PAPER_RING_DEGREE

SIZES = {"bootstraps, 512 KB": 2**19, "bootstraps, 47 MB": 47 * 2**20}
_AES_BOOTSTRAPS = {128: 87, 192: 105, 256: 123}
_PAPER_AES_256_ON_47_MB = 11_562
_SMALL, _LARGE = SIZES


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    for key_bits, count in _AES_BOOTSTRAPS.items():
        scaled = _costs.counted(count * SIZES[_LARGE] / SIZES[_SMALL], "in proportion to the size")
        large = published(_PAPER_AES_256_ON_47_MB) if key_bits == 256 else scaled
        rows.append({"approach": f"HHE, AES-{key_bits}", _SMALL: published(count), _LARGE: large})
    rows.append({"approach": "HHE, Pasta-4", "depth": published(5120)})
    paper = {_SMALL: published(2), _LARGE: published(444), "depth": published(16)}
    rows.append({"approach": "paper: Boosted-Deflation", **paper})
    chain = server_chain(results, _costs.reference_server(results))
    for packed in (1, _costs.BYTES_THAT_SURVIVE):
        rows.append({"approach": f"ours: {packed} B a value"})
        rows[-1] |= {heading: _uploads(size, packed) for heading, size in SIZES.items()}
        if chain:
            rows[-1]["depth"] = _costs.counted(chain.levels - chain.refreshed, "our server's chain")
    for row in rows:
        if isinstance(bootstraps := row.get(_LARGE), Estimate):
            seconds = bootstraps * _costs.bootstrap_seconds(results)
            row["server time, 47 MB"] = seconds.modelled("bootstraps times our measured one")
    return Table(
        "Against hybrid encryption",
        "Bootstraps before the server can start on a message, and the depth consumed for 2^15 "
        "values. Ours is one for each ciphertext of 2^16 values.",
        rows,
        [
            "No hybrid scheme is run here: their counts are those of §3.7 and Appendix 5.",
            "Three bytes in a value survive a bootstrap, but the server must then separate them, "
            "which is not counted. Nor are the later bootstraps of a deep function (fig6).",
        ],
    )


def _uploads(size: int, bytes_in_a_value: int) -> Estimate:
    ciphertexts = math.ceil(size / (bytes_in_a_value * PAPER_RING_DEGREE))
    return _costs.counted(ciphertexts, "one for each ciphertext")


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(4.2)
    counts, depths = figure.subplots(1, 2, width_ratios=(2, 1))
    draw_columns(counts, table.rows, list(SIZES))
    draw_columns(depths, table.rows, ["depth"])
    counts.set(ylabel="bootstraps")
    depths.set(ylabel="levels consumed")
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    if backend != _costs.reference_server(results):
        return None
    ours = _uploads(SIZES[_LARGE], _costs.BYTES_THAT_SURVIVE)
    return (1 - ours / _PAPER_AES_256_ON_47_MB).in_unit("ratio").noted("three bytes in a value")
