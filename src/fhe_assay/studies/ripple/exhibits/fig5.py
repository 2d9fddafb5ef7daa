"""Fig. 5: the Euclidean distance."""

import math
from collections import defaultdict
from dataclasses import replace
from typing import cast

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table, geometric_mean, missing
from fhe_assay.studies.ripple.exhibits import _applications
from fhe_assay.studies.ripple.exhibits._applications import variant_rows, wall
from fhe_assay.studies.ripple.exhibits._paper import MODEL, at_most_threads, least_on_enough_threads

plot = _applications.plot_times
_POOLED = "a term makes the same calls at every length, so the few timed at each length are pooled"


def tabulate(results: Results) -> Table:
    rows = []
    for (elements,), cases in _with_errors_of_scaling(results).groups("elements"):
        for row in variant_rows(
            f"{elements} elements", cases, {"mean error": "mae"}, _most_measured
        ):
            own = at_most_threads(cases.select(variant=row["variant"], backend=row["backend"]))
            if (ratio := _scaled_over_whole(own)) is not None:
                row["scaled-up over measured"] = ratio
            rows.append(row)
    return Table(
        "Fig. 5: Euclidean distance",
        "From a generated, encrypted point to a public one at W=32, with the square root."
        + _applications.findings(rows),
        rows,
        [
            *_applications.notes(results),
            "The paper's rivals, and `heir`, stop at the sum, and the client takes the root.",
            "HEIR's integer mode makes the authors' three operations for each term, so Ripple has "
            "little lead to expect. The paper's transpiler made gates, and was not run: these "
            "times are about its successor, and do not refute the paper's.",
            "Coordinates have 13 bits, 10 of them fractional: the most that cannot overflow.",
            "The paper's text gives no number of this figure.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    counts, variant = claim.where["elements"], str(claim.where["variant"])
    assert isinstance(counts, list)
    own = results.select(backend=backend)
    if backend == MODEL or not own or own.values("variant") == ["polynomial"]:
        return None
    ratios = [_heir_over(variant, at_most_threads(own), cast(int, n)) for n in counts]
    absent = next((ratio for ratio in ratios if ratio.missing), None)
    return least_on_enough_threads(ratios, own, claim) if absent is None else absent


def _heir_over(variant: str, results: Results, elements: int) -> Estimate:
    cases = results.select(elements=elements)
    if not _has_both(cases, variant):
        return missing("this run did not time HEIR beside the authors' protocol")
    # A few terms are timed in several rounds, where the whole sum may have one sample.
    if not _scaled(cases):
        return wall(cases, "heir") / wall(cases, variant)
    ratios = []
    for _, few in _scaled(results).groups("elements"):
        if _has_both(few, variant):
            theirs, ours = (wall(few, each, "term") * elements for each in ("heir", variant))
            ratios.append(theirs / (ours + wall(few, variant, "function")))
    return geometric_mean(ratios).modelled(_POOLED, exactly=True)


def _has_both(cases: Results, variant: str) -> bool:
    return bool(cases.select(variant="heir") and cases.select(variant=variant))


def _scaled(cases: Results) -> Results:
    return replace(cases, rows=[row for row in cases if row.get("measured_elements")])


def _scaled_over_whole(cases: Results) -> Estimate | None:
    if not 0 < len(_scaled(cases)) < len(cases):
        return None
    whole = cases.metric("evaluate_cpu", measured_elements=None)
    return _scaled(cases).metric("evaluate_cpu") / whole


def _with_errors_of_scaling(results: Results) -> Results:
    """The sums that were also timed whole check those that were only scaled up."""
    errors = defaultdict(list)
    for (backend, _, _), cases in results.groups("backend", "variant", "elements"):
        ratio = _scaled_over_whole(at_most_threads(cases))
        if ratio is not None and not ratio.missing:
            errors[backend].append(-math.log(ratio.value))
    rows = [replace(row, model_errors=lambda case: errors[case.backend]) for row in results]
    return replace(results, rows=rows)


def _most_measured(cases: Results) -> Results:
    counts = cases.values("measured_elements")
    most = None if None in counts else max(counts, default=None)
    return at_most_threads(cases.select(measured_elements=most))
