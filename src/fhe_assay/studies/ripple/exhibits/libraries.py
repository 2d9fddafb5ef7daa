"""The same tables on each library."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_bars,
    missing,
)

_METRICS = {
    "upload": "upload_bytes",
    "download": "download_bytes",
    "keys": "key_bytes",
    "memory": "peak_memory",
    "mean error": "mae",
}


def tabulate(results: Results) -> Table:
    return Table(
        "Ripple on several libraries",
        "One request of σ(x) on [−8, 8) at 16 fractional bits. Times are CPU times; every "
        "decrypted value is checked against the same bit-exact model.",
        [_cells(row) for row in results],
        results.facts["library_notes"],
    )


def plot(table: Table, figure: Figure) -> None:
    bits = min(table.distinct("T"), default=0)
    backends = table.distinct("backend")
    for axes, column in zip(figure.subplots(1, 2), ("latency", "time per value"), strict=True):
        series = {
            variant: [
                (table.column(column, backend=name, variant=variant, T=bits) or [missing("")])[0]
                for name in backends
            ]
            for variant in table.distinct("variant")
        }
        draw_bars(axes, backends, series)
        axes.set(ylabel=f"{column} at T={bits} (CPU s)", yscale="log")
    add_legend(figure, columns=4)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """A ratio of two variants, on the largest table that this backend ran."""
    own = results.select(backend=backend)
    own = own.select(table_bits=max(own.values("table_bits"), default=0))
    variants = claim.where["variant"], claim.where["over"]
    if not all(own.select(variant=variant) for variant in variants):
        return None
    top, bottom = (own.metric(str(claim.where["metric"]), variant=name) for name in variants)
    return top / bottom


def _cells(row: Row) -> dict[str, Label | Estimate]:
    built = row.attempt.backends.get(row.backend) if row.attempt else None
    latency = row.metric("evaluate_cpu")
    return {
        "T": row.get("table_bits"),
        "backend": row.backend,
        "build": (built.build or built.library) if built else "",
        "variant": row.variant,
        "security": row.security,
        "values": row.get("values"),
        "latency": latency,
        "time per value": latency / row.get("values"),
        **{heading: row.metric(name) for heading, name in _METRICS.items()},
    }
