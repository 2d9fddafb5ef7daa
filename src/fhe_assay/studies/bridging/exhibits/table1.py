"""Table 1: what the conversions cost, counted from their circuits."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Row, Table, published
from fhe_assay.studies.bridging.exhibits._common import only
from fhe_assay.studies.bridging.exhibits._conversions import (
    COUNTS,
    conversion_name,
    counted,
    in_order,
    table_2,
)

# The paper's rows by (s, t), with its multiplications to SecureUint and to SecureInt. Those at
# t = 129 depart from Table 2's formulas; all its other entries follow them.
_PAPER_SEARCHES = {
    (4, 17): (136, 274),
    (7, 129): (1778, 3558),
    (8, 65537): (1572888, 3145778),
    (16, 65537): (2097184, 4194370),
}


def _printed(row: Row) -> dict[str, int]:
    searches = _PAPER_SEARCHES.get((row.params["width"], row.params["plain_modulus"]))
    if searches is None:
        return {}
    entries = {name: value for name, (_, value) in table_2(row).items()}
    if row.params["to"] == "bits":
        entries["multiplications"] = searches[row.params["signed"]]
    return entries


def tabulate(results: Results) -> Table:
    rows = []
    for first, case in in_order(results):
        s, t = first.params["width"], first.params["plain_modulus"]
        row: dict[str, Label | Estimate] = {"conversion": conversion_name(first), "s": s, "t": t}
        for count in COUNTS:
            row[count] = counted(case, count)
            row[f"paper's {count}"] = published(_printed(first).get(count))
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
