"""Table 3: genotype imputation at three ring degrees."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, published
from fhe_assay.studies.bridging.exhibits._common import (
    bridging_speed_up,
    cases,
    only,
    origin,
    outcome,
    repeats,
    whole_count,
    whole_time,
)

_COLUMNS = ("additions", "multiplications", "subtractions", "time")
_PAPER = {
    ("bit-level", 32768): (53288, 66152, 51256, 5026),
    ("bridged", 32768): (14248, 9072, 4536, 737),
    ("bridged", 16384): (28496, 18144, 9072, 196),
    ("bridged", 8192): (56992, 36288, 18144, 80),
}


def _row(case: Results, variant: str) -> dict[str, Label | Estimate]:
    first = case.rows[0]
    degree = first.params["ring_degree"]
    row: dict[str, Label | Estimate] = {"backend": first.backend, "data": origin(first)}
    row |= {"variant": variant, "n": degree, "depth": case.metric("depth", variant=variant)}
    for name, paper in zip(_COLUMNS, _PAPER.get((variant, degree), [None] * 4), strict=True):
        is_time = name == "time"
        row[name] = whole_time(case, variant) if is_time else whole_count(case, variant, name)
        row[f"paper's {name}"] = published(paper, "s" if is_time else "")
    row["accuracy"] = outcome(case, variant, "accuracy")
    row["accuracy without tags"] = outcome(case, variant, "untagged_accuracy")
    return row


def tabulate(results: Results) -> Table:
    return Table(
        "Table 3: p-Impute",
        "Operations and CPU time for all batches. Accuracy is that of the decrypted genotypes of "
        "held-out samples, beside always guessing the commonest genotype.",
        [_row(case, variant) for case in cases(results) for variant in case.values("variant")],
        ["The paper's times are wall times on 24 threads: compare ratios, not seconds."],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """Counts and times do not depend on the panel, so the real one is only preferred."""
    results = results.select(backend=backend, status="ok")
    case = only(results.select(ring_degree=claim.where["ring_degree"]))
    if not len(case):
        return None
    if "variant" in claim.where:
        return whole_count(case, str(claim.where["variant"]), "multiplications")
    baseline = only(results.select(ring_degree=32768))
    gain = bridging_speed_up(baseline, case)
    if claim.where["speed_up"] == "latency":
        return gain
    return gain * (repeats(baseline, "bit-level") / repeats(case, "bridged"))
