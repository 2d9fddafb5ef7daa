"""The FPGA core's area against its latency, by ring degree and butterflies a core."""

from fhe_assay.exhibits.api import Estimate, Figure, Label, Results, Table, add_legend, draw_line
from fhe_assay.studies.deflation.exhibits import _core


def _rows(results: Results) -> list[dict[str, Label | Estimate]]:
    rows: list[dict[str, Label | Estimate]] = []
    for (degree, butterflies), area in _core.syntheses(results).groups(
        "ring_degree", "butterflies"
    ):
        simulation = _core.simulations(results).select(ring_degree=degree, butterflies=butterflies)
        rows.append(
            {
                "log2 N": _core.log2(degree),
                "butterflies": butterflies,
                **{heading: area.metric(name) for heading, name in _core.RESOURCES.items()},
                "logic delay": area.metric("logic_delay_seconds"),
                "encrypt": _core.at_assumed_clock(simulation.metric("encrypt_cycles")),
                "decrypt": _core.at_assumed_clock(simulation.metric("decrypt_cycles")),
            }
        )
    return sorted(rows, key=lambda row: (row["log2 N"], row["butterflies"]))


def tabulate(results: Results) -> Table:
    return Table(
        "The FPGA core's design space",
        "Area and latency, by the butterflies in each of the three NTT cores, which label the "
        "points of the plot.",
        [{**label, **row} for label, own in _core.labelled_cores(results) for row in _rows(own)],
        [_core.YOSYS_NOTE],
    )


def plot(table: Table, figure: Figure) -> None:
    table = _core.first_core(table)
    panels = figure.subplots(1, 3, sharey=True)
    for axes, resource in zip(panels, ("LUT", "DSP", "BRAM"), strict=True):
        for style, log_n in enumerate(table.distinct("log2 N")):
            ring = {"log2 N": log_n}
            columns = (table.column(name, **ring) for name in (resource, "encrypt", "butterflies"))
            points = [
                (area.value, latency * 1000, count)
                for area, latency, count in zip(*columns, strict=True)
                if not (area.missing or latency.missing)
            ]
            areas, latencies = [point[0] for point in points], [point[1] for point in points]
            draw_line(axes, areas, latencies, _core.ring_label(log_n), style)
            for area, latency, count in points:
                axes.annotate(str(count), (area, latency.value), (3, 3), textcoords="offset points")
        axes.margins(0.15)
        axes.set(xlabel=f"{resource}s", yscale="log")
        axes.set_xlim(0, 1.08 * axes.get_xlim()[1])
    panels[0].set_ylabel("encryption (ms at an assumed 190 MHz)")
    add_legend(figure)
