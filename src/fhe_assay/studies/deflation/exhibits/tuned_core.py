"""The tuned FPGA core beside the paper's architecture, with the width of each one's ports."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table
from fhe_assay.studies.deflation.exhibits import _core
from fhe_assay.studies.deflation.exhibits._hardware_works import papers_core
from fhe_assay.studies.deflation.hardware.design import TUNED, TUNED_64, core_of
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

Cells = dict[str, Label | Estimate]
OPERATIONS = {"encrypt": "encryption", "decrypt": "decryption"}
# Each core's variant of `simulation`, and of `synthesis` where it has one.
CORES = {BOOSTED_DEFLATION: "xilinx-7", TUNED_64: None, TUNED: TUNED}


def _rows(results: Results) -> list[Cells]:
    cases = _core.as_in_paper(results)
    simulations = cases.select(workload="simulation")
    rows = []
    for variant, synthesis in CORES.items():
        core = core_of(variant, _core.PAPER_BUTTERFLIES)
        row: Cells = {
            "core": TUNED if core.tuned else "paper's architecture",
            "generator": core.cipher.__name__,
            "port bits": core.port_bits,
        }
        for operation, noun in OPERATIONS.items():
            before, cycles = (
                simulations.metric(f"{operation}_cycles", variant=each)
                for each in (BOOSTED_DEFLATION, variant)
            )
            row[operation] = cycles
            if core.tuned:
                row[f"{noun} speed-up"] = before / cycles
        if synthesis:
            area = _core.syntheses(cases, synthesis)
            row |= {heading: area.metric(name) for heading, name in _core.RESOURCES.items()}
            row["logic delay"] = area.metric("logic_delay_seconds")
        rows.append(row)
    return rows


def _published_row(results: Results) -> Cells:
    paper = papers_core(results)
    cycles = {
        operation: (paper.times()[operation] * _core.CLOCK_HZ).map(round).in_unit("cycle")
        for operation in OPERATIONS
    }
    return {"core": "paper", "generator": "Trivium", "port bits": 64, **cycles, **paper.area()}


def _finding(rows: list[Cells]) -> str:
    gains = []
    for row in reversed(rows):
        found = [row.get(f"{noun} speed-up") for noun in OPERATIONS.values()]
        values = [cell.value for cell in found if isinstance(cell, Estimate) and not cell.missing]
        if len(values) == len(OPERATIONS):
            gains.append(f"{values[0]:.2f} and {values[1]:.2f} with {row['port bits']}-bit ports")
    if not gains:
        return ""
    return f"Tuning divides the cycles to encrypt and to decrypt by {', and by '.join(gains)}. "


def tabulate(results: Results) -> Table:
    rows = _rows(results.select(backend=results.facts["core"]))
    return Table(
        "The tuned FPGA core",
        f"{_finding(rows)}Cycles and area at N = 2^16, with four butterflies in each NTT core and "
        "no stall on either port. A decryption includes loading the key.",
        [*rows, _published_row(results)],
        [
            "Speed-ups are over our core of the paper's architecture. The paper's cycles are its "
            "latencies on a board times its clock of 190 MHz; its DMA moves one word a cycle.",
            _core.YOSYS_NOTE,
            "The logic delay is the longest path through cells, without routing.",
        ],
    )
