"""Fig. 6: logistic regression on the penguins."""

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table
from fhe_assay.studies.ripple.exhibits._applications import plot_times, variant_rows, wall
from fhe_assay.studies.ripple.exhibits._paper import MODEL, OUR_GATES, at_most_threads

plot = plot_times
_SCORES = {"accuracy": "accuracy", "penguins": "input_count", "mean error": "mae"}


def tabulate(results: Results) -> Table:
    rows = [
        row
        for (count, width), cases in results.groups("attributes", "word_bits")
        for row in variant_rows(f"{count} attributes, W={width}", cases, _SCORES, at_most_threads)
    ]
    return Table(
        "Fig. 6: logistic regression",
        "Time to classify one encrypted penguin. Accuracy, and the error of the probability, are "
        "over all the penguins by the bit-exact model.",
        rows,
        [
            f"{OUR_GATES}.",
            "The weights are our own, trained on the same penguins that they are scored on.",
            "The table variants of a round share one sum.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where = claim.where
    cases = results.select(
        backend=backend, attributes=where["attributes"], word_bits=where["word_bits"]
    )
    if cases and "variant" in where:
        return at_most_threads(cases).metric("accuracy", variant=where["variant"])
    if backend == MODEL or not cases:
        return None
    ratio = wall(cases, where["slower"]) / wall(cases, where["faster"])
    return ratio.noted(OUR_GATES if where["slower"] == "gates" else "")
