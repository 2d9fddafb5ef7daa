"""Table 1: Rache's time against the number of pivots."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
    published,
)
from fhe_assay.studies.zinc.exhibits._shared import time_ratio

_PAPER_SECONDS = {4: 8.03e-3, 8: 15.51e-3, 16: 29.85e-3, 32: 58.35e-3, 64: 109.81e-3}


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": backend,
            "pivots": pivots,
            "vanilla": case.metric("encrypt_cpu", variant="vanilla"),
            "Rache": case.metric("encrypt_cpu", variant="rache"),
            "Rache, paper": published(_PAPER_SECONDS.get(pivots), "s"),
            "ratio": time_ratio(case, "rache"),
            "ratio, paper": results.published(f"rache-{pivots}-pivots", "ratio"),
            "Rache's error": case.metric("max_error", variant="rache"),
            "bytes": case.metric("upload_bytes", variant="rache"),
        }
        for (backend, pivots), case in results.groups("backend", "pivots")
    ]
    return Table(
        "Scalability of Rache",
        "CPU time to encrypt one random integer below 2^pivots with CKKS at ring degree 32768, "
        "and Rache's time over that of the library's own (vanilla) encryption.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    axes = figure.subplots()
    backends = table.distinct("backend")
    for style, backend in enumerate(backends):
        pivots, ratios = (table.column(name, backend=backend) for name in ("pivots", "ratio"))
        draw_line(axes, pivots, ratios, f"Rache on {backend}", style)
    paper = dict(zip(table.column("pivots"), table.column("ratio, paper"), strict=True))
    draw_line(axes, list(paper), list(paper.values()), "Rache in the paper", len(backends))
    axes.axhline(1, color="grey", linewidth=0.7)
    axes.set(xlabel="pivots", ylabel="time over vanilla", xticks=list(paper), ylim=(0, None))
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate:
    return time_ratio(results.select(backend=backend, **claim.where), "rache")
