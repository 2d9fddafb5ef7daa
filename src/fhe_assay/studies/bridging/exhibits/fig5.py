"""Fig. 5: time for one value, with bridging, batching, both or neither."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
)
from fhe_assay.studies.bridging.exhibits._common import (
    bridging_speed_up,
    cases,
    circuit_name,
    latency,
    only,
    papers_library_first,
    per_slot,
)
from fhe_assay.studies.bridging.exhibits._plots import cell, draw_times, first_backend

_SERIES = {
    "none": (latency, "bit-level"),
    "bridging": (latency, "bridged"),
    "batching": (per_slot, "bit-level"),
    "both": (per_slot, "bridged"),
    "both, tuned": (per_slot, "bridged-tuned"),
}


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": case.rows[0].backend,
            "program": circuit_name(case.rows[0]),
            **{name: time(case, variant) for name, (time, variant) in _SERIES.items()},
        }
        for case in cases(papers_library_first(results))
    ]
    return Table(
        "Fig. 5: bridging with batching",
        "CPU time for one value. A circuit takes as long for one slot as for all, so batching "
        "divides its latency by the number of slots.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    axes, backend = figure.subplots(), first_backend(table)
    # The sweep rises in width, so the last of each program is its widest.
    names = table.column("program", backend=backend)
    widest = list({name.partition("-")[0]: name for name in names}.values())
    series = {
        name: [cell(table, name, backend=backend, program=program) for program in widest]
        for name in _SERIES
    }
    draw_times(axes, widest, series)
    axes.set(ylabel="CPU time for one value (s)", yscale="log")
    add_legend(figure, columns=6)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    case = only(results.select(backend=backend, **claim.where))
    slots = case.metric("slots", variant="bridged")
    return None if slots.missing else bridging_speed_up(case, case) * slots.value
