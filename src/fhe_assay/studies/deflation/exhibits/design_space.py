"""The FPGA core's area against its latency, by ring degree and butterflies a core."""

from dataclasses import replace

from fhe_assay.exhibits.api import (
    COLOURS,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
    in_words,
)
from fhe_assay.studies.deflation.exhibits import _core
from fhe_assay.studies.deflation.exhibits._hardware_works import papers_core

_PANELS = {
    "encrypt": "encryption (ms at an assumed 190 MHz)",
    "LUT": "thousands of LUTs",
    "DSP": "DSPs",
    "BRAM": "block RAMs",
}
_SCALES = {"encrypt": 1e3, "LUT": 1e-3}
_BLACK = COLOURS.index("#000000")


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
        if (degree, butterflies) == (_core.PAPER_RING_DEGREE, _core.PAPER_BUTTERFLIES):
            rows[-1] |= _papers(results)
    return sorted(rows, key=lambda row: (row["log2 N"], row["butterflies"]))


def _papers(results: Results) -> dict[str, Estimate]:
    paper = papers_core(results)
    return {
        f"{heading}, paper": cell
        for heading, cell in (paper.area() | paper.times()).items()
        if heading != "NTT"
    }


def tabulate(results: Results) -> Table:
    rows = [{**label, **row} for label, own in _core.labelled_cores(results) for row in _rows(own)]
    table = Table(
        "The FPGA core's design space",
        "Area and latency, by the butterflies in each of the three NTT cores. Where a panel "
        "shows one line, the rings' lines coincide.",
        rows,
        [_core.YOSYS_NOTE],
    )
    return replace(table, caption=_finding(_core.first_core(table)) + table.caption)


def _finding(table: Table) -> str:
    """From the narrowest to the widest core of the largest ring."""
    ring: dict[str, Label] = {"log2 N": max(table.distinct("log2 N"), default=0)}
    counts, times, luts = (table.column(name, **ring) for name in ("butterflies", "encrypt", "LUT"))
    if len(counts) < 2:
        return ""
    gain, cost = in_words([times[0] / times[-1]]), in_words([luts[-1] / luts[0]])
    return (
        f"At N = 2^{ring['log2 N']}, going from {counts[0]} to {counts[-1]} butterflies multiplies "
        f"the speed of encryption by {gain}, and the LUTs by {cost}. "
    ) * bool(gain and cost)


def plot(table: Table, figure: Figure) -> None:
    table = _core.first_core(table)
    figure.set_size_inches(7, 2.5)
    for axes, (heading, label) in zip(
        figure.subplots(1, len(_PANELS)), _PANELS.items(), strict=True
    ):
        scale = _SCALES.get(heading, 1)
        for style, log_n in enumerate(table.distinct("log2 N")):
            counts, cells = (table.column(h, **{"log2 N": log_n}) for h in ("butterflies", heading))
            draw_line(
                axes, counts, [cell * scale for cell in cells], _core.ring_label(log_n), style
            )
        for paper in table.column(f"{heading}, paper"):
            name = f"paper, {_core.ring_label(_core.log2(_core.PAPER_RING_DEGREE))}"
            draw_line(axes, [_core.PAPER_BUTTERFLIES], [paper * scale], name, _BLACK)
        counts = sorted(table.distinct("butterflies"))
        axes.set(xscale="log", xlabel="butterflies", ylabel=label)
        axes.set_xticks(counts, map(str, counts))
        if heading == "encrypt":
            axes.set_yscale("log")
        else:
            axes.set_ylim(bottom=0)
    add_legend(figure)
