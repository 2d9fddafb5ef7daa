"""The microcontroller, FPGA and ASIC rows of Table 4."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Estimate, Label, Results, Row, published
from fhe_assay.studies.deflation.exhibits import _asic, _core, microcontrollers
from fhe_assay.studies.deflation.exhibits._hardware_works import (
    PAPER,
    processor_of,
    processors,
    works,
)
from fhe_assay.studies.deflation.hardware.design import TUNED

Cells = dict[str, Label | Estimate]

OPERATIONS = {"NTT": "ntt", "encrypt": "encrypt", "decrypt": "decrypt"}
NOTES = [
    microcontrollers.INSTRUCTIONS_NOTE,
    microcontrollers.RAM_NOTE,
    _core.YOSYS_NOTE,
    "Our core of the paper's architecture is below 128 bits of security, because Trivium's key has "
    "80; the paper's uses Trivium too. Its ports have 64 bits, as the paper's do.",
    _asic.NOTE,
    "Numbers in brackets are the paper's references.",
]


def rows(results: Results) -> list[Cells]:
    cores = _core.cores(results).items()
    return [
        *_microcontroller_rows(results),
        *(row for core in cores for row in _fpga_rows(*core)),
        *(row for core in cores for row in _fpga_rows(*core, tuned=True)),
        *_published_rows(results, asic=False),
        *(row for core in cores for row in _asic_rows(*core)),
        *_published_rows(results, asic=True),
    ]


def is_on_cpu(row: Row, results: Results) -> bool:
    return row.traits.device == "cpu" and not processor_of(row, results)


def _labels(work: str, platform: str, log_n: int, limbs: Label = 1) -> Cells:
    return {"work": work, "platform": platform, "log2 N": log_n, "limbs": limbs}


def _microcontroller_rows(results: Results) -> Iterator[Cells]:
    papers = {each.name: each for each in processors(results)}
    # An outside backend also joins the sweep over a CPU's paths, which here are all the same.
    clients = [row for row in results.select(workload="client") if row.get("path") == "fastest"]
    platforms = [processor_of(row, results) for row in clients]
    for platform in filter(None, dict.fromkeys([*papers, *platforms])):
        paper = papers.get(platform)
        for row in (row for row, own in zip(clients, platforms, strict=True) if own == platform):
            work = _core.OURS if paper and row.backend == paper.backend else row.backend
            limbs = row.params["limbs"] if row.variant == "plain" else 1
            log_n = _core.log2(row.params["ring_degree"])
            yield _labels(f"{work}, {row.variant}", platform, log_n, limbs) | {
                heading: row.metric(f"{name}_instructions").in_unit("instructions")
                for heading, name in OPERATIONS.items()
            }
        if paper:
            for work, limbs, ms in (
                ("Embedded SEAL [24]", 57, paper.conventional_ms),
                (PAPER, "", paper.boosted_ms),
            ):
                times = {"NTT": paper.ntt_ms, "encrypt": ms}
                cells = {name: published(each / 1000, "s") for name, each in times.items()}
                yield _labels(work, platform, 16, limbs) | cells


def _fpga_rows(core: str, results: Results, *, tuned: bool = False) -> Iterator[Cells]:
    cases = results.select(butterflies=_core.PAPER_BUTTERFLIES)
    simulations = _core.simulations(cases, tuned=tuned)
    syntheses = _core.syntheses(cases, TUNED if tuned else "xilinx-7")
    work = f"{core}, tuned, 128-bit ports" if tuned else core
    for degree in sorted({*simulations.values("ring_degree"), *syntheses.values("ring_degree")}):
        simulation, area = (each.select(ring_degree=degree) for each in (simulations, syntheses))
        row = _labels(work, "Xilinx 7 series", _core.log2(degree))
        for heading, name in OPERATIONS.items():
            if not (tuned and name == "ntt"):  # Some of its stages run within the packets.
                row[heading] = _core.at_assumed_clock(simulation.metric(f"{name}_cycles"))
        yield row | {heading: area.metric(name) for heading, name in _core.RESOURCES.items()}


def _asic_rows(core: str, results: Results) -> Iterator[Cells]:
    for row in _core.syntheses(results, "asic"):
        log_n = _core.log2(row.params["ring_degree"])
        yield _labels(core, "ASIC", log_n) | _asic.cells(row, results)


def _published_rows(results: Results, *, asic: bool) -> Iterator[Cells]:
    for work in works(results):
        if work.is_asic == asic:
            limbs = work.limbs if work.limbs > 1 or work.name == PAPER else ""
            yield _labels(work.name, work.platform, work.log_n, limbs) | work.times() | work.area()
