"""What threads gain: inside one operation, and over ciphertexts of their own."""

from fhe_assay.exhibits.api import Estimate, Figure, Results, Table, add_legend, draw_line
from fhe_assay.studies.primitives.exhibits._shared import Cells, in_order, real, settings

_INSIDE, _ACROSS = "speed-up of one operation", "speed-up with a ciphertext a thread"
_HEADINGS = ("setting", "operation", "backend", "threads", "latency", _INSIDE, _ACROSS)


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    best = {}
    for setting, group in settings(results, threads=False):
        for (operation, backend), alike in group.groups("variant", "backend"):
            alone = alike.metric("evaluate_wall", threads=1)
            streams = any("parallel_wall" in row.result.metrics for row in alike)
            for row in sorted(alike, key=lambda row: row.get("threads")):
                latency, threads = row.metric("evaluate_wall"), row.get("threads")
                gains = {_INSIDE: alone / latency}
                if streams:
                    gains[_ACROSS] = latency / (
                        row.metric("parallel_wall") if threads > 1 else alone
                    )
                labels: Cells = {"setting": setting, "operation": operation, "backend": backend}
                rows.append(labels | {"threads": threads, "latency": latency} | gains)
                if operation == "multiply" and threads > 1 and all(map(real, gains.values())):
                    best[backend] = threads, gains
    caption = (
        "Wall time. A library that gives one operation no second thread also gets a ciphertext "
        "for each, against one ciphertext at a time in the same case."
    )
    if best:
        caption = f"{'; '.join(_worded(name, *found) for name, found in best.items())}. {caption}"
    return Table("Scaling with threads", caption, in_order(rows, _HEADINGS))


def _worded(backend: str, threads: int, gains: dict[str, Estimate]) -> str:
    kind, how = (
        (_ACROSS, "across ciphertexts") if _ACROSS in gains else (_INSIDE, "within one product")
    )
    return f"{backend} multiplies {gains[kind].value:.1f} times as fast on {threads} threads, {how}"


def plot(table: Table, figure: Figure) -> None:
    counts = sorted(table.distinct("threads"))
    kinds = [kind for kind in (_INSIDE, _ACROSS) if kind in table.columns]
    panels = figure.subplots(1, len(kinds), sharey=True, squeeze=False).flat
    for axes, kind in zip(panels, kinds, strict=True):
        axes.plot(counts, counts, ":", color="#999999", label="ideal")
        for style, backend in enumerate(table.distinct("backend")):
            where = {"backend": backend, "operation": "multiply"}
            cells = zip(table.column("threads", **where), table.column(kind, **where), strict=True)
            # Side by side, or the intervals would hide each other.
            points = [(x + (style - 1.5) * 0.02 * (counts[-1] - 1), y) for x, y in cells if y != ""]
            draw_line(axes, [x for x, _ in points], [y for _, y in points], backend, style)
        axes.set(xlabel="threads", title=kind.capitalize())
        axes.set_xticks(counts)
    figure.axes[0].set(ylabel="speed-up of a multiplication", ylim=(0, None))
    add_legend(figure)
