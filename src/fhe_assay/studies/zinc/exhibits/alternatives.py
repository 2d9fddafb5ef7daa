"""Every variant's time, size, error and verdict, beside the time of the NTTs it cannot avoid."""

from dataclasses import replace

from fhe_assay.exhibits.api import (
    Axes,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    in_words,
)
from fhe_assay.studies.zinc.exhibits._shared import bars, first_timed, shares, time_ratio

_PANELS = {
    "bytes": "bytes a value",
    "largest error": "largest error",
    "whole file": "wall time for the file (s)",
}
_TUNED = ("tuned-public", "tuned-symmetric")
_COMPARED = ("zinc", "tuned-public", "tuned-symmetric", "pool", "packed")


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
            if row.variant == "tuned-symmetric":
                cells["speed-up over symmetric"] = time_ratio(case, "symmetric", row.variant)
            if row.variant == "packed-tuned":
                cells["over packed"] = time_ratio(case, row.variant, "packed")
            if not (limit := row.metric("ntt_limit_cpu")).missing:
                cells |= {"NTT limit": limit, "over limit": time / limit}
            if not (offline := row.metric("offline_cpu")).missing:
                cells["offline"] = offline
            if files:
                cells["whole file"] = files.metric("file_wall", variant=row.variant)
            rows.append(cells)
    table = Table(
        "Faster encryption that passes the leakage checks",
        "CPU time and bytes for each value, on one thread. The NTT limit is the measured "
        "time of the transforms that a variant cannot avoid. The pool's time leaves out its "
        "offline part. The whole file is the 342 penguin weights, encrypted by a program that "
        "hyperfine times from start to exit. The figure shows one backend, at its largest ring.",
        rows,
        ["Compare times only within one backend."],
    )
    return replace(table, caption=_finding(table) + table.caption)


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


def _finding(table: Table) -> str:
    backend, degree = _shown(table)
    labels: dict[str, Label] = {"backend": backend, "scheme": "ckks", "ring degree": degree}
    if not (ours := shares(table, "over vanilla", _COMPARED, **labels)):
        return ""
    error = in_words(table.column("error over vanilla", variant="tuned-public", **labels))
    price = f" The largest error of tuned-public is {error} times vanilla's." if error else ""
    where = f"on {backend}, with CKKS at ring degree {degree}"
    return f"Of vanilla's time {where}, the variants take: {ours}.{price} "


def _shown(table: Table) -> tuple[str, int]:
    """The backend and ring degree of the caption and the figure."""
    backend = first_timed(table.rows, "time")
    return backend, max(table.column("ring degree", backend=backend), default=0)


def plot(table: Table, figure: Figure) -> None:
    backend, degree = _shown(table)
    figure.set_size_inches(7, 4.6)
    panels = figure.subplot_mosaic([["time"] * len(_PANELS), list(_PANELS)], height_ratios=[4, 3])
    _draw_times(panels["time"], table, {"backend": backend, "ring degree": degree})
    panels["time"].set(title=f"{backend}, ring degree {degree}", ylabel="CPU time a value (s)")
    for column, label in _PANELS.items():
        rows = [
            r
            for r in table.rows
            if column in r and (r["backend"], r["scheme"]) == (backend, "ckks")
        ]
        ring = max((int(str(row["ring degree"])) for row in rows), default=degree)
        labels: dict[str, Label] = {"backend": backend, "scheme": "ckks", "ring degree": ring}
        bars(panels[column], table, "scheme", column, **labels)
        panels[column].set(yscale="log", ylabel=label, xticks=[0], xticklabels=[f"ckks, {ring}"])
    add_legend(figure, 5)


def _draw_times(axes: Axes, table: Table, labels: dict[str, Label]) -> None:
    schemes = list(dict.fromkeys(table.column("scheme", **labels)))
    limits = [
        (x, limit.value)
        for variant, places in bars(axes, table, "scheme", "time", **labels).items()
        for x, scheme in zip(places, schemes, strict=True)
        for limit in table.column("NTT limit", scheme=scheme, variant=variant, **labels)
    ]
    if limits:
        xs, ys = zip(*limits, strict=True)
        axes.plot(xs, ys, "d", color="black", markerfacecolor="white", mew=0.6, label="NTT limit")
    axes.set_yscale("log")
