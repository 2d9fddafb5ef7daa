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
from fhe_assay.studies.bridging.exhibits._common import (
    MEAN,
    circuit_name,
    outcome,
    papers_library_first,
    per_slot,
)
from fhe_assay.studies.bridging.exhibits._plots import (
    cell,
    first_backend,
    stacked,
    two_lines,
    write_values,
)
from fhe_assay.studies.bridging.exhibits._rival import (
    OUTDATED,
    finding,
    gain_over_radix,
    is_outdated,
    mean_gain,
)

_SIZES = {
    "upload": "upload_bytes",
    "download": "download_bytes",
    "keys": "key_bytes",
    "memory": "peak_memory",
}
_TUNED = "bridged-tuned"
# Each library's fastest way, so that the figure compares libraries and not techniques.
_DRAWN = (_TUNED, "gates", "radix")
_TIMES = {"latency": "Latency", "per value": "Time per value, with every slot in use"}
_GAIN = "gain over radix"


def _row(results: Results, row: Row) -> dict[str, Label | Estimate]:
    case = results.select(case=row.case_id)
    builds = row.attempt.backends.values() if row.attempt else ()
    caveat = OUTDATED if is_outdated(row) else ""
    return {
        "circuit": circuit_name(row),
        "backend": row.backend,
        "variant": row.variant,
        "build": "; ".join(build.in_brief for build in builds),
        "verdict": row.security,
        "latency": row.metric("evaluate_cpu").noted(caveat),
        **({_GAIN: gain_over_radix(results, row)} if row.variant == _TUNED else {}),
        "per value": per_slot(case, row.variant).noted(caveat),
        "slots": row.metric("slots"),
        **{heading: outcome(case, row.variant, name) for heading, name in _SIZES.items()},
        "exact": outcome(case, row.variant, "decrypts"),
    }


def _gains(table: Table, backend: Label) -> dict[str, Estimate]:
    names = (name for name in table.distinct("circuit") if name != MEAN)
    found = {name: cell(table, _GAIN, backend=backend, circuit=name) for name in names}
    return {name: gain for name, gain in found.items() if not gain.missing}


def tabulate(results: Results) -> Table:
    ordered = papers_library_first(results)
    groups = (group for _, group in ordered.groups("program", "width", "signed"))
    shared = [group for group in groups if len(group.values("backend")) > 1] or [results]
    rows = [_row(group, row) for group in shared for row in group]
    table = Table("", "", rows.copy())
    for backend in dict.fromkeys(table.column("backend", variant=_TUNED)):
        mean = mean_gain(results, _gains(table, backend))
        rows.append({"circuit": MEAN, "backend": backend, "variant": _TUNED, _GAIN: mean})
    backend = first_backend(table)
    found = finding(results, _gains(table, backend), backend)
    return Table(
        "The benchmarks on each library",
        f"{found}The table has the circuits that several libraries ran; the figure leaves out the "
        "paper's two variants. CPU time to evaluate, and that time over the slots. Exact is 1 "
        "where every slot decrypted to the plain program's result.",
        rows,
        [
            "Bootstrapped gates and radix integers work on one value, and have no limit on depth. "
            "The radix programs use the library's own comparisons, selections and look-ups."
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    circuits = [name for name in table.distinct("circuit") if name != MEAN]
    ways = dict.fromkeys((str(row["backend"]), str(row["variant"])) for row in table.rows)
    first = first_backend(table)
    titles = list(_TIMES.values())
    titles += [f"Latency of radix over that of {first}, {_TUNED}"] if _gains(table, first) else []
    panels = stacked(figure, titles, height=1.5)
    for heading, axes in zip(_TIMES, panels, strict=False):
        series = {
            f"{backend}, {variant}": [
                cell(table, heading, circuit=circuit, backend=backend, variant=variant)
                for circuit in circuits
            ]
            for backend, variant in ways
            if variant in _DRAWN
        }
        draw_bars(axes, two_lines(circuits), series)
        axes.set(ylabel="CPU time (s)")
    for axes in panels[len(_TIMES) :]:
        gains = [cell(table, _GAIN, backend=first, circuit=name) for name in circuits]
        draw_bars(axes, two_lines(circuits), {f"{first}, {_TUNED}": gains})
        axes.axhline(1, color="black", linewidth=0.6, linestyle=":", label="as fast as radix")
        write_values(axes, gains)
        axes.set(ylabel="times as fast")
    add_legend(figure)
