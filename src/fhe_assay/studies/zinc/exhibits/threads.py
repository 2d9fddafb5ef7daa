"""How encryption scales when threads share out the values."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
)


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": backend,
            "variant": variant,
            "threads": row.get("threads"),
            "wall time": row.metric("encrypt_wall"),
            "CPU time": row.metric("encrypt_cpu"),
            "speed-up": group.metric("encrypt_wall", threads=1) / row.metric("encrypt_wall"),
        }
        for (backend, variant), group in results.groups("backend", "variant")
        for row in sorted(group, key=lambda row: row.case.threads)
    ]
    return Table(
        "Threads across values",
        "Time for each value with CKKS, and the gain in wall time over one thread.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    time_axes, gain_axes = figure.subplots(1, 2)
    series = dict.fromkeys(zip(table.column("backend"), table.column("variant"), strict=True))
    for style, (backend, variant) in enumerate(series):
        threads = table.column("threads", backend=backend, variant=variant)
        for axes, heading in ((time_axes, "wall time"), (gain_axes, "speed-up")):
            cells = table.column(heading, backend=backend, variant=variant)
            draw_line(axes, threads, cells, f"{variant} on {backend}", style)
    counts = sorted(table.distinct("threads"))
    gain_axes.plot(counts, counts, ":", color="grey", label="ideal")
    time_axes.set(xlabel="threads", ylabel="wall time a value (s)", xticks=counts, ylim=(0, None))
    gain_axes.set(xlabel="threads", ylabel="speed-up", xticks=counts)
    add_legend(figure)
