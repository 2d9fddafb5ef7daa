"""Every variant's time, size, error and verdict, beside the time of the NTTs it cannot avoid."""

from matplotlib.axes import Axes

from fhe_assay.exhibits.api import (
    COLOURS,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
)
from fhe_assay.studies.zinc.exhibits._shared import time_ratio

_PANELS = {
    "time": "CPU time a value (s)",
    "bytes": "bytes a value",
    "largest error": "largest error",
    "whole file": "wall time for the file (s)",
}
_TUNED = ("tuned-public", "tuned-symmetric")


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    timed = results.select(whole_file=False)
    for (backend, scheme, degree), case in timed.groups("backend", "scheme", "ring_degree"):
        files = results.select(whole_file=True, backend=backend, scheme=scheme, ring_degree=degree)
        for row in case:
            time, gain = row.metric("encrypt_cpu"), time_ratio(case, row.variant)
            if (scheme, degree) == ("ckks", max(timed.values("ring_degree"))):
                bfv = timed.select(backend=backend, scheme="bfv", ring_degree=degree)
                gain = _with_caveats(gain, row.variant, case, bfv)
            cells: dict[str, Label | Estimate] = {
                "backend": backend,
                "scheme": scheme,
                "ring degree": degree,
                "variant": row.variant,
                "security": row.security,
                "time": time,
                "over vanilla": gain,
                "over Zinc": time_ratio(case, row.variant, "zinc"),
                "bytes": row.metric("upload_bytes"),
                "largest error": row.metric("max_error"),
            }
            if scheme == "ckks":
                cells["error over vanilla"] = _error_ratio(case, row.variant)
            if not (limit := row.metric("ntt_limit_cpu")).missing:
                cells |= {"NTT limit": limit, "over limit": time / limit}
            if not (offline := row.metric("offline_cpu")).missing:
                cells["offline"] = offline
            if files:
                cells["whole file"] = files.metric("file_wall", variant=row.variant)
            rows.append(cells)
    return Table(
        "Faster encryption that does not leak",
        "CPU time and bytes for each value, on one thread. The NTT limit (dotted) is the measured "
        "time of the transforms that a variant cannot avoid. The pool's time leaves out its "
        "offline part. The whole file is the 342 penguin weights, encrypted by a program that "
        "hyperfine times from start to exit. The figure shows CKKS.",
        rows,
        ["Compare times only within one backend."],
    )


def _error_ratio(case: Results, variant: str) -> Estimate:
    return case.metric("max_error", variant=variant) / case.metric("max_error", variant="vanilla")


def _with_caveats(gain: Estimate, variant: str, ckks: Results, bfv: Results) -> Estimate:
    """As notes, which follow a tuned variant's gain into the scorecard."""
    if variant not in _TUNED or gain.missing:
        return gain
    if (error := _error_ratio(ckks, variant)).value > 1:
        gain = gain.noted(f"{variant} has {error.value:.3g} times vanilla's largest error")
    if not (lead := time_ratio(bfv, variant, "zinc")).missing:
        gain = gain.noted(
            f"under BFV, Zinc (which leaks) is {lead.value:.3g} times as fast as {variant}"
        )
    return gain


def plot(table: Table, figure: Figure) -> None:
    timed = [row for row in table.rows if isinstance(t := row["time"], Estimate) and not t.missing]
    backends = list(dict.fromkeys(str(row["backend"]) for row in timed))
    figure.set_size_inches(7, 0.8 + 5 * max(1, len(backends)))
    grid = figure.subplots(2 * max(1, len(backends)), 2).reshape(-1, len(_PANELS))
    for backend, panels in zip(backends, grid, strict=False):
        for axes, (column, label) in zip(panels, _PANELS.items(), strict=True):
            _draw_panel(axes, table, backend, column)
            axes.set(xlabel="ring degree", ylabel=label, title=backend)
    add_legend(figure)


def _draw_panel(axes: Axes, table: Table, backend: str, column: str) -> None:
    def points(variant: str, heading: str) -> tuple[list[int], list[Estimate]]:
        found = {
            degree: cell
            for degree in table.distinct("ring degree")
            for cell in table.column(
                heading, backend=backend, scheme="ckks", variant=variant, **{"ring degree": degree}
            )
        }
        return list(found), list(found.values())

    for style, variant in enumerate(table.distinct("variant")):
        draw_line(axes, *points(variant, column), variant, style)
        if column == "time":
            degrees, limits = points(variant, "NTT limit")
            seconds = [limit.value for limit in limits]
            axes.plot(degrees, seconds, ":", color=COLOURS[style % len(COLOURS)], linewidth=1)
    axes.plot([], [], ":", color="grey", label="NTT limit")
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    axes.set_xticks(table.distinct("ring degree"))
