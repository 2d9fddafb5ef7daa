"""Table 2: the time to encrypt whole datasets."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    published,
)
from fhe_assay.studies.zinc.exhibits._shared import bars, largest, time_ratio

_FEW_PIVOTS = 9
_PAPER_SECONDS = {
    ("covid19", 32): {"vanilla": 19.2, "rache": 18.4, "zinc": 8.2},
    ("bitcoin", 33): {"vanilla": 62.2, "rache": 61.2, "zinc": 24.8},
    ("hg38", 32): {"vanilla": 1983.6, "rache": 1789.4, "zinc": 812.6},
    ("hg38", _FEW_PIVOTS): {"vanilla": 1983.6, "rache": 493.2, "zinc": 812.6},
}


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    for (backend, dataset, pivots), case in results.groups("backend", "dataset", "pivots"):
        paper = _PAPER_SECONDS.get((dataset, pivots), {})
        for row in case:
            seconds = paper.get(row.variant)
            ratio = seconds and seconds / paper["vanilla"]
            rows.append(
                {
                    "backend": backend,
                    "data": f"{dataset}, {pivots} pivots",
                    "variant": row.variant,
                    "values": row.metric("input_count"),
                    "time": row.metric("total_cpu"),
                    "time, paper": published(seconds, "s"),
                    "ratio": time_ratio(case, row.variant),
                    "ratio, paper": published(ratio, "ratio"),
                    "largest error": row.metric("max_error"),
                    "bytes": row.metric("total_bytes"),
                }
            )
    return Table(
        "Encrypting real data",
        "CPU time and bytes for a whole dataset with CKKS at ring degree 32768, and the time over "
        "that of vanilla encryption. All variants but packed put one value in a ciphertext.",
        rows,
        ["The largest Bitcoin volume needs 33 pivots; the paper reports 32."],
    )


def plot(table: Table, figure: Figure) -> None:
    backends = table.distinct("backend")
    figure.set_size_inches(7, 0.7 + 2 * max(1, len(backends)))
    panels = figure.subplots(max(1, len(backends)), squeeze=False).flat
    for axes, backend in zip(panels, backends, strict=False):
        bars(axes, table, "data", "variant", "time", backend=backend)
        axes.set(yscale="log", ylabel="CPU time for the dataset (s)", title=backend)
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate:
    """The largest ratio on the datasets that ran."""
    variant, baseline = str(claim.where["variant"]), str(claim.where.get("baseline", "vanilla"))
    cases = results.select(backend=backend).groups("dataset", "pivots")
    return largest(
        time_ratio(case, variant, baseline) for (_, pivots), case in cases if pivots != _FEW_PIVOTS
    )
