"""Fig. 12: client, link and server time for training on MNIST."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Estimate, Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits import _applications, _costs
from fhe_assay.studies.deflation.exhibits._applications import HOW, PACKED, Application
from fhe_assay.studies.deflation.exhibits._panels import PAPER, Cells, cell, draw_by_source, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

ADDED, AT_MOST = "added to the server", "added to its bootstraps alone"


def tabulate(results: Results) -> Table:
    task = _applications.application(results, "mnist")
    rows = [*_ours(results, task), *_papers(results, task)]
    added = (cell(rows, ADDED, approach=BOOSTED_DEFLATION, source=s) for s in _sources(results))
    return Table(
        "Logistic regression on MNIST",
        finding("The uploads add {:.0%} to the server's time, and the paper has {:.0%}", *added)
        + "Time to encrypt, send and train on the whole training set.",
        rows,
        [
            f"The training is the paper's: {task.images:,} images of {task.values_an_image} "
            f"values, and as long as {_applications.own_work(results, task).value:.0f} of its "
            f"server's bootstraps. It has {task.bootstraps} bootstraps; setting the uploads "
            "against those alone leaves out its gradients, and gives an upper bound.",
            _applications.PACKING,
            "Our unit costs are one thread's CPU time at N = 2^16, with 29 primes for plain; the "
            "paper's clients and server are accelerators. The link has its nominal bandwidth and "
            "no latency, nothing overlaps, and keys and answers are not counted.",
        ],
    )


def _sources(results: Results) -> tuple[str, str]:
    return _costs.reference_client(results), PAPER


def _ours(results: Results, task: Application) -> Iterator[Cells]:
    bootstrap, work = _costs.bootstrap_seconds(results), _applications.own_work(results, task)
    for approach in ("plain", BOOSTED_DEFLATION, PACKED):
        variant = "plain" if approach == "plain" else BOOSTED_DEFLATION
        count = task.ciphertexts(_applications.PIXELS_A_VALUE.get(approach, 1))
        server: Cells = {"server": (bootstrap * work).modelled(HOW)}
        if approach != "plain":
            uploads = _applications.upload_bootstraps(results, task, approach)
            server["server"] = (bootstrap * (work + uploads)).modelled(HOW)
            server |= {ADDED: uploads / work, AT_MOST: uploads / (task.bootstraps or 0)}
        for backend in (name for name, offered in _costs.clients(results) if offered == variant):
            client = _costs.client(results, backend, variant)
            upload, seconds = (
                (_costs.each(client, metric) * count).modelled(HOW, exactly=True)
                for metric in ("upload_bytes", "encrypt_cpu")
            )
            yield _row(results, approach, backend, upload, seconds) | server


def _papers(results: Results, task: Application) -> Iterator[Cells]:
    for approach, given in task.reported.items():
        upload, client = published(given.upload_mb * 1e6, "B"), published(given.client_seconds, "s")
        row = _row(results, approach, PAPER, upload, client)
        row["server"] = published(given.server_seconds, "s")
        yield row | ({ADDED: published(given.server_share) - 1} if given.server_share else {})


def _row(results: Results, approach: str, source: str, upload: Estimate, client: Estimate) -> Cells:
    times = {
        f"link at {name}": (upload / rate).in_unit("s").modelled("at the nominal bandwidth")
        for name, rate in results.facts["links"].items()
    }
    return {"approach": approach, "source": source, "upload": upload, "client": client, **times}


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(4.6)
    slowest = next(heading for heading in table.columns if heading.startswith("link"))
    panels = {"client": "time (s)", slowest: "time (s)", "server": "time (s)", ADDED: "share"}
    for axes, (heading, unit) in zip(figure.subplots(2, 2).flat, panels.items(), strict=True):
        # Every client meets the same server.
        shown = table.distinct("source")[:1] if heading in ("server", ADDED) else None
        rows = [row for row in table.rows if not shown or row["source"] in (*shown, PAPER)]
        draw_by_source(axes, rows, heading)
        axes.set(title=heading, ylabel=unit)
    figure.axes[-2].set(title="server: our CPU, and the paper's FPGA")
    figure.axes[-1].set(yscale="linear", ylim=(0, None))
    add_legend(figure)
