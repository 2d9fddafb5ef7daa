"""Latency beside time for each slot: the schemes rank differently by the two."""

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_bars, missing
from fhe_assay.studies.primitives.exhibits._shared import Cells, real, seconds, settings

_LATENCY, _EACH = "latency", "time a slot"


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    products = []
    for setting, group in settings(results):
        for (operation,), alike in group.groups("variant"):
            for row in (row for row in alike if row.status != "skipped"):
                latency, slots = row.metric("evaluate_cpu"), row.metric("slots")
                labels: Cells = {"setting": setting, "operation": operation, "backend": row.backend}
                rows.append(labels | {"slots": slots, _LATENCY: latency, _EACH: latency / slots})
                if operation == "multiply" and real(latency):
                    products.append((latency.value, latency.value / slots.value))
    caption = (
        "CPU time on one thread. A slot holds a real number in CKKS and a residue in BFV and BGV, "
        "for a fixed depth. TFHE has one integer, and no limit to the depth."
    )
    if products:
        waits, each = ([product[place] for product in products] for place in (0, 1))
        caption = (
            f"A multiplication takes {seconds(min(waits))} to {seconds(max(waits))}; "
            f"for each slot, {seconds(min(each))} to {seconds(max(each))}. {caption}"
        )
    return Table("Latency, and time for each slot", caption, rows)


def plot(table: Table, figure: Figure) -> None:
    shown = {"operation": "multiply"}
    groups = list(dict.fromkeys(table.column("setting", **shown)))
    backends = dict.fromkeys(table.column("backend", **shown))
    for axes, heading in zip(figure.subplots(1, 2), (_LATENCY, _EACH), strict=True):
        series = {
            backend: [
                next(
                    iter(table.column(heading, setting=group, backend=backend, **shown)),
                    missing(""),
                )
                for group in groups
            ]
            for backend in backends
        }
        draw_bars(axes, [group.replace(", ", "\n") for group in groups], series)
        axes.set(yscale="log", ylabel="CPU time to multiply (s)", title=heading.capitalize())
    add_legend(figure)
