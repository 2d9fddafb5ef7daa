"""Table 1: what the conversions cost, counted from their circuits."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table, published
from fhe_assay.studies.bridging.exhibits._common import only
from fhe_assay.studies.bridging.exhibits._conversions import (
    COUNTS,
    conversion_name,
    counted,
    in_order,
    table_2,
)

# The paper's rows, as (s, t). Its entries are Table 2's formulas at these points.
_PAPER_ROWS = {(4, 17), (7, 129), (8, 65537), (16, 65537)}


def tabulate(results: Results) -> Table:
    rows = []
    for first, case in in_order(results):
        s, t = first.params["width"], first.params["plain_modulus"]
        row: dict[str, Label | Estimate] = {"conversion": conversion_name(first), "s": s, "t": t}
        paper = {name: value for name, (_, value) in table_2(first).items()}
        for count in COUNTS:
            row[count] = counted(case, count)
            row[f"paper's {count}"] = published(paper.get(count) if (s, t) in _PAPER_ROWS else None)
        rows.append(row)
    return Table(
        "Table 1: cost of the conversions",
        "Operations on ciphertexts to convert one value of s bits at plaintext modulus t.",
        rows,
        [
            "Listing 8 runs t − 1 turns, where the paper counts t. Our signed conversion to bits "
            "searches once; Listing 9 searches twice, and mistakes some negative values.",
            "At t = 65537 one turn of the search is traced, and its counts are multiplied.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where = dict(claim.where)
    count = str(where.pop("count"))
    return counted(only(results.select(backend=backend, **where)), count)
