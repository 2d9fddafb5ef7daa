"""Fig. 4: the six benchmarks, with and without bridging."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    geometric_mean,
    least,
    missing,
)
from fhe_assay.studies.bridging.exhibits._common import (
    MEAN,
    VARIANTS,
    benchmarks,
    cells,
    known,
    latency,
    metric,
    only,
    papers_library_first,
    signedness,
    worded,
    worded_range,
)
from fhe_assay.studies.bridging.exhibits._gains import Gains, timed_gain
from fhe_assay.studies.bridging.exhibits._plots import (
    cell,
    draw_published,
    draw_times,
    first_backend,
    two_lines,
    write_values,
)
from fhe_assay.studies.bridging.plan import PAPER_PLAIN_MODULUS, PAPER_RING_DEGREE

_T = PAPER_PLAIN_MODULUS
_GAIN, _PAPERS = "gain from bridging", "paper's gain"
# The paper's names for its series, then ours: variant, type and plaintext modulus.
_SERIES = {
    "SecureUint": ("bit-level", "unsigned", _T),
    "SecureInt": ("bit-level", "signed", _T),
    "SecureUint-2": ("bit-level", "unsigned", 2),
    "SecureInt-2": ("bit-level", "signed", 2),
    "Bridging-U": ("bridged", "unsigned", _T),
    "Bridging-S": ("bridged", "signed", _T),
    "bridged-tuned (ours)": ("bridged-tuned", "unsigned", _T),
}


def _row(group: Results, gains: Gains) -> dict[str, Label | Estimate]:
    first, run = group.rows[0], group.values("variant")
    row: dict[str, Label | Estimate] = {
        "backend": first.backend,
        "program": first.params["program"].upper(),
        "bits": first.params["width"],
        "type": signedness(first),
        "t": first.params["plain_modulus"],
        "n": first.params["ring_degree"],
    }
    row |= {variant: latency(group, variant) for variant in VARIANTS if variant in run}
    if "bridged-tuned" in run:
        row["tuned n"] = metric(group, "bridged-tuned", "ring_degree")
    if "bridged" in run:
        row[_GAIN] = gains.of(group)
        if not (timed := timed_gain(group)).missing:
            row["gain as timed"] = timed
        claim, named = f"{first.params['program']}-speed-up", {"width": first.params["width"]}
        stated = claim in group.claims and named.items() <= group.claims[claim].where.items()
        if stated and not first.params["signed"]:
            row[_PAPERS] = group.published(claim, "ratio")
    return row


def _finding(table: Table) -> str:
    backend = first_backend(table)
    labels: dict[str, Label] = {"backend": backend, "type": "unsigned", "t": _T}
    if not (gains := known(table.column(_GAIN, **labels))):
        return ""
    slow, fast = (known(table.column(variant, **labels)) for variant in VARIANTS[:2])
    return (
        f"On {backend}, bridging gains a factor of {worded_range(gains)} in the unsigned cells. Of "
        f"those, {_too_deep(slow)} of {len(slow)} bit-level and {_too_deep(fast)} of {len(fast)} "
        f"bridged ones are too deep to decrypt at n = {table.column('n', **labels)[0]}. "
    )


def _too_deep(times: list[Estimate]) -> int:
    return sum("too deep" in time.flags for time in times)


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    gains = Gains(results)
    for (backend,), group in papers_library_first(benchmarks(results)).groups("backend"):
        rows += [_row(each, gains) for each in cells(group)]
        if found := Table("", "", rows).column(_GAIN, backend=backend, type="unsigned"):
            mean = geometric_mean(found).noted(f"cells: {len(found)}")
            rows.append({"backend": backend, "program": MEAN, "type": "unsigned", _GAIN: mean})
    return Table(
        "Fig. 4: latency of the benchmarks",
        f"{_finding(Table('', '', rows))}CPU time to evaluate each program once, on all slots. A "
        "modelled time is the circuit's gates times unit costs measured in the same case; its note "
        "says why it was not run.",
        rows,
        [
            "Sizes are those of the authors' later benchmarks, and shrink at 4 bits; the paper's "
            "listings give FIB 10 iterations. The paper does not claim that these cells decrypt.",
            "Where the timed gain is one sample, the model's stands for it, as it has an interval.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    backend = first_backend(table)
    programs = [name for name in table.distinct("program") if name != MEAN]
    columns = min(3, len(programs))
    rows = -(-len(programs) // columns)
    figure.set_size_inches(7, 2.2 + 1.5 * rows)
    variants = {name: variant for name, (variant, _, _) in _SERIES.items()}
    grid, drawn = figure.add_gridspec(rows + 1, columns), []
    for place, program in enumerate(programs):
        axes = figure.add_subplot(grid[divmod(place, columns)], title=program, yscale="log")
        widths = sorted(set(table.column("bits", backend=backend, program=program)))
        series = {
            name: [
                cell(table, variant, backend=backend, program=program, bits=width, type=kind, t=t)
                for width in widths
            ]
            for name, (variant, kind, t) in _SERIES.items()
        }
        shown = {name: times for name, times in series.items() if known(times)}
        draw_times(axes, [f"{width} bits" for width in widths], shown, variants)
        axes.set(ylabel="" if place % columns else "CPU time (s)")
        drawn += [(program, width) for width in widths]
    ours, papers = (
        [
            cell(table, heading, backend=backend, program=program, bits=width, type="unsigned")
            for program, width in drawn
        ]
        for heading in (_GAIN, _PAPERS)
    )
    axes = figure.add_subplot(grid[rows, :], yscale="log", ylabel="times as fast")
    axes.set_title("Gain from bridging: SecureUint over Bridging-U")
    draw_times(axes, two_lines([f"{program}-{width}" for program, width in drawn]), {"gain": ours})
    draw_published(axes, [x + 0.48 for x in range(len(drawn))], papers, _PAPERS)
    write_values(axes, ours)
    add_legend(figure, columns=6)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The cells that cannot decrypt, the gain in the cell that is named, or else the least gain."""
    where, results = dict(claim.where), results.select(backend=backend)
    variant = where.pop("undecryptable", None)
    chosen = benchmarks(results).select(signed=False, plain_modulus=_T, **where)
    if not len(chosen.select(variant="bridged")):
        return None
    if variant:
        return _undecryptable(chosen.select(ring_degree=PAPER_RING_DEGREE), str(variant))
    gains = Gains(results)
    if not where:
        found = [gains.of(each) for each in cells(chosen)]
        return least(found).noted(f"cells compared: {len(found)}")
    gain, timed = gains.of(only(chosen)), timed_gain(only(chosen))
    also_timed = gain.basis == "modelled" and not timed.missing
    return gain.noted(f"timing both sides once gave {worded(timed)}" if also_timed else "")


def _undecryptable(results: Results, variant: str) -> Estimate:
    """A cell near the limit counts as decrypting. One that was run must have failed."""
    times = known([latency(each, variant) for each in cells(results)])
    if len(times) != results.facts.get("benchmark_cells"):
        return missing(f"it needs every cell at n = {PAPER_RING_DEGREE}, and has {len(times)}")
    run = _too_deep([time for time in times if time.basis == "measured"])
    ids = tuple(case for time in times for case in time.cases)
    count = Estimate(_too_deep(times), "count", "modelled", cases=ids)
    return count.noted(f"of {len(times)} cells, by the noise model; run, and failed: {run}")
