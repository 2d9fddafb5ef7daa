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
from fhe_assay.studies.ripple.exhibits._paper import MODEL, at_most_threads, encrypting, span

Cells = dict[str, Label | Estimate]
PAPERS_WALL = "paper's wall"
_TIMES = {
    "wall": "evaluate_wall",
    "CPU": "evaluate_cpu",
    "CPU of the sum": "sum_cpu",
    "CPU of the function": "function_cpu",
}
_NOTES = {
    "paper-haar": "The `paper-` variants follow the authors' program, and share one sum of library "
    "operations on whole words. The other tables share our narrower sum. `paper-haar` makes two "
    "lookups, for a result twice as wide as the knots of `paper-bior`, and so can have less error.",
    "gates": "`gates` is our own Boolean circuit: it stands for no tool, and judges no claim.",
    "heir": "`heir` is compiled by HEIR, the successor of the paper's transpiler, in its integer "
    "mode, on words of 16 or 32 bits. HELM and Romeo are not run.",
    "polynomial": "`polynomial` runs on CKKS, with an input in each slot: its time is that of one "
    "input, and also of all that it checked in a round.",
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
    order = ("paper", "full", "quantized", "haar", "bior", "gates", "heir", "polynomial", "")
    return sorted(rows, key=lambda r: [str(r["variant"]).startswith(v) for v in order].index(True))


def notes(results: Results) -> list[str]:
    return [note for variant, note in _NOTES.items() if results.select(variant=variant)]


def findings(rows: list[Cells]) -> str:
    """How the rivals' wall times stand to Haar's: the authors', or else ours."""
    table, sentences = Table("", "", rows), []
    ours = "paper-haar" if table.column("wall", variant="paper-haar") else "haar"
    for rival in ("heir", "gates", "bior-fused", "polynomial"):
        ratios = (
            theirs / haar
            for case in table.distinct("case")
            for haar in table.column("wall", case=case, variant=ours)
            for theirs in table.column("wall", case=case, variant=rival)
        )
        if words := span(ratios):
            sentences.append(f"{rival} {words}")
    return f" As a multiple of the wall time of {ours}: {'; '.join(sentences)}." * bool(sentences)


def wall(cases: Results, variant: object, stage: str = "evaluate") -> Estimate:
    return at_most_threads(cases).metric(f"{stage}_wall", variant=variant)


def plot_times(table: Table, figure: Figure) -> None:
    timed = [
        row for row in table.rows if isinstance(t := row.get("wall"), Estimate) and not t.missing
    ]
    cases = list(dict.fromkeys(row["case"] for row in timed))
    if not cases:
        figure.text(0.5, 0.5, "No library was timed in this run.", ha="center")
        return
    columns = min(len(cases), 2)
    lines, first = -(-len(cases) // columns), None
    figure.set_size_inches(7 if columns > 1 else 4.5, 2.3 * lines)
    for place, case in enumerate(cases):
        axes = figure.add_subplot(lines, columns, place + 1, sharey=first)
        first, rows = first or axes, [row for row in timed if row["case"] == case]
        series = {"this run": [row["wall"] for row in rows]}
        if any(PAPERS_WALL in row for row in rows):
            series["paper, on 48 cores"] = [row.get(PAPERS_WALL, missing("")) for row in rows]
        names = [
            f"{row['variant']}\n{row['backend']}"
            if row["backend"] != rows[0]["backend"]
            else str(row["variant"])
            for row in rows
        ]
        bars = {
            name: [t for t in times if isinstance(t, Estimate)] for name, times in series.items()
        }
        draw_bars(axes, names, bars)
        axes.set(title=f"{case}, on {rows[0]['backend']}", ylabel="wall time (s)", yscale="log")
    add_legend(figure)
