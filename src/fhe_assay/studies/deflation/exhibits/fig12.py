"""Fig. 12: client, link and server time for training on MNIST."""

from fhe_assay.exhibits.api import Claim, Estimate, Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits import _applications
from fhe_assay.studies.deflation.exhibits._applications import MNIST, Cost
from fhe_assay.studies.deflation.exhibits._costs import BANDWIDTHS
from fhe_assay.studies.deflation.exhibits._panels import Cells, draw_columns

# §6.1: the upload in MB, and the client's and server's seconds. Ranges are given by their top.
_PAPER = {
    "conventional": (845, 32, 3.1),
    "HHE": (19, 56, 6.6),
    "Boosted-Deflation": (76, None, 3.8),
    "Boosted-Deflation, packed": (25, 0.05, 3.3),
}


def tabulate(results: Results) -> Table:
    paper = (
        Cost(f"paper: {name}", published(size * 1e6, "B"), *(published(t, "s") for t in times))
        for name, (size, *times) in _PAPER.items()
    )
    rows: list[Cells] = [
        {
            "approach": cost.approach,
            "upload": cost.upload,
            "client": cost.client,
            **{f"link at {link}": cost.link(link) for link in BANDWIDTHS},
            "server": cost.server,
        }
        for cost in (*_applications.costs(results, MNIST), *paper)
    ]
    return Table(
        "Logistic regression on MNIST",
        "Time to encrypt, send and train on the whole training set.",
        rows,
        [
            MNIST.assumption,
            *_applications.NOTES,
            "The paper's clients and server are hardware accelerators, and ours a CPU.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(4.4)
    axes = figure.subplots()
    draw_columns(axes, table.rows, table.columns[2:])
    axes.set(ylabel="time (s)")
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    return _applications.measure_upload(results, claim, backend, MNIST)
