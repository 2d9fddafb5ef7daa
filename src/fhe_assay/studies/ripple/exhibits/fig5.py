"""Fig. 5: the Euclidean distance."""

from dataclasses import replace

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table
from fhe_assay.studies.ripple.exhibits._applications import plot_times, variant_rows, wall
from fhe_assay.studies.ripple.exhibits._paper import MODEL, OUR_GATES, at_most_threads

plot = plot_times


def tabulate(results: Results) -> Table:
    rows = []
    for (elements,), cases in results.groups("elements"):
        for row in variant_rows(
            f"{elements} elements", cases, {"mean error": "mae"}, _most_measured
        ):
            own = at_most_threads(cases.select(variant=row["variant"], backend=row["backend"]))
            scaled = replace(own, rows=[each for each in own if each.get("measured_elements")])
            if 0 < len(scaled) < len(own):
                whole = own.metric("evaluate_cpu", measured_elements=None)
                row["scaled-up over measured"] = scaled.metric("evaluate_cpu") / whole
            rows.append(row)
    return Table(
        "Fig. 5: Euclidean distance",
        "From a generated, encrypted point to a public one at W=32, with the square root.",
        rows,
        [
            f"{OUR_GATES}. The paper's rivals stop at the sum.",
            "Coordinates have 13 bits, 10 of them fractional: the most that cannot overflow.",
            "The table variants of a round share one sum.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    cases = _most_measured(results.select(backend=backend, elements=claim.where["elements"]))
    if backend == MODEL or not cases:
        return None
    return (wall(cases, "gates", "sum") / wall(cases, claim.where["variant"])).noted(OUR_GATES)


def _most_measured(cases: Results) -> Results:
    counts = cases.values("measured_elements")
    most = None if None in counts else max(counts, default=None)
    return at_most_threads(cases.select(measured_elements=most))
