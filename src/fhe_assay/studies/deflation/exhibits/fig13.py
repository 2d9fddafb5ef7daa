"""Fig. 13: client, link and server time relative to the conventional way, for both applications."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Results,
    Table,
    add_legend,
    draw_bars,
    missing,
    published,
)
from fhe_assay.studies.deflation.exhibits import _applications, _costs
from fhe_assay.studies.deflation.exhibits._applications import HOW, PIXELS_A_VALUE, Application
from fhe_assay.studies.deflation.exhibits._panels import OURS, PAPER, Cells, cell, finding
from fhe_assay.studies.deflation.network.resnet import BLOCKS
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

SHARES = ("client", "link", "server")
ONE_IMAGE = "one image"


def tabulate(results: Results) -> Table:
    training, inference = (_applications.application(results, key) for key in ("mnist", "cifar"))
    rows = [*_rows(results, training), _image(results, inference), *_rows(results, inference)]
    added = cell(rows, "server", packing=ONE_IMAGE) - 1
    return Table(
        "Both applications, relative to the conventional way",
        finding(
            "In training, the client's time falls to {:.1%} and the link's to {:.1%}, and the "
            "server's becomes {:.0%}",
            *(cell(rows, share, source=OURS) for share in SHARES),
        )
        + finding(
            "One image's upload adds {:.1%} to our ResNet-20; the paper's share is for another "
            "program and 64 images an upload, so the two do not compare",
            added,
        )
        + f"Our client is {_costs.reference_client(results) or 'a library'}, at the same packing "
        "on both sides.",
        rows,
        [
            f"In the row '{ONE_IMAGE}' the network really runs, on an upload that holds nothing "
            "else. Its plain has the primes that a bootstrap leaves; the other rows' has 29. Its "
            "server share sets the upload's bootstrap and the decoding against the network's "
            "stages in the same request. That bootstrap reduces one row of slots, where a full "
            "upload has two. The client's one cold call gives no share.",
            _applications.PACKING,
            "The paper's client shares set its FPGA against another accelerator, and its packed "
            "training against an unpacked one. The exhibit fig12 has the training's model.",
        ],
    )


def _image(results: Results, task: Application) -> Cells:
    labels: Cells = {"application": task.name, "packing": ONE_IMAGE, "source": OURS}
    cases = results.select(workload="inference", ring_degree=PAPER_RING_DEGREE, blocks=BLOCKS)
    if not _costs.has_run(cases):
        return labels | {"server": missing("the whole network runs from the scale `standard` on")}
    ours, plain = (
        _costs.largest(cases.select(variant=each)) for each in (BOOSTED_DEFLATION, "plain")
    )
    return labels | {
        "upload": ours.metric("upload_bytes"),
        "link": _share(ours, plain, "upload_bytes"),
        "server": ours.metric("evaluate_cpu") / ours.metric("function_cpu"),
    }


def _share(ours: Results, plain: Results, metric: str) -> Estimate:
    return ours.metric(metric) / plain.metric(metric)


def _rows(results: Results, task: Application) -> Iterator[Cells]:
    library = _costs.reference_client(results)
    ours, plain = (_costs.client(results, library, v) for v in (BOOSTED_DEFLATION, "plain"))
    for approach, packed in PIXELS_A_VALUE.items():
        labels: Cells = {
            "application": task.name,
            "packing": "packed" if packed > 1 else "unpacked",
        }
        yield labels | {
            "source": OURS,
            "upload": (_costs.each(ours, "upload_bytes") * task.ciphertexts(packed)).modelled(HOW),
            "client": _share(ours, plain, "encrypt_cpu"),
            "link": _share(ours, plain, "upload_bytes"),
            "server": 1 + _applications.added_share(results, task, approach),
        }
        if given := task.reported.get(approach):
            shares = map(published, (given.client_share, given.link_share, given.server_share))
            upload = published(given.upload_mb * 1e6, "B")
            yield labels | {
                "source": PAPER,
                "upload": upload,
                **dict(zip(SHARES, shares, strict=True)),
            }


def plot(table: Table, figure: Figure) -> None:
    names = table.distinct("application")
    for axes, name in zip(figure.subplots(1, len(names), sharey=True), names, strict=True):
        series = {
            f"{row['source']}, {row['packing']}": [cell([row], share) for share in SHARES]
            for row in table.rows
            if row["application"] == name
        }
        draw_bars(axes, SHARES, series)
        axes.axhline(1, color="black", linewidth=0.6)
        axes.set(title=name, yscale="log")
    figure.axes[0].set(ylabel="time over the conventional time")
    add_legend(figure)
