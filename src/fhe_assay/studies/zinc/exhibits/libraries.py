"""The same values and parameters on each library."""

from dataclasses import replace

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    in_words,
)
from fhe_assay.studies.zinc.exhibits._shared import bars, time_ratio


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "scheme": scheme,
            "ring degree": degree,
            "backend": backend,
            "build": _build(row),
            "modulus bits": _modulus_bits(row),
            "variant": row.variant,
            "security": row.security,
            "latency": row.metric("latency_wall"),
            "time a value": row.metric("encrypt_cpu"),
            "over vanilla": time_ratio(case, row.variant),
            "bytes a value": row.metric("upload_bytes"),
            "peak memory": row.metric("peak_memory"),
            "largest error": row.metric("max_error"),
        }
        for (scheme, degree, backend), case in results.groups("scheme", "ring_degree", "backend")
        for row in case
    ]
    table = Table(
        "Encryption on each library",
        "The same penguin weights on each library. The modulus is the key's: SEAL and Lattigo add "
        "a special prime, and OpenFHE chooses its own primes. Latency is the wall time for one "
        "ciphertext; the time a value is CPU time. The pool's leave out its offline part.",
        rows,
    )
    return replace(table, caption=_finding(table) + table.caption)


def _finding(table: Table) -> str:
    ratios = {
        backend: in_words(table.column("over vanilla", backend=backend, variant="zinc"))
        for backend in table.distinct("backend")
    }
    found = "; ".join(f"{words} on {backend}" for backend, words in ratios.items() if words)
    return f"Of the library's own time, zinc takes {found}. " if found else ""


def plot(table: Table, figure: Figure) -> None:
    schemes = table.distinct("scheme")
    figure.set_size_inches(7, 0.8 + 2 * max(1, len(schemes)))
    panels = figure.subplots(max(1, len(schemes)), squeeze=False).flat
    for axes, scheme in zip(panels, schemes, strict=False):
        bars(axes, table, "backend", "time a value", scheme=scheme)
        axes.set(yscale="log", ylabel="CPU time a value (s)", title=scheme.upper())
    add_legend(figure)


def _build(row: Row) -> str:
    builds = row.attempt.backends.values() if row.attempt else ()
    kernel = [f"kernel: {row.details['kernel']}"] if "kernel" in row.details else []
    return "; ".join([*(build.in_brief for build in builds), *kernel])


def _modulus_bits(row: Row) -> Label:
    sizes = [key.modulus_bits for key in row.result.keys if key.kind == "rlwe"]
    return round(max(sizes)) if sizes else ""
