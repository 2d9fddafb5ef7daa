"""Table 5: the FPGA core's area and latency by component."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table, in_words, published
from fhe_assay.studies.deflation.exhibits import _core

# Its prefix in our metrics, and the phase in which it handles one polynomial.
COMPONENTS = {
    "memory (each of 3)": ("memory_", "load_c0"),
    "NTT core (each of 3)": ("ntt_", "ntt"),
    "twiddle generator": ("twiddle_", ""),
    "multiply and add": ("arithmetic_", "emit_c0"),
    "PRNG and samplers": ("prng_", "load_message"),
    "scaling": ("scaling_", "emit_message"),
    "control and ports": ("control_", ""),
    "total": ("", ""),
}


def _rows(results: Results) -> list[dict[str, Label | Estimate]]:
    _, area = _core.nearest_to_paper(_core.syntheses(results))
    _, simulation = _core.nearest_to_paper(_core.simulations(results))
    rows = []
    for name, (prefix, phase) in COMPONENTS.items():
        ours = {head: area.metric(prefix + metric) for head, metric in _core.RESOURCES.items()}
        if phase:
            ours["cycles"] = simulation.metric(f"{phase}_cycles").in_unit("count")
        row: dict[str, Label | Estimate] = {"component": name}
        for index, (heading, estimate) in enumerate(ours.items()):
            row[heading] = estimate
            if paper := results.facts["components"].get(name):
                row[f"{heading}, paper"] = published(paper[index], "count")
        rows.append(row)
    rows[-1]["logic delay"] = area.metric("logic_delay_seconds")
    return rows


def _finding(results: Results) -> str:
    """Only a core of the paper's size is set against it."""
    area = _core.as_in_paper(_core.syntheses(next(iter(_core.cores(results).values()))))
    totals = zip(_core.RESOURCES.items(), results.facts["components"]["total"], strict=False)
    shares = {heading: area.metric(name) / paper for (heading, name), paper in totals}
    span = in_words(shares.values())
    kinds = ", ".join(f"{heading}s" for heading, share in shares.items() if not share.missing)
    return f"In {kinds}, our core is {span} times the size of the paper's. " if span else ""


def tabulate(results: Results) -> Table:
    degree, _ = _core.nearest_to_paper(_core.syntheses(results))
    simulated_degree, _ = _core.nearest_to_paper(_core.simulations(results))
    rows = [{**label, **row} for label, own in _core.labelled_cores(results) for row in _rows(own)]
    return Table(
        "Table 5: the FPGA core by component",
        f"{_finding(results)}Our area is at N = 2^{_core.log2(degree)} and our cycles at N = "
        f"2^{_core.log2(simulated_degree)}; the paper's are at 2^16. Cycles are those of the phase "
        "in which the component handles one polynomial.",
        rows,
        [_core.YOSYS_NOTE, "The logic delay is the longest path through cells, without routing."],
    )
