"""Fig. 11: video frames a second over a 5G link."""

import numpy as np

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Results,
    Row,
    Table,
    add_legend,
    draw_bars,
    missing,
    published,
)
from fhe_assay.studies.deflation.exhibits._costs import BANDWIDTHS
from fhe_assay.studies.deflation.exhibits._panels import Cells

_SLOW, _FAST = BANDWIDTHS
_UNIT = "1/s"


def tabulate(results: Results) -> Table:
    rows: list[Cells] = [
        {
            "client": f"{row.backend} {row.variant}, {row.params['pixels_per_value']} px a value",
            "resolution": row.params["resolution"].upper(),
            "frames": row.metric("frames"),
            "upload": row.metric("upload_bytes"),
            "encrypted": (row.metric("frames") / row.metric("encrypt_cpu")).in_unit(_UNIT),
            **{link: _rate(row, link) for link in BANDWIDTHS},
        }
        for row in results.select(workload="video")
    ]
    rows += [
        {"client": "paper", "resolution": "QQVGA", _FAST: results.published("qqvga-rate", _UNIT)},
        {"client": "paper", "resolution": "VGA", _SLOW: results.published("vga-rate", _UNIT)},
        {"client": "RISE [9]", "resolution": "QQVGA", _FAST: published(70, _UNIT)},
    ]
    return Table(
        "Video frames a second",
        "8-bit frames cut from a photograph are packed, encrypted and recovered exactly. A link "
        "carries the lesser of what one thread encrypts and what its bandwidth allows.",
        rows,
        [
            "The paper's 12 QQVGA frames in a ciphertext need four pixels in a value. Their 32 "
            "bits survive encryption but not a bootstrap. Three pixels survive both, and a server "
            "can compute directly only on one."
        ],
    )


def _rate(row: Row, link: str) -> Estimate:
    sending = (row.metric("upload_bytes") / BANDWIDTHS[link]).in_unit("s")
    excess = (row.metric("encrypt_cpu") - sending).map(lambda seconds: np.maximum(seconds, 0))
    rate = (row.metric("frames") / (sending + excess)).in_unit(_UNIT)
    return rate.modelled("measured bytes over the link's nominal bandwidth", exactly=True)


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(3.8)
    resolutions = table.distinct("resolution")
    for axes, link in zip(figure.subplots(1, 2, sharey=True), BANDWIDTHS, strict=True):
        series = {
            client: [
                next(iter(table.column(link, client=client, resolution=each)), missing(""))
                for each in resolutions
            ]
            for client in table.distinct("client")
        }
        draw_bars(axes, resolutions, series)
        axes.set(title=link, yscale="log")
    figure.axes[0].set(ylabel="frames a second")
    add_legend(figure, 2)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    wanted = dict(claim.where)
    link = str(wanted.pop("link"))
    rows = results.select(backend=backend, variant="boosted-deflation", **wanted).rows
    return _rate(rows[0], link) if rows else None
