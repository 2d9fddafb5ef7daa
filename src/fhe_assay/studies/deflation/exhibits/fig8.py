"""Fig. 8: the bootstraps that hybrid encryption (HHE) and Boosted-Deflation leave to a server."""

import math

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits import _applications, _costs, _hybrid
from fhe_assay.studies.deflation.exhibits._chains import server_chain
from fhe_assay.studies.deflation.exhibits._panels import (
    OURS,
    PAPER,
    Cells,
    cell,
    draw_by_source,
    finding,
)
from fhe_assay.studies.deflation.techniques import PAPER_RING_DEGREE

SIZES = {"bootstraps, 512 KB": 2**19, "bootstraps, 47 MB": 47 * 2**20}
_SMALL, _LARGE = SIZES
COLUMNS = (*SIZES, "levels consumed")
_TIME = "server time, 47 MB"
_RIVAL = "AES-256 (CKKS)"


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    chain = server_chain(results, _costs.reference_server(results))
    for approach, packed in _applications.PIXELS_A_VALUE.items():
        row: Cells = {"approach": approach, "source": OURS}
        for heading, size in SIZES.items():
            ciphertexts = math.ceil(size / (packed * PAPER_RING_DEGREE))
            row[heading] = _costs.counted(ciphertexts, "one for each ciphertext")
        if chain:
            row[COLUMNS[-1]] = _costs.counted(chain.levels - chain.refreshed, "our server's chain")
        rows.append(row)
    for approach, figures in results.facts["server_work"].items():
        given = {h: published(n) for h, n in zip(COLUMNS, figures, strict=True) if n is not None}
        rows.append({"approach": approach, "source": PAPER, **given})
    for row in rows:
        if _LARGE in row:
            seconds = cell([row], _LARGE) * _costs.bootstrap_seconds(results)
            row[_TIME] = seconds.modelled("bootstraps times our measured one")
    for case in _hybrid.cases(results):
        seconds = _hybrid.server_seconds(case, SIZES[_LARGE] / _hybrid.VALUE_BYTES)
        rows.append({"approach": _hybrid.name(case), "source": OURS, _TIME: seconds})
    counts = (cell(rows, _LARGE, approach=name) for name in (*_applications.PIXELS_A_VALUE, _RIVAL))
    return Table(
        "Against hybrid encryption",
        finding(
            f"47 MB take {{:,.0f}} bootstraps, or {{:,.0f}} packed, beside the {{:,.0f}} that the "
            f"paper counts for {_RIVAL}",
            *counts,
        )
        + "Bootstraps before the server can start on a message, and the levels that 2^15 values "
        "consume.",
        rows,
        [
            "Rows that name no scheme are in CKKS. The paper's hybrid counts are those of §3.7 and "
            "Appendix 5; our hybrid times are scaled up from measured batches.",
            _applications.PACKING,
            "The paper's are the tops of its ranges, with the second bootstrap of a deep function "
            "(fig6), which ours leave out. Its count for 47 MB implies over 3 bytes in a value.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(5.6)
    panels = figure.subplots(2, 2, width_ratios=(2, 3)).flat
    for axes, heading in zip(panels, (_LARGE, _SMALL, COLUMNS[-1], _TIME), strict=True):
        draw_by_source(axes, table.rows, heading)
        axes.set(ylabel=heading + " (s)" * (heading == _TIME))
    add_legend(figure)
