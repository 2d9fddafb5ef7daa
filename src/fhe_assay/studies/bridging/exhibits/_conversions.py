"""The four conversions: their names, and what Table 2 says that they cost."""

from collections.abc import Iterator

from fhe_assay.exhibits.api import Estimate, Results, Row, published
from fhe_assay.studies.bridging.exhibits._common import cases, papers_library_first, whole_count

COUNTS = ("multiplications", "additions", "depth")


def type_name(row: Row) -> str:
    return "SecureInt" if row.params["signed"] else "SecureUint"


def conversion_name(row: Row) -> str:
    ends = (type_name(row), "SecureMod")
    return " to ".join(ends if row.params["to"] == "modular" else ends[::-1])


def is_ours(row: Row) -> bool:
    """Whether it is a search of our own, on which no claim is judged."""
    return row.params["to"] == "bits" and not row.params.get("as_published")


def author(row: Row) -> str:
    return "ours" if is_ours(row) else "the paper's"


def table_1(results: Results, row: Row, count: str) -> Estimate:
    """Its entry, which but for the searches' multiplications is that of Table 2."""
    s, t, signed = (row.params[key] for key in ("width", "plain_modulus", "signed"))
    printed = [each for each in results.facts.get("table1", ()) if (each["s"], each["t"]) == (s, t)]
    if not printed or count not in table_2(row):
        return published(None)
    if row.params["to"] == "bits" and count == "multiplications":
        return published(printed[0]["to_signed" if signed else "to_unsigned"])
    return published(table_2(row)[count][1])


def counted(case: Results, count: str) -> Estimate:
    """The paper counts a subtraction as an addition."""
    ours = whole_count(case, "bridged", count)
    return ours + whole_count(case, "bridged", "subtractions") if count == "additions" else ours


def table_2(row: Row) -> dict[str, tuple[str, int]]:
    """For each count that the paper gives: its formula, and its value for this case."""
    s, t, signed = (row.params[key] for key in ("width", "plain_modulus", "signed"))
    if row.params["to"] == "modular":
        terms = [("2", 2), ("2s + 1", 2 * s + 1), ("1", 1)]
        terms = terms if signed else [("0", 0), ("2(s − 1)", 2 * s - 2), ("0", 0)]
        return dict(zip(COUNTS, terms, strict=True))
    log = (t - 2).bit_length()
    formula, search = "t(s + ⌈log2(t − 1)⌉ + ω(t − 1) − 1)", t * (s + log + (t - 1).bit_count() - 1)
    return {
        "multiplications": (f"2{formula} + 2", 2 * search + 2) if signed else (formula, search),
        "depth": (f"⌈log2(t − 1)⌉ + {1 + signed}", log + 1 + signed),
    }


def in_order(results: Results) -> Iterator[tuple[Row, Results]]:
    def order(case: Results) -> tuple[object, ...]:
        params = case.rows[0].params
        kind = is_ours(case.rows[0]), params["to"] == "bits", params["signed"]
        return *kind, params["plain_modulus"], params["width"]

    ordered = sorted(cases(papers_library_first(results)), key=order)
    return ((case.rows[0], case) for case in ordered)
