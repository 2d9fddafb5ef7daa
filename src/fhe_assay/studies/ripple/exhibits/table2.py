"""Table 2: what symmetry and convergence (Algorithm 1) do for the largest error."""

from dataclasses import replace

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, missing
from fhe_assay.studies.ripple.exhibits._paper import BOTH_SIGNS, FUNCTIONS, PRECISION_BITS, span


def tabulate(results: Results) -> Table:
    rows = []
    for word_bits, precision in PRECISION_BITS.items():
        cases = results.select(precision_bits=precision)
        for (function, variant), group in cases.groups("function", "variant"):
            row: dict[str, Label | Estimate] = {
                "W": word_bits,
                "function": FUNCTIONS[function],
                "variant": variant,
            }
            for column, ours in _columns(group).items():
                row[column] = ours
                claim = f"table2-{function}-{word_bits}-{variant}-{column}"
                if claim in results.claims:
                    row[f"paper's {column}"] = results.published(claim)
            rows.append(row)
    gains = span(Table("", "", rows).column("gain"))
    finding = f" Algorithm 1 divides it by {gains}, with the tails left out." * bool(gains)
    return Table(
        "Table 2: symmetric and convergent functions",
        "Largest sampled error of a table over the whole word (baseline), and of one of the same "
        "size over [0, 8) with Algorithm 1 (optimised)." + finding,
        rows,
        ["The paper's optimised figures leave out the inputs beyond ±8; `with tails` has them."],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where = claim.where
    assert isinstance(where["word_bits"], int)
    group = results.select(
        backend=backend,
        function=where["function"],
        variant=where["variant"],
        precision_bits=PRECISION_BITS[where["word_bits"]],
    )
    both_signs = any(not row.get("scored") for row in group.select(symmetry=None))
    if both_signs and where["variant"] == "bior" and where["column"] != "optimised":
        return missing(BOTH_SIGNS)
    return _columns(group)[str(where["column"])]


def _columns(group: Results) -> dict[str, Estimate]:
    reduced = replace(group, rows=[row for row in group if row.get("symmetry")])
    baseline, optimised = (
        group.metric("max_error", symmetry=None),
        reduced.metric("max_table_error"),
    )
    return {
        "baseline": baseline,
        "optimised": optimised,
        "gain": baseline / optimised,
        "with tails": reduced.metric("max_error"),
    }
