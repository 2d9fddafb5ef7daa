"""Time against one parameter."""

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_line
from fhe_assay.studies.primitives.exhibits._shared import (
    PARAMETERS,
    Cells,
    in_order,
    parameters,
    real,
    span,
)

_HEADINGS = {"ring_degree": "ring degree", "depth": "depth"}


def tabulate(results: Results, swept: str) -> Table:
    rows: list[Cells] = []
    growths: dict[tuple[int, int], list[float]] = {}
    for (scheme, operation, backend), group in results.groups("scheme", "variant", "backend"):
        times: dict[int, float] = {}
        for row in sorted(group, key=lambda row: row.get(swept)):
            time = row.metric("evaluate_cpu")
            labels = {"scheme": scheme, "operation": operation, "backend": backend}
            labels |= {heading: row.get(key) for key, heading in _HEADINGS.items()}
            rows.append(labels | {"CPU time": time} | parameters(row))
            times |= {row.get(swept): time.value} if real(time) else {}
        if operation == "multiply" and len(times) > 1:
            ends = min(times), max(times)
            growths.setdefault(ends, []).append(times[ends[1]] / times[ends[0]])
    caption = "CPU time on one thread, at the top level of a fresh ciphertext."
    if growths:
        (first, last), factors = max(growths.items(), key=lambda item: len(item[1]))
        caption = (
            f"From {_HEADINGS[swept]} {first} to {last}, a multiplication takes {span(factors)} "
            f"times as long. {caption}"
        )
    headings = ["scheme", "operation", "backend", *_HEADINGS.values(), "CPU time", *PARAMETERS]
    return Table(f"Time against {_HEADINGS[swept]}", caption, in_order(rows, headings))


def plot(table: Table, figure: Figure, swept: str) -> None:
    heading = _HEADINGS[swept]
    (fixed,) = set(_HEADINGS.values()) - {heading}
    schemes, operations = table.distinct("scheme"), table.distinct("operation")
    figure.set_size_inches(7, 0.4 + 2 * len(schemes))
    grid = figure.subplots(len(schemes), len(operations), squeeze=False)
    for scheme, panels in zip(schemes, grid, strict=True):
        for operation, axes in zip(operations, panels, strict=True):
            where = {"scheme": scheme, "operation": operation}
            places = sorted(set(table.column(heading, **where)))
            first, last = min(places, default=0), max(places, default=0)
            for style, backend in enumerate(table.distinct("backend")):
                xs, times = (
                    table.column(h, backend=backend, **where) for h in (heading, "CPU time")
                )
                # Side by side, or the intervals would hide each other.
                aside = (style - 1) * 0.012 * (last - first if swept == "depth" else 2)
                xs = [x + aside if swept == "depth" else x * (1 + aside) for x in xs]
                draw_line(axes, xs, [time * 1000 for time in times], backend, style)
            held = ", ".join(map(str, dict.fromkeys(table.column(fixed, **where))))
            title = f"{scheme.upper()} {operation}, {fixed} {held}"
            axes.set(title=title, xlabel=heading, ylabel="CPU time (ms)")
            if swept == "ring_degree":
                axes.set(xscale="log", yscale="log")
                axes.set_xticks([], minor=True)
            else:
                axes.set_ylim(bottom=0)
            axes.set_xticks(places, map(str, places))
    add_legend(figure)
