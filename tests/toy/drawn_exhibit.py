"""An exhibit for the toy study, with awkward labels and every kind of number and axis."""

import numpy as np

from fhe_assay.exhibits.api import Table, add_legend, draw_bars, draw_line, published

AWKWARD = (
    "_<img src=x onerror=document.title=1> $a^$ \\input{x} 5% & #1 [é→σ] {{ 7*7 }} `q` *r* | -- ~"
)


def tabulate(results):
    rows = []
    for (count,), case in results.groups("count"):
        slow, fast = (case.metric("evaluate_cpu", variant=name) for name in ("slow", "fast"))
        rows.append(
            {
                "count": count,
                "label": AWKWARD,
                "formula": "=1+1",
                "time": fast,
                "forecast": (slow * count).map(np.log1p).map(np.exp).modelled(AWKWARD),
                "speed-up": slow / fast,
                "paper": published(count * 1e-6, "s"),
            }
        )
    return Table(f"Title {AWKWARD}", f"Caption {AWKWARD}", rows, [AWKWARD])


def plot(table, figure):
    lines, bars = figure.subplots(1, 2)
    counts = table.column("count")
    series = {AWKWARD: "time", "forecast": "forecast", "paper": "paper"}
    for style, (label, heading) in enumerate(series.items()):
        draw_line(lines, counts, table.column(heading), label, style)
    draw_bars(bars, counts, {label: table.column(name) for label, name in series.items()})
    lines.set(xscale="log", yscale="log", xlabel="values", ylabel="time (s)")
    bars.set(yscale="log", xlabel="values", ylabel="time (s)")
    add_legend(figure)


def measure(results, claim, backend):
    case = results.select(backend=backend, **claim.where)
    return case.metric("evaluate_cpu", variant="slow") / case.metric("evaluate_cpu", variant="fast")
