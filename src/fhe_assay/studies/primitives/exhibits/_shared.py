"""How the study's exhibits name a case, and show its parameters."""

from collections.abc import Sequence

from fhe_assay.exhibits.api import Estimate, Label, Results, Row

Cells = dict[str, Label | Estimate]

PARAMETERS = ("precision", "verdict", "modulus", "special primes", "digits", "scale bits")
_CHOICES = ("scale_bits", "plain_modulus", "digits")
_SETTING = ("scheme", "ring_degree", "depth", "width", *_CHOICES, "insecure", "threads")


def settings(results: Results, *, threads: bool = True) -> list[tuple[str, Results]]:
    """The rows that were asked for the same parameters, under a name that tells them apart."""
    found = []
    for _, group in results.groups(*(key for key in _SETTING if threads or key != "threads")):
        get = group.rows[0].get
        words = [get("scheme").upper()]
        if get("ring_degree"):
            words += [f"n = {power(get('ring_degree'))}", f"depth {get('depth')}"]
        compares = any(row.variant == "compare" and row.status == "ok" for row in group)
        alike = results.select(**{key: get(key) for key in _SETTING[:3]})
        if not get("ring_degree") or compares or len(alike.values("width")) > 1:
            words.append(f"{get('width')} bits")
        words += [f"{key} {get(key)}" for key in _CHOICES if get(key)]
        words += ["insecure"] * get("insecure")
        words += [f"{get('threads')} threads"] * (threads and get("threads") > 1)
        found.append((", ".join(words), group))
    return found


def power(degree: int) -> str:
    return f"2^{degree.bit_length() - 1}"


def parameters(row: Row) -> Cells:
    """What the library really took, and the precision that it reached."""

    def whole(name: str) -> int | None:
        estimate = row.metric(name)
        return None if estimate.missing else round(estimate.value)

    cells: Cells = {"verdict": row.security}
    for heading, prefix in (("modulus", "modulus"), ("special primes", "special")):
        count = whole("special_primes" if prefix == "special" else "primes")
        if (bits := whole(f"{prefix}_bits")) is not None and count is not None:
            cells[heading] = f"{bits} bits in {count}" if count else "none"
    key_bits = [key.modulus_bits for key in row.result.keys if key.kind == "rlwe"]
    if key_bits and "modulus" not in cells:
        cells["modulus"] = f"{max(key_bits):.0f} bits in all"
    for heading, name in (("digits", "digits"), ("scale bits", "scale_bits")):
        if (value := whole(name)) is not None:
            cells[heading] = value
    if "precision_bits" in row.result.metrics:
        cells["precision"] = row.metric("precision_bits")
    return cells


def in_order(rows: Sequence[Cells], headings: Sequence[str]) -> list[Cells]:
    """With the columns in this order, although the first row may lack some."""
    used = [heading for heading in headings if any(row.get(heading, "") != "" for row in rows)]
    return [{heading: row.get(heading, "") for heading in used} for row in rows]


def seconds(value: float) -> str:
    size, unit = next(
        (s, u) for s, u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (0, "ns")) if value >= s
    )
    return f"{float(f'{value / (size or 1e-9):.2g}'):g} {unit}"


def span(values: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(f"{float(f'{v:.2g}'):g}" for v in (min(values), max(values))))


def real(estimate: Estimate) -> bool:
    """Whether it is a time of real encryption, on which a caption may rest."""
    return not estimate.missing and not estimate.marks & {"unencrypted", "unoptimised"}
