"""Fig. 11: video frames a second over a 5G link."""

import numpy as np

from fhe_assay.exhibits.api import Estimate, Figure, Results, Row, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits._costs import BYTES_THAT_SURVIVE
from fhe_assay.studies.deflation.exhibits._panels import Cells, cell, draw_by_source, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

_UNIT = "1/s"


def tabulate(results: Results) -> Table:
    links, video = results.facts["links"], results.select(workload="video")
    rows: list[Cells] = [
        {
            "source": _name(row),
            "resolution": row.params["resolution"].upper(),
            "frames": row.metric("frames"),
            "upload": row.metric("upload_bytes"),
            "encrypted": (row.metric("frames") / row.metric("encrypt_cpu")).in_unit(_UNIT),
            **{link: _rate(row, bandwidth) for link, bandwidth in links.items()},
        }
        for row in video
    ]
    for given in results.facts["frame_rates"]:
        labels = {key: given[key] for key in ("source", "resolution")}
        rows.append(labels | {given["link"]: published(given["rate"], _UNIT)})
    return Table(
        "Video frames a second",
        _finding(video, rows, max(links, key=links.get))
        + "8-bit frames cut from a photograph are packed, encrypted and recovered exactly. A link "
        "carries the lesser of what one thread encrypts and what its nominal bandwidth allows.",
        rows,
        [
            "The paper's 12 QQVGA frames in a ciphertext need four pixels in a value. Their 32 "
            "bits survive encryption but not our bootstrap. Three pixels survive both, and a "
            "server can compute directly only on one."
        ],
    )


def _name(row: Row) -> str:
    pixels = row.params["pixels_per_value"]
    lost = ", lost in our bootstrap" if pixels > BYTES_THAT_SURVIVE else ""
    return f"{row.backend} {row.variant}, {pixels} px a value{lost}"


def _rate(row: Row, bandwidth: float) -> Estimate:
    sending = (row.metric("upload_bytes") / bandwidth).in_unit("s")
    excess = (row.metric("encrypt_cpu") - sending).map(lambda seconds: np.maximum(seconds, 0))
    rate = (row.metric("frames") / (sending + excess)).in_unit(_UNIT)
    return rate.modelled("measured bytes over the link's nominal bandwidth", exactly=True)


def _finding(video: Results, rows: list[Cells], link: str) -> str:
    names = (
        next(map(_name, video.select(variant=variant, pixels_per_value=1)), "")
        for variant in (BOOSTED_DEFLATION, "plain")
    )
    return finding(
        f"At one pixel a value, {link} carry {{:,.0f}} QQVGA frames a second, against {{:,.0f}} "
        "for plain",
        *(cell(rows, link, source=name, resolution="QQVGA") for name in names),
    )


def plot(table: Table, figure: Figure) -> None:
    links = [heading for heading in table.columns if heading.endswith("B/s")]
    for axes, link in zip(figure.subplots(1, len(links), sharey=True), links, strict=True):
        draw_by_source(axes, table.rows, link, "resolution")
        axes.set(title=link)
    figure.axes[0].set(ylabel="frames a second")
    add_legend(figure, 2)
