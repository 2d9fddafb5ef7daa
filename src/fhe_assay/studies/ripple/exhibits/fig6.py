"""Fig. 6: logistic regression on the penguins."""

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table, missing, published
from fhe_assay.studies.ripple.exhibits import _applications
from fhe_assay.studies.ripple.exhibits._applications import PAPERS_WALL, variant_rows, wall
from fhe_assay.studies.ripple.exhibits._paper import (
    MODEL,
    NOT_THEIRS,
    at_most_threads,
    on_enough_threads,
)

plot = _applications.plot_times
_SCORES = {"accuracy": "accuracy", "penguins": "input_count", "mean error": "mae"}


def tabulate(results: Results) -> Table:
    rows, theirs = [], results.facts["fig6_seconds"]
    for (count, width), cases in results.groups("attributes", "word_bits"):
        for row in variant_rows(f"{count} attributes, W={width}", cases, _SCORES, at_most_threads):
            variant = str(row["variant"])
            # Beside the authors' protocol or, in a run without it, beside ours.
            own = variant if cases.select(variant=f"paper-{variant}") else f"paper-{variant}"
            seconds = theirs["values"].get(variant) or theirs["values"].get(own)
            if seconds and cases.select(**theirs["where"]):
                row[PAPERS_WALL] = published(seconds, "s")
            rows.append(row)
    cubic = "`heir` evaluates a cubic for the sigmoid, which is cheap and far less accurate."
    return Table(
        "Fig. 6: logistic regression",
        "Time to classify one encrypted penguin. Accuracy, and the error of the probability, are "
        "over all the penguins by the cleartext model." + _applications.findings(rows),
        rows,
        [
            *_applications.notes(results),
            *[cubic] * bool(results.select(variant="heir")),
            "The weights are our own, trained on the same penguins that they are scored on.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where = claim.where
    cases = results.select(
        backend=backend, attributes=where["attributes"], word_bits=where["word_bits"]
    )
    if "variant" in where:
        own = at_most_threads(cases.select(variant=where["variant"]))
        return own.metric("accuracy") if own else None
    if backend == MODEL or not cases or cases.values("variant") == ["polynomial"]:
        return None
    if not all(cases.select(variant=where[side]) for side in ("slower", "faster")):
        return missing(NOT_THEIRS)
    ratio = wall(cases, where["slower"]) / wall(cases, where["faster"])
    return on_enough_threads(ratio, cases, claim)
