"""Table 5: the FPGA core's area and latency by component."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, published
from fhe_assay.studies.deflation.exhibits import _core

# Its prefix in our metrics, the phase in which it handles one polynomial, and the paper's row:
# LUT, FF, DSP, BRAM, cycles.
COMPONENTS: dict[str, tuple[str, str, tuple[int | None, ...]]] = {
    "memory (each of 3)": ("memory_", "load_c0", (800, 1400, 0, 108, 65_600)),
    "NTT core (each of 3)": ("ntt_", "ntt", (6800, 7200, 48, 0, 131_000)),
    "twiddle generator": ("twiddle_", "", (6600, 8700, 48, 2, None)),
    "multiply and add": ("arithmetic_", "emit_c0", (900, 1000, 12, 0, 65_600)),
    "PRNG and samplers": ("prng_", "load_message", (700, 500, 0, 0, 131_000)),
    "scaling": ("scaling_", "emit_message", (700, 300, 0, 0, 65_600)),
    "control and ports": ("control_", "", ()),
    "total": ("", "", (32_000, 36_000, 204, 326, None)),
}


def tabulate(results: Results) -> Table:
    degree, area = _core.nearest_to_paper(_core.syntheses(results))
    simulated_degree, simulation = _core.nearest_to_paper(_core.simulations(results))
    rows = []
    for name, (prefix, phase, paper) in COMPONENTS.items():
        ours = {head: area.metric(prefix + metric) for head, metric in _core.RESOURCES.items()}
        if phase:
            ours["cycles"] = simulation.metric(f"{phase}_cycles").in_unit("count")
        row: dict[str, Label | Estimate] = {"component": name}
        for index, (heading, estimate) in enumerate(ours.items()):
            row[heading] = estimate
            if paper:
                row[f"{heading}, paper"] = published(paper[index], "count")
        rows.append(row)
    rows[-1]["logic delay"] = area.metric("logic_delay_seconds")
    return Table(
        "Table 5: the FPGA core by component",
        f"Our area is at N = 2^{_core.log2(degree)} and our cycles at N = "
        f"2^{_core.log2(simulated_degree)}; the paper's are at 2^16. Cycles are those of the phase "
        "in which the component handles one polynomial.",
        rows,
        [_core.YOSYS_NOTE, "The logic delay is the longest path through cells, without routing."],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """Only the paper's own configuration can bear out its figures."""
    metric = str(claim.where["metric"])
    cases = _core.simulations(results) if metric.endswith("_cycles") else _core.syntheses(results)
    return _core.as_in_paper(cases).metric(metric) if backend == "fpga" else None
