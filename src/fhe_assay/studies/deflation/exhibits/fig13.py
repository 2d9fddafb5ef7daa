"""Fig. 13: client, link and server time relative to the conventional way, for both applications."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_bars, published
from fhe_assay.studies.deflation.exhibits import _applications, _costs
from fhe_assay.studies.deflation.exhibits._applications import HOW, PIXELS_A_VALUE, Application
from fhe_assay.studies.deflation.exhibits._panels import OURS, PAPER, Cells, cell, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

SHARES = ("client", "link", "server")


def tabulate(results: Results) -> Table:
    tasks = [_applications.application(results, key) for key in results.facts["applications"]]
    rows = [row for task in tasks for row in _rows(results, task)]
    return Table(
        "Both applications, relative to the conventional way",
        finding(
            "In training, the client's time falls to {:.1%} and the link's to {:.1%}, and the "
            "server's becomes {:.0%}",
            *(cell(rows, share, source=OURS) for share in SHARES),
        )
        + f"Ours are over plain at 29 primes on {_costs.reference_client(results) or 'a library'}, "
        "at the same packing.",
        rows,
        [
            _applications.PACKING,
            "The paper's client shares set its FPGA against another accelerator, and its packed "
            "training against an unpacked one. The exhibit fig12 has the training's model.",
        ],
    )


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
            "client": ours.metric("encrypt_cpu") / plain.metric("encrypt_cpu"),
            "link": ours.metric("upload_bytes") / plain.metric("upload_bytes"),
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
