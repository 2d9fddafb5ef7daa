"""The same tables, and a polynomial, on each library."""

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
from fhe_assay.workload.security import UNSAFE

_METRICS = {
    "upload": "upload_bytes",
    "download": "download_bytes",
    "keys": "key_bytes",
    "memory": "peak_memory",
    "mean error": "mae",
}
_PANELS = {"latency": "CPU s", "time per value": "CPU s", "mean error": ""}


def tabulate(results: Results) -> Table:
    rows = [_cells(row) for row in results]
    return Table(
        "Ripple on several libraries",
        "One request of σ(x) on [−8, 8) at 16 fractional bits. Times are CPU times; every "
        "decrypted value is checked." + "".join(_least(rows, column) for column in _PANELS),
        rows,
        results.facts["library_notes"],
    )


def plot(table: Table, figure: Figure) -> None:
    bits = min(filter(None, table.distinct("T")), default=0)
    shown = Table("", "", [row for row in table.rows if row["T"] in (bits, "")])
    variants = shown.distinct("variant")
    figure.set_size_inches(7, 4.6)
    for axes, (column, unit) in zip(figure.subplots(3, sharex=True), _PANELS.items(), strict=True):
        series = {
            backend: [
                next(iter(shown.column(column, backend=backend, variant=name)), missing(""))
                for name in variants
            ]
            for backend in shown.distinct("backend")
        }
        draw_bars(axes, variants, series)
        axes.set(ylabel=f"{column}\n({unit})" if unit else column, yscale="log")
    figure.axes[0].set(title=f"σ(x), with tables of T={bits}" if bits else "σ(x)")
    add_legend(figure, columns=4)


def _least(rows: list[dict[str, Label | Estimate]], column: str) -> str:
    """Among the secure results."""
    known = [
        (cell.value, f"{row['variant']} on {row['backend']}")
        for row in rows
        if isinstance(cell := row[column], Estimate)
        and not (cell.missing or cell.security in UNSAFE)
    ]
    return f" Least {column}: {min(known)[1]}." if known else ""


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """A ratio of two variants, on the largest table that this backend ran."""
    own = results.select(backend=backend)
    own = own.select(table_bits=max(filter(None, own.values("table_bits")), default=0))
    variants = claim.where["variant"], claim.where["over"]
    if not all(own.select(variant=variant) for variant in variants):
        return None
    top, bottom = (own.metric(str(claim.where["metric"]), variant=name) for name in variants)
    return top / bottom


def _cells(row: Row) -> dict[str, Label | Estimate]:
    built = row.attempt.backends.get(row.backend) if row.attempt else None
    latency = row.metric("evaluate_cpu")
    return {
        "T": row.get("table_bits") or "",
        "backend": row.backend,
        "build": built.in_brief if built else "",
        "variant": row.variant,
        "security": row.security,
        "values": row.get("values"),
        "latency": latency,
        "time per value": latency / row.get("values"),
        **{heading: row.metric(name) for heading, name in _METRICS.items()},
    }
