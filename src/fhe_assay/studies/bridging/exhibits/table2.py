"""Table 2: the paper's general terms, each set against the circuits that were counted."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table, published
from fhe_assay.studies.bridging.exhibits._conversions import (
    author,
    conversion_name,
    counted,
    in_order,
    table_2,
)


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "conversion": conversion_name(first),
            "circuit": author(first),
            "count": count,
            "formula": formula,
            "s": first.params["width"],
            "t": first.params["plain_modulus"],
            "by the paper's formula": published(value),
            "counted": counted(case, count),
        }
        for first, case in in_order(results)
        for count, (formula, value) in table_2(first).items()
    ]
    return Table(
        "Table 2: general terms for the conversions",
        "s is the width in bits, t the plaintext modulus and ω the Hamming weight.",
        rows,
        [
            "Our conversion to bits, signed or not, takes "
            "(t − 1)(s + ⌊log2(t − 1)⌋ + ω(t − 1) − 1) multiplications at depth ⌈log2(t − 1)⌉ + 1."
        ],
    )
