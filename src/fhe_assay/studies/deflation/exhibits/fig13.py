"""Fig. 13: client, link and server time relative to the conventional way, for both applications."""

from fhe_assay.exhibits.api import Claim, Estimate, Figure, Results, Table, add_legend, published
from fhe_assay.studies.deflation.exhibits import _applications
from fhe_assay.studies.deflation.exhibits._applications import CIFAR, MNIST
from fhe_assay.studies.deflation.exhibits._panels import Cells, draw_columns

RELATIVE = ("relative client", "relative link", "relative server")
_LINK = "12.5 MB/s"
_PAPER = {MNIST: (0.002, 0.032, 1.065), CIFAR: (0.002, 0.047, 1.035)}


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    for task, figures in _PAPER.items():
        costs = list(_applications.costs(results, task))
        baselines = [cost for cost in costs if cost.approach.endswith("plain")]
        for cost in costs:
            rows.append({"application": task.name, "approach": cost.approach})
            rows[-1] |= {"client": cost.client, "link": cost.link(_LINK), "server": cost.server}
            for base in baselines[:1]:
                ratios = (
                    cost.client / base.client,
                    cost.upload / base.upload,
                    cost.server / base.server,
                )
                rows[-1] |= dict(zip(RELATIVE, ratios, strict=True))
        rows.append({"application": task.name, "approach": "paper: Boosted-Deflation"})
        rows[-1] |= {name: published(f, "ratio") for name, f in zip(RELATIVE, figures, strict=True)}
    return Table(
        "Both applications, relative to the conventional way",
        f"Time of the client, a link of {_LINK} and the server, then each over that of the first "
        "plain row.",
        rows,
        [MNIST.assumption, CIFAR.assumption, *_applications.NOTES],
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(4.4)
    for axes, task in zip(figure.subplots(1, 2, sharey=True), _PAPER, strict=True):
        draw_columns(axes, [r for r in table.rows if r["application"] == task.name], RELATIVE)
        axes.set(title=task.name)
    figure.axes[0].set(ylabel="time over the conventional time")
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    return _applications.measure_upload(results, claim, backend, CIFAR)
