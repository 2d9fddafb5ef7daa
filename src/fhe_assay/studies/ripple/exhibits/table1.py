"""Table 1: error and time of each method on seven functions."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table
from fhe_assay.studies.ripple.exhibits._paper import (
    FUNCTIONS,
    MODEL,
    PRECISION_BITS,
    at_most_threads,
    encrypting,
)


def tabulate(results: Results) -> Table:
    rows = [
        row
        for word_bits in PRECISION_BITS
        for function in FUNCTIONS
        for row in _rows(_cases(results, function, word_bits), function, word_bits)
    ]
    return Table(
        "Table 1: error and time of one lookup",
        "Mean absolute error, sampled over the domain, from the bit-exact model that every "
        "decrypted result is checked against, and the time of one encrypted lookup.",
        rows,
        [
            "Functions of x ≥ 0 use one table bit fewer than the paper's T, as its errors imply.",
            "1/x, 1/√x and log x (at W=24) are scored on x ≥ 1.",
            "σ, erf and tanh are tabulated on [−8, 8), so their full tables have k + 4 bits.",
            "The paper's times are wall times on 48 virtual cores; only their ratios are compared.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    function, word_bits, variant = (claim.where[k] for k in ("function", "word_bits", "variant"))
    assert isinstance(word_bits, int)
    cases = _cases(results, str(function), word_bits).select(backend=backend)
    if not cases:
        return None
    if "over" in claim.where:
        return None if backend == MODEL else _over_haar(cases, str(variant))
    return at_most_threads(cases).metric("mae", variant=variant)


def _cases(results: Results, function: str, word_bits: int) -> Results:
    return results.select(function=function, precision_bits=PRECISION_BITS[word_bits])


def _over_haar(cases: Results, variant: str) -> Estimate:
    wall = at_most_threads(cases).metric
    return wall("evaluate_wall", variant=variant) / wall("evaluate_wall", variant="haar")


def _rows(cases: Results, function: str, word_bits: int) -> Iterator[dict[str, Label | Estimate]]:
    """Where a library has timed the function, its rows stand in for the model's."""
    for backend in encrypting(cases) or [MODEL]:
        own = cases.select(backend=backend)
        for (variant,), group in own.groups("variant"):
            cell = f"{function}-{word_bits}-{variant}"
            row: dict[str, Label | Estimate] = {
                "W": word_bits,
                "function": FUNCTIONS[function],
                "variant": variant,
                "backend": backend,
                "mean error": at_most_threads(group).metric("mae"),
                "paper's error": cases.published(f"table1-error-{cell}"),
            }
            if variant == "bior-fused":
                theirs = cases.published(f"table1-error-{function}-{word_bits}-bior")
                row["error gain over the paper"] = theirs.value / at_most_threads(group).metric(
                    "mae"
                )
            if backend != MODEL:
                for threads in sorted(group.values("threads")):
                    label = "1 thread" if threads == 1 else f"{threads} threads"
                    row[f"CPU, {label}"] = group.metric("evaluate_cpu", threads=threads)
                    row[f"wall, {label}"] = group.metric("evaluate_wall", threads=threads)
                if variant != "haar":
                    row["wall over Haar's"] = _over_haar(own, variant)
                    row["paper's ratio"] = cases.published(f"table1-time-{cell}", "ratio")
                if variant == "bior-fused":
                    cpu = own.select(threads=min(own.values("threads"))).metric
                    gain = cpu("evaluate_cpu", variant="bior") / cpu(
                        "evaluate_cpu", variant=variant
                    )
                    row["CPU gain over bior"] = gain
            yield row
