"""Table 1: what the conversions cost, counted from their circuits."""

from dataclasses import replace

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, missing
from fhe_assay.studies.bridging.exhibits._common import metric, only
from fhe_assay.studies.bridging.exhibits._conversions import (
    COUNTS,
    author,
    conversion_name,
    counted,
    in_order,
    is_ours,
    table_1,
)

_WRONG = "wrong_values"


def tabulate(results: Results) -> Table:
    rows = []
    for first, case in in_order(results):
        row: dict[str, Label | Estimate] = {"conversion": conversion_name(first)}
        row |= {"circuit": author(first), "s": first.params["width"]}
        row["t"] = first.params["plain_modulus"]
        for count in COUNTS:
            row[count] = counted(case, count)
            row[f"paper's {count}"] = table_1(results, first, count)
        if _WRONG in first.result.metrics:
            row |= {"wrong values": first.metric(_WRONG), "of": first.metric("values_tried")}
        rows.append(row)
    return Table(
        "Table 1: cost of the conversions",
        "Operations on ciphertexts to convert one value of s bits at plaintext modulus t.",
        rows,
        [
            "The paper's search to bits takes t turns, and two searches for a signed value. Ours "
            "takes t − 1 turns and one search, and is right for every value.",
            "At t = 65537 one turn of the search is traced, and its counts are multiplied.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where = dict(claim.where)
    count, chosen = str(where.pop("count")), results.select(backend=backend, **where)
    case = only(replace(chosen, rows=[row for row in chosen if not is_ours(row)]))
    if len(chosen) and not len(case):
        return missing("this run has only our own conversion")
    return metric(case, "bridged", _WRONG) if count == _WRONG else counted(case, count)
