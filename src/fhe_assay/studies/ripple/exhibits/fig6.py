"""Fig. 6: logistic regression on the penguins."""

from fhe_assay.exhibits.api import Claim, Estimate, Results, Table, missing, published
from fhe_assay.studies.ripple.exhibits import _applications
from fhe_assay.studies.ripple.exhibits._applications import PAPERS_WALL, variant_rows, wall
from fhe_assay.studies.ripple.exhibits._paper import (
    MODEL,
    NOT_THEIRS,
    at_most_threads,
    least_on_enough_threads,
    margins,
    on_enough_threads,
)

plot = _applications.plot_times
_SCORES = {"accuracy": "accuracy", "penguins": "input_count", "mean error": "mae"}
_HANDICAP = (
    "`heir` runs our own program, which counts against it twice, and so judges no claim. Its "
    "sigmoid is a cubic: three products of whole words, and far less accurate than a table. Its "
    "weights go through products of ciphertexts, where the authors multiply by a scalar."
)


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
                row["paper's accuracy"] = published(theirs["accuracy"])
            rows.append(row)
    has_heir = bool(results.select(variant="heir"))
    return Table(
        "Fig. 6: logistic regression",
        "Time to classify one encrypted penguin. Accuracy, and the error of the probability, are "
        "over all the penguins by the cleartext model."
        + _applications.findings(rows)
        + " Our program for heir handicaps it." * has_heir,
        rows,
        [
            *_applications.notes(results),
            *[_HANDICAP] * has_heir,
            "The authors' Haar sigmoid is one lookup, so their claims on Haar are timed on "
            "`paper-quantized`. Much of `bior-fused`'s lead is its sum.",
            "The weights are our own, trained on the same penguins that they are scored on. "
            "Accuracy turns only on the sign of the sum, so it judges no table.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    own, where = results.select(backend=backend), claim.where
    if backend == MODEL or not own or own.values("variant") == ["polynomial"]:
        return None
    if "slower" not in where:
        return least_on_enough_threads(_margins(own, claim), own, claim)
    cases = own.select(attributes=where["attributes"], word_bits=where["word_bits"])
    if not cases:
        return None
    return on_enough_threads(_ratio(cases, where["slower"], where["faster"]), cases, claim)


def _ratio(cases: Results, slower: object, faster: object) -> Estimate:
    if not (cases.select(variant=slower) and cases.select(variant=faster)):
        return missing(NOT_THEIRS)
    return wall(cases, slower) / wall(cases, faster)


def _margins(results: Results, claim: Claim) -> list[Estimate]:
    """Of the paper's orders, and of its times as ratios to Haar's."""
    parts = [
        _ratio(results.select(**order["where"]), order["slower"], order["faster"])
        for order in results.facts["fig6_orders"]
    ]
    theirs = results.facts["fig6_seconds"]
    cases, seconds = results.select(**theirs["where"]), theirs["values"]
    for variant in sorted(seconds.keys() - {"paper-haar"}):
        ours = _ratio(cases, variant, "paper-haar")
        parts += margins(ours, seconds[variant] / seconds["paper-haar"], claim)
    return parts
