"""The benchmarks on every library that runs them, on the same inputs."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    draw_bars,
)
from fhe_assay.studies.bridging.exhibits._common import circuit_name, outcome, per_slot
from fhe_assay.studies.bridging.exhibits._plots import cell, panels

_SIZES = {
    "upload": "upload_bytes",
    "download": "download_bytes",
    "keys": "key_bytes",
    "memory": "peak_memory",
}
# Each library's fastest way, so that the figure compares libraries and not techniques.
_DRAWN = ("bridged-tuned", "gates", "radix")
_TIMES = ("latency", "per value")


def _row(results: Results, row: Row) -> dict[str, Label | Estimate]:
    case = results.select(case=row.case_id)
    builds = row.attempt.backends.values() if row.attempt else ()
    return {
        "circuit": circuit_name(row),
        "backend": row.backend,
        "variant": row.variant,
        "build": "; ".join(build.build or build.library for build in builds),
        "verdict": row.security,
        "latency": row.metric("evaluate_cpu"),
        "per value": per_slot(case, row.variant),
        "slots": row.metric("slots"),
        **{heading: outcome(case, row.variant, name) for heading, name in _SIZES.items()},
        "exact": outcome(case, row.variant, "decrypts"),
    }


def tabulate(results: Results) -> Table:
    groups = (group for _, group in results.groups("program", "width", "signed"))
    shared = [group for group in groups if len(group.values("backend")) > 1] or [results]
    return Table(
        "The benchmarks on each library",
        "The circuits that several libraries ran; the figure leaves the paper's two variants to "
        "the table. CPU time to evaluate, and that time over the slots. Exact is 1 where every "
        "slot decrypted to the plain program's result.",
        [_row(group, row) for group in shared for row in group],
        [
            "Bootstrapped gates and radix integers work on one value, and have no limit on depth. "
            "The radix programs use the library's own comparisons, maxima and selections."
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    circuits = table.distinct("circuit")
    ways = dict.fromkeys((str(row["backend"]), str(row["variant"])) for row in table.rows)
    for heading, axes in zip(_TIMES, panels(figure, list(_TIMES), height=2.6), strict=True):
        series = {
            f"{backend}, {variant}": [
                cell(table, heading, circuit=circuit, backend=backend, variant=variant)
                for circuit in circuits
            ]
            for backend, variant in ways
            if variant in _DRAWN
        }
        draw_bars(axes, circuits, series)
        axes.tick_params(axis="x", labelrotation=90)
        axes.set(ylabel="CPU time (s)")
    add_legend(figure)
