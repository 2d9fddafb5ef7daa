"""Hybrid encryption, really run: what it saves on the link, and what it costs the server."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_bars,
)
from fhe_assay.studies.deflation.exhibits import _hybrid

_PER_VALUE = {
    "client time a value": ("encrypt_cpu", "client CPU time a value (s)"),
    "bytes a value": ("upload_bytes", "bytes a value"),
    "server time a value": ("evaluate_cpu", "server CPU time a value (s)"),
}


def tabulate(results: Results) -> Table:
    rows = [_cells(row) for row in results.select(workload="hybrid")]
    return Table(
        "Hybrid encryption",
        "A client sends 16-bit values under a symmetric cipher, and the server turns them into FHE "
        f"ciphertexts. {_finding(rows)}",
        rows,
        [
            "Sent once: the cipher's key under FHE, and the keys with which the server evaluates.",
            "The bytes include a message's header, and the client's time a call's fixed cost. Both "
            "weigh much in the few values that TFHE is given.",
            "Pasta has a block in each ciphertext or, sliced, in each slot.",
            "TFHE bootstraps as it goes, so any depth is left. Its set-up is once for a stream.",
        ],
    )


def _cells(row: Row) -> dict[str, Label | Estimate]:
    cells: dict[str, Label | Estimate] = {
        "cipher": _hybrid.name(row),
        "backend": row.backend,
        "values": row.metric("input_count"),
        **{heading: _hybrid.per_value(row, name) for heading, (name, _) in _PER_VALUE.items()},
        "server time": row.metric("evaluate_cpu"),
        "cipher's key": row.metric("cipher_key_bytes"),
        "server's keys": row.metric("key_bytes"),
    }
    optional = {"server set-up": "setup_cpu", "noise left": "noise_budget_bits"}
    known = row.result.metrics
    return cells | {heading: row.metric(m) for heading, m in optional.items() if m in known}


def _finding(rows: list[dict[str, Label | Estimate]]) -> str:
    times = [(row["server time a value"], row) for row in rows]
    known = [(t, row) for t, row in times if isinstance(t, Estimate) and not t.missing]
    if not known:
        return ""
    time, row = min(known, key=lambda each: each[0].value)
    toy = " with toy keys" * (time.security == "toy")
    return (
        f"The server's time for each value is least with {row['cipher']}{toy}: {time.value:.2g} s."
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(3.6)
    groups = table.column("cipher")
    if len(set(groups)) < len(groups):
        groups = [f"{c} on {b}" for c, b in zip(groups, table.column("backend"), strict=True)]
    for axes, (heading, (_, label)) in zip(figure.subplots(1, 3), _PER_VALUE.items(), strict=True):
        draw_bars(axes, groups, {"hybrid": table.column(heading)})
        axes.set(ylabel=label, yscale="linear" if heading == "bytes a value" else "log")
    add_legend(figure)
