"""Fig. 6: the denylist's set-up, and the queries that prove it."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
)
from fhe_assay.studies.bridging.exhibits._common import (
    VARIANTS,
    bridging_speed_up,
    cases,
    latency,
    origin,
    outcome,
    papers_library_first,
)
from fhe_assay.studies.bridging.exhibits._plots import first_backend

_TUNED = "bridged-tuned"


def _row(case: Results) -> dict[str, Label | Estimate]:
    first = case.rows[0]
    return {
        "backend": first.backend,
        "data": origin(first),
        "entries": first.params["entries"],
        "n": first.params["ring_degree"],
        "generated entries": case.metric("generated_names", variant=_TUNED),
        "chunks": case.metric("chunks", variant=_TUNED),
        **{variant: latency(case, variant) for variant in VARIANTS},
        "gain from bridging": bridging_speed_up(case, case),
        "members found": outcome(case, _TUNED, "members_found"),
        "false positives": outcome(case, _TUNED, "false_positive_ratio"),
    }


def tabulate(results: Results) -> Table:
    return Table(
        "Fig. 6: set-up of the URL denylist",
        "CPU time to put a Bloom filter in an encrypted order (Listing 10). The tuned variant's "
        "result is decrypted and asked for up to 20,000 members, all of which must be found, and "
        "for 20,000 other names.",
        [_row(case) for case in cases(papers_library_first(results))],
    )


def plot(table: Table, figure: Figure) -> None:
    axes, backend = figure.subplots(), first_backend(table)
    # Generated names cost the same, so their points would only hide the real list's.
    timed = [
        data
        for data in table.distinct("data")
        if any(not time.missing for time in table.column("bridged", backend=backend, data=data))
    ]
    for data in timed[:1]:
        entries = table.column("entries", backend=backend, data=data)
        for style, variant in enumerate(VARIANTS):
            times = table.column(variant, backend=backend, data=data)
            draw_line(axes, entries, times, f"{variant}, {data}", style)
    axes.set(xlabel="entries", ylabel="CPU time (s)", xscale="log", yscale="log")
    add_legend(figure, columns=2)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """At the largest size that has both times; the paper's is a million entries."""
    gains = {
        (case.rows[0].params["entries"], origin(case.rows[0])): bridging_speed_up(case, case)
        for case in cases(results.select(backend=backend))
    }
    if not (known := [key for key, gain in gains.items() if not gain.missing]):
        return None
    entries, data = max(known, key=lambda key: key[0])
    return gains[entries, data].noted(f"at {entries:,} entries ({data})")
