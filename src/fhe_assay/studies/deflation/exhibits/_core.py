"""What the exhibits of the FPGA core share: its cases, and the clock that turns cycles to time."""

from dataclasses import replace

from fhe_assay.exhibits.api import Estimate, Label, Results, Table
from fhe_assay.studies.deflation.hardware.design import TUNED

PAPER_RING_DEGREE = 2**16
PAPER_BUTTERFLIES = 4
CLOCK_HZ = 190e6
OURS = "ours"
RESOURCES = {"LUT": "lut", "FF": "ff", "DSP": "dsp", "BRAM": "bram"}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
YOSYS_NOTE = (
    "Our area is Yosys's mapping to the Xilinx 7 series, before placement; the paper's is "
    "Vivado's, after routing. A BRAM is a RAMB36."
)


def at_assumed_clock(cycles: Estimate) -> Estimate:
    seconds = (cycles / CLOCK_HZ).in_unit("s")
    return seconds if seconds.missing else seconds.noted("cycles at an assumed clock of 190 MHz")


def simulations(results: Results, *, tuned: bool = False) -> Results:
    rows = results.select(workload="simulation")
    return replace(rows, rows=[row for row in rows if (row.variant == TUNED) == tuned])


def syntheses(results: Results, variant: str = "xilinx-7") -> Results:
    return results.select(workload="synthesis", variant=variant)


def cores(results: Results) -> dict[str, Results]:
    """Each core's cases, by its name in tables. Ours leads, and stands in where there is none."""
    ours = results.facts["core"]
    names = [row.backend for row in results if row.case.workload in ("simulation", "synthesis")]
    return {
        OURS if name == ours else name: results.select(backend=name)
        for name in sorted(names or [ours], key=lambda name: name != ours)
    }


def labelled_cores(results: Results) -> list[tuple[dict[str, Label], Results]]:
    """With a label for their rows, which ours alone does not need."""
    found = cores(results)
    return [({} if list(found) == [OURS] else {"core": name}, own) for name, own in found.items()]


def first_core(table: Table) -> Table:
    """A figure shows one core; its table has them all."""
    first = table.rows[0].get("core") if table.rows else None
    return replace(table, rows=[row for row in table.rows if row.get("core") == first])


def nearest_to_paper(results: Results) -> tuple[int, Results]:
    """The largest ring among the cases with the paper's butterflies, and its cases."""
    alike = results.select(butterflies=PAPER_BUTTERFLIES)
    degree = max(alike.values("ring_degree"), default=PAPER_RING_DEGREE)
    return degree, alike.select(ring_degree=degree)


def as_in_paper(results: Results) -> Results:
    return results.select(ring_degree=PAPER_RING_DEGREE, butterflies=PAPER_BUTTERFLIES)


def log2(ring_degree: int) -> int:
    return ring_degree.bit_length() - 1


def ring_label(log_n: int) -> str:
    return f"N = 2{str(log_n).translate(_SUPERSCRIPTS)}"
