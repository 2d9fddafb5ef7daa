"""The microcontroller, FPGA and ASIC rows of Table 4."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, published
from fhe_assay.studies.deflation.exhibits import _core, microcontrollers
from fhe_assay.studies.deflation.exhibits._hardware_works import LARGER_RISE, PAPER, WORKS

Cells = dict[str, Label | Estimate]

# The platform, then the paper's estimates in ms: an NTT, Embedded SEAL's encryption, and its own.
PROCESSORS = {
    "cortex-a7": ("Cortex-A7", 106, 12_354, 753),
    "cortex-m4": ("Cortex-M4", 544, 58_463, 4_535),
}
ASIC_CLOCK_HZ = 1e9
BACKENDS = {"fpga", *PROCESSORS}
OPERATIONS = {"NTT": "ntt", "encrypt": "encrypt", "decrypt": "decrypt"}
NOTES = [
    microcontrollers.INSTRUCTIONS_NOTE,
    microcontrollers.RAM_NOTE,
    _core.YOSYS_NOTE,
    "Our FPGA rows are below 128 bits of security because Trivium's key has 80. The paper's core "
    "uses Trivium too. Numbers in brackets are the paper's references.",
]


def rows(results: Results) -> list[Cells]:
    return [
        *_microcontroller_rows(results),
        *_fpga_rows(results),
        *_published_rows(asic=False),
        *_asic_rows(results),
        *_published_rows(asic=True),
    ]


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    if backend != "fpga":
        return None
    cycles = _core.as_in_paper(_core.simulations(results)).metric(str(claim.where["metric"]))
    if claim.where.get("over_rise"):
        speed_up = LARGER_RISE.times()["decrypt"] / (cycles / ASIC_CLOCK_HZ).in_unit("s")
        return speed_up.modelled("RISE's published time over our cycles at an assumed 1 GHz")
    return _core.at_assumed_clock(cycles)


def _labels(work: str, platform: str, log_n: int, limbs: Label = 1) -> Cells:
    return {"work": work, "platform": platform, "log2 N": log_n, "limbs": limbs}


def _microcontroller_rows(results: Results) -> Iterator[Cells]:
    for backend, (platform, ntt, conventional, boosted) in PROCESSORS.items():
        for row in results.select(backend=backend, workload="client"):
            limbs = row.params["limbs"] if row.variant == "plain" else 1
            log_n = _core.log2(row.params["ring_degree"])
            yield _labels(f"ours, {row.variant}", platform, log_n, limbs) | {
                heading: row.metric(f"{name}_instructions").in_unit("instructions")
                for heading, name in OPERATIONS.items()
            }
        for work, limbs, ms in (("Embedded SEAL [24]", 57, conventional), (PAPER, "", boosted)):
            times = {"NTT": published(ntt / 1000, "s"), "encrypt": published(ms / 1000, "s")}
            yield _labels(work, platform, 16, limbs) | times


def _fpga_rows(results: Results) -> Iterator[Cells]:
    cases = results.select(backend="fpga", butterflies=_core.PAPER_BUTTERFLIES)
    simulations, syntheses = _core.simulations(cases), _core.syntheses(cases)
    for degree in sorted({*simulations.values("ring_degree"), *syntheses.values("ring_degree")}):
        simulation, area = (each.select(ring_degree=degree) for each in (simulations, syntheses))
        row = _labels("ours", "Xilinx 7 series", _core.log2(degree))
        for heading, name in OPERATIONS.items():
            row[heading] = _core.at_assumed_clock(simulation.metric(f"{name}_cycles"))
        yield row | {heading: area.metric(name) for heading, name in _core.RESOURCES.items()}


def _asic_rows(results: Results) -> Iterator[Cells]:
    for row in _core.syntheses(results, "asic"):
        yield _labels("ours", "ASIC, logic only", _core.log2(row.params["ring_degree"])) | {
            "area": row.metric("logic_area"),
            "memory": row.metric("storage_bits"),
        }


def _published_rows(*, asic: bool) -> Iterator[Cells]:
    for work in WORKS:
        if work.is_asic == asic:
            limbs = work.limbs if work.limbs > 1 or work.name == PAPER else ""
            yield _labels(work.name, work.platform, work.log_n, limbs) | work.times() | work.area()
