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
)
from fhe_assay.studies.bridging.exhibits._common import (
    VARIANTS,
    bridging_speed_up,
    cases,
    latency,
    only,
    papers_library_first,
    per_slot,
    signedness,
)
from fhe_assay.studies.bridging.exhibits._plots import cell, draw_times, first_backend, panels

_T = 65537
_MEAN = "geometric mean"
_GAINS = ("gain from bridging", "gain from tuning", "gain from tuning, per slot")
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


def _row(case: Results) -> dict[str, Label | Estimate]:
    first, run = case.rows[0], case.values("variant")
    row: dict[str, Label | Estimate] = {
        "backend": first.backend,
        "program": first.params["program"].upper(),
        "bits": first.params["width"],
        "type": signedness(first),
        "t": first.params["plain_modulus"],
        "n": first.params["ring_degree"],
    }
    row |= {variant: latency(case, variant) for variant in VARIANTS if variant in run}
    if "bridged" in run:
        row[_GAINS[0]] = bridging_speed_up(case, case)
    if "bridged-tuned" in run:
        row["tuned n"] = case.metric("ring_degree", variant="bridged-tuned")
        row["tuned, per slot"] = per_slot(case, "bridged-tuned")
    # A time modelled at the full modulus would flatter our tuning.
    overstated = not case.metric("full_modulus_cpu", variant="bridged").missing
    if "bridged-tuned" in run and not (overstated and latency(case, "bridged").basis == "modelled"):
        row[_GAINS[1]] = latency(case, "bridged") / latency(case, "bridged-tuned")
        row[_GAINS[2]] = per_slot(case, "bridged") / per_slot(case, "bridged-tuned")
    return row


def tabulate(results: Results) -> Table:
    rows = []
    for (backend,), group in papers_library_first(results).groups("backend"):
        cells = Table("", "", [_row(case) for case in cases(group)])
        unsigned = {gain: cells.column(gain, type="unsigned") for gain in _GAINS}
        means = {
            gain: geometric_mean(found).noted(f"cells: {len(found)}")
            for gain, found in unsigned.items()
            if found
        }
        rows += [*cells.rows, {"backend": backend, "program": _MEAN, "type": "unsigned", **means}]
    return Table(
        "Fig. 4: latency of the benchmarks",
        "CPU time to evaluate each program once, on all slots. A modelled time is the circuit's "
        "gates times unit costs measured in the same case; its note says why it was not run.",
        rows,
        ["The paper gives no sizes. Ours are in docs/bridging.md, and shrink at 4 bits."],
    )


def plot(table: Table, figure: Figure) -> None:
    backend = first_backend(table)
    programs = [name for name in table.distinct("program") if name != _MEAN]
    for program, axes in zip(programs, panels(figure, programs), strict=True):
        widths = sorted(set(table.column("bits", backend=backend, program=program)))
        series = {
            name: [
                cell(table, variant, backend=backend, program=program, bits=width, type=kind, t=t)
                for width in widths
            ]
            for name, (variant, kind, t) in _SERIES.items()
        }
        draw_times(axes, [f"{width} bits" for width in widths], series)
    figure.supylabel("CPU time (s)", fontsize="medium")
    add_legend(figure, columns=4)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The gain in the cell that the claim names, or else the least gain."""
    chosen = results.select(backend=backend, signed=False, plain_modulus=_T, **claim.where)
    if claim.where:
        return bridging_speed_up(only(chosen), only(chosen)) if len(chosen) else None
    gains = [bridging_speed_up(case, case) for case in cases(chosen)]
    if not (known := [gain for gain in gains if not gain.missing]):
        return None
    return min(known, key=lambda gain: gain.value).noted(f"cells compared: {len(known)}")
