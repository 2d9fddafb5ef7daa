"""Table 2: the time to encrypt whole datasets."""

from dataclasses import replace

from fhe_assay.exhibits.api import (
    Axes,
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
    in_words,
    missing,
    published,
)
from fhe_assay.studies.zinc.exhibits._shared import first_timed, largest, shares, time_ratio

_FEW_PIVOTS = 9


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    for (backend, dataset, pivots), case in results.groups("backend", "dataset", "pivots"):
        paper = results.facts["seconds"].get(dataset, {}).get(str(pivots), {})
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
    table = Table(
        "Encrypting real data",
        "CPU time and bytes for a whole dataset with CKKS at ring degree 32768, and the time over "
        "that of vanilla encryption. All variants but packed put one value in a ciphertext.",
        rows,
        ["The largest Bitcoin volume needs 33 pivots; the paper reports 32."],
    )
    return replace(table, caption=_finding(table) + table.caption)


def _finding(table: Table) -> str:
    backend = first_timed(table.rows, "ratio")
    if not (ours := shares(table, "ratio", ("zinc", "rache", "packed"), backend=backend)):
        return ""
    theirs = in_words(table.column("ratio, paper", variant="zinc", backend=backend))
    paper = f" The paper's zinc takes {theirs}." if theirs else ""
    return f"Of vanilla's time on {backend}, the variants take: {ours}.{paper} "


def plot(table: Table, figure: Figure) -> None:
    """Seconds as in the paper's table, and below them the ratios, which carry between machines."""
    backends = [name for name in table.distinct("backend") if _ran(table, name)]
    figure.set_size_inches(7, 2.3 + 1.7 * len(backends))
    seconds, *panels = figure.subplots(1 + len(backends), squeeze=False).flat
    for backend in backends[:1]:
        _beside_the_paper(seconds, table, backend, "time", table.distinct("variant"))
        seconds.set(yscale="log", ylabel="CPU time for it all (s)", title=_title(table, backend))
    for axes, backend in zip(panels, backends, strict=True):
        _beside_the_paper(axes, table, backend, "ratio", ["rache", "zinc"])
        axes.axhline(1, color="grey", linewidth=0.7, zorder=0)
        axes.set(ylabel="time over vanilla's", title=_title(table, backend))
    add_legend(figure, 4)


def _ran(table: Table, backend: str) -> bool:
    return any(not time.missing for time in table.column("time", backend=backend))


def _title(table: Table, backend: str) -> str:
    marks = sorted({mark for time in table.column("time", backend=backend) for mark in time.marks})
    return backend + f" ({', '.join(marks)})" * bool(marks)


def _beside_the_paper(
    axes: Axes, table: Table, backend: str, heading: str, variants: list[str]
) -> None:
    """The panel's title names a marked build, so that the legend has each variant once."""
    datasets = table.distinct("data")
    series = {}
    for variant in variants:
        for suffix in ("", ", paper"):
            cells = (
                largest(table.column(heading + suffix, backend=backend, data=data, variant=variant))
                for data in datasets
            )
            bare = [replace(cell, marks=frozenset()) for cell in cells]
            if not all(cell.missing for cell in bare):
                series[variant + suffix] = bare
    draw_bars(axes, datasets, series)


def measure(results: Results, claim: Claim, backend: str) -> Estimate:
    """The largest ratio on the datasets that ran."""
    variant, baseline = str(claim.where["variant"]), str(claim.where.get("baseline", "vanilla"))
    rivals = results.select(backend=backend, variant="rache", status="ok")
    # Only records of release 0.1.0 lack the method's version.
    if baseline == "rache" and any(r.attempt and "method" not in r.case.sources for r in rivals):
        return missing("these records are of a Rache that was slower than its author's")
    cases = results.select(backend=backend).groups("dataset", "pivots")
    return largest(
        time_ratio(case, variant, baseline) for (_, pivots), case in cases if pivots != _FEW_PIVOTS
    )
