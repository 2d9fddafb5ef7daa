"""Figure 14: the timeline of an encryption and a decryption, from the simulation."""

from fhe_assay.exhibits.api import COLOURS, Estimate, Figure, Label, Results, Table, marked
from fhe_assay.studies.deflation.exhibits import _core
from fhe_assay.studies.deflation.exhibits._hardware_works import papers_core
from fhe_assay.studies.deflation.exhibits._panels import cell, finding

UNITS = ("input port", "PRNG", "scaling", "NTT cores", "multiply-add", "output port")
# The controller's phases in order, each with its name in the plot and the units that it keeps busy.
PHASES = {
    "encrypt": {
        "load_message": ("m, noise", "input port, PRNG, scaling"),
        "ntt": ("three NTTs", "NTT cores"),
        "emit_c0": ("c0", "input port, multiply-add, output port"),
        "emit_c1": ("c1", "PRNG, multiply-add, output port"),
    },
    "decrypt": {
        "load_key": ("sk", "input port"),
        "load_c0": ("c0", "input port"),
        "load_c1": ("c0 + c1·sk", "input port, multiply-add"),
        "intt": ("inverse NTT", "NTT cores"),
        "emit_message": ("m", "scaling, multiply-add, output port"),
    },
}
TOTAL = "total"
_STREAMING, _TRANSFORMING = COLOURS[:2]


def _rows(results: Results) -> list[dict[str, Label | Estimate]]:
    degree, simulation = _core.nearest_to_paper(_core.simulations(results))
    rows: list[dict[str, Label | Estimate]] = []
    for operation, phases in PHASES.items():
        for phase, (name, units) in phases.items():
            cycles = simulation.metric(f"{phase}_cycles")
            rows.append({"operation": operation, "phase": name, "units": units, "cycles": cycles})
        total = simulation.metric(f"{operation}_cycles")
        rows.append({"operation": operation, "phase": TOTAL, "cycles": total})
        if degree == _core.PAPER_RING_DEGREE:
            latency = papers_core(results).times()[operation]
            paper = (latency * _core.CLOCK_HZ).map(round).in_unit("cycle")
            rows[-1] |= {"paper": paper, "over paper": total / paper}
    return rows


def tabulate(results: Results) -> Table:
    degree, _ = _core.nearest_to_paper(_core.simulations(results))
    rows = [{**label, **row} for label, own in _core.labelled_cores(results) for row in _rows(own)]
    return Table(
        "Figure 14: timeline of the FPGA core",
        finding(
            "An encryption takes {:.0%} of the paper's cycles, and a decryption {:.0%}",
            *(cell(rows, "over paper", operation=name, phase=TOTAL) for name in PHASES),
        )
        + f"Simulated cycles at N = 2^{_core.log2(degree)}, with no stall on either port. A total "
        "runs from the cycle that takes the command to the one that gives the last word.",
        rows,
        [
            "The paper's totals are its latencies times its clock of 190 MHz. They were taken on a "
            "board, where the data comes from DDR memory by DMA."
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    table = _core.first_core(table)
    figure.set_size_inches(7, 3.8)
    for axes, operation in zip(figure.subplots(2, sharex=True), PHASES, strict=True):
        *phases, total = (row for row in table.rows if row["operation"] == operation)
        lengths = table.column("cycles", operation=operation)
        start = 0.0
        for row, cycles in zip(phases, lengths, strict=False):
            colour = _TRANSFORMING if "NTT" in str(row["units"]) else _STREAMING
            lanes = [UNITS.index(unit) for unit in str(row["units"]).split(", ")]
            axes.barh(lanes, cycles.value / 1000, 0.7, start, color=colour, edgecolor="white")
            axes.text(start + cycles.value / 2000, -0.6, row["phase"], ha="center", fontsize=6)
            start += cycles.value / 1000
        if isinstance(paper := total.get("paper"), Estimate):
            axes.axvline(paper.value / 1000, color="black", linestyle=":")
            axes.text(paper.value / 1000, 2.5, "published total ", ha="right", va="center")
        axes.set_yticks(range(len(UNITS)), UNITS)
        axes.set_ylim(len(UNITS) - 0.5, -1.4)
        axes.set_title(marked(f"{operation}: {lengths[-1].value:,.0f} cycles", lengths), loc="left")
    axes.set_xlabel("thousands of simulated cycles")
