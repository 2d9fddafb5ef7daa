"""Fig. 5: time for one value, with bridging, batching, both or neither."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    published,
)
from fhe_assay.studies.bridging.exhibits._common import (
    benchmarks,
    cells,
    circuit_name,
    known,
    latency,
    metric,
    papers_library_first,
    per_slot,
    worded_range,
)
from fhe_assay.studies.bridging.exhibits._gains import Gains
from fhe_assay.studies.bridging.exhibits._plots import (
    cell,
    draw_published,
    draw_times,
    first_backend,
    stacked,
    write_values,
)

_SERIES = {
    "none": (latency, "bit-level"),
    "bridging": (latency, "bridged"),
    "batching": (per_slot, "bit-level"),
    "both": (per_slot, "bridged"),
    "both, tuned": (per_slot, "bridged-tuned"),
}
_GAIN, _PAPERS = "gain from both", "paper's gain, at least"


def _gain(group: Results, gains: Gains) -> Estimate:
    slots = metric(group, "bridged", "slots")
    return slots if slots.missing else gains.of(group) * slots.value


def _row(group: Results, gains: Gains) -> dict[str, Label | Estimate]:
    first = group.rows[0]
    row: dict[str, Label | Estimate] = {"backend": first.backend, "program": circuit_name(first)}
    row |= {name: time(group, variant) for name, (time, variant) in _SERIES.items()}
    row[_GAIN] = _gain(group, gains)
    if least := group.facts.get("gains_with_batching", {}).get(row["program"]):
        row[_PAPERS] = published(least, "ratio")
    return row


def tabulate(results: Results) -> Table:
    gains = Gains(results)
    rows = [_row(each, gains) for each in cells(papers_library_first(benchmarks(results)))]
    table = Table("", "", rows)
    backend = first_backend(table)
    found = known(table.column(_GAIN, backend=backend))
    finding = found and f"On {backend}, both together gain a factor of {worded_range(found)}. "
    return Table(
        "Fig. 5: bridging with batching",
        f"{finding or ''}CPU time for one value. A circuit takes as long for one slot as for all, "
        "so batching divides its latency by the number of slots. The gain from both is thus "
        "derived: it is Fig. 4's times that number.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    backend = first_backend(table)
    # The rows rise in width, so the last of each program is its widest.
    names = table.column("program", backend=backend)
    widest = list({name.partition("-")[0]: name for name in names}.values())
    found = {
        name: [cell(table, name, backend=backend, program=program) for program in widest]
        for name in (*_SERIES, _GAIN, _PAPERS)
    }
    times, gains = stacked(figure, ["Time for one value", "Gain: none over both"], height=1.5)
    variants = {name: variant for name, (_, variant) in _SERIES.items()}
    draw_times(times, widest, {name: found[name] for name in _SERIES}, variants)
    times.set(ylabel="CPU time (s)")
    draw_times(gains, widest, {"gain": found[_GAIN]})
    draw_published(gains, range(len(widest)), found[_PAPERS], _PAPERS, "^")
    write_values(gains, found[_GAIN])
    gains.set(ylabel="times as fast")
    add_legend(figure, columns=5)
