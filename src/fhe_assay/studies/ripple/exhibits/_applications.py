"""What Figs. 5 and 6 share: a row and a bar for each variant of each case."""

from collections.abc import Callable

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
    missing,
)
from fhe_assay.studies.ripple.exhibits._paper import MODEL, at_most_threads, encrypting

Cells = dict[str, Label | Estimate]
_TIMES = {
    "wall": "evaluate_wall",
    "CPU": "evaluate_cpu",
    "CPU of the sum": "sum_cpu",
    "CPU of the function": "function_cpu",
}


def variant_rows(
    label: str, cases: Results, scores: dict[str, str], timed: Callable[[Results], Results]
) -> list[Cells]:
    """Scores by the model, beside the times of each library; `timed` picks among its cases."""
    rows = []
    for (variant,), group in cases.groups("variant"):
        for backend in encrypting(group) or [MODEL]:
            own = timed(group.select(backend=backend))
            row: Cells = {"case": label, "variant": variant, "backend": backend}
            row |= {heading: own.metric(name) for heading, name in scores.items()}
            if backend != MODEL:
                row["threads"] = own.rows[0].get("threads")
                row |= {heading: own.metric(name) for heading, name in _TIMES.items()}
                row["checked under encryption"] = own.metric("inputs_checked")
            rows.append(row)
    return rows


def wall(cases: Results, variant: object, stage: str = "evaluate") -> Estimate:
    return at_most_threads(cases).metric(f"{stage}_wall", variant=variant)


def plot_times(table: Table, figure: Figure) -> None:
    backends = [backend for backend in table.distinct("backend") if backend != MODEL]
    for place, backend in enumerate(backends):
        axes = figure.add_subplot(1, len(backends), place + 1)
        cases = list(dict.fromkeys(table.column("case", backend=backend)))
        series = {
            variant: [_time(table, backend=backend, case=case, variant=variant) for case in cases]
            for variant in table.distinct("variant")
        }
        draw_bars(axes, cases, series)
        axes.set(title=backend, ylabel="wall time (s)")
    if not backends:
        figure.text(0.5, 0.5, "No library was timed in this run.", ha="center")
    add_legend(figure, columns=4)


def _time(table: Table, **labels: Label) -> Estimate:
    return next(iter(table.column("wall", **labels)), missing("not part of this run"))
