"""Fig. 6: the denylist's set-up, and the queries that prove it."""

from fhe_assay.exhibits.api import (
    Estimate,
    Figure,
    Label,
    Results,
    Row,
    Table,
    add_legend,
    published,
)
from fhe_assay.studies.bridging.exhibits._common import (
    VARIANTS,
    cells,
    known,
    latency,
    metric,
    origin,
    outcome,
    papers_library_first,
    worded,
)
from fhe_assay.studies.bridging.exhibits._gains import speed_up
from fhe_assay.studies.bridging.exhibits._plots import (
    bar_place,
    cell,
    draw_published,
    draw_times,
    first_backend,
    panels,
    share_scale,
    write_values,
)

_TUNED = "bridged-tuned"
_GAIN, _PAPERS = "gain from bridging", "paper's gain"
# The paper gives these times only as bounds.
_BOUNDS = {
    "bit-level": ("paper's bit-level, at least", "^"),
    "bridged": ("paper's bridged, at most", "v"),
}


def _index(row: Row) -> str:
    return "narrow" if row.params.get("narrow_index") else "word-wide"


def _row(group: Results) -> dict[str, Label | Estimate]:
    first = group.rows[0]
    row: dict[str, Label | Estimate] = {
        "backend": first.backend,
        "data": origin(first),
        "entries": first.params["entries"],
        "index": _index(first),
        "n": first.params["ring_degree"],
        "generated entries": metric(group, first.variant, "generated_names"),
        "chunks": metric(group, first.variant, "chunks"),
        **{variant: latency(group, variant) for variant in VARIANTS},
        _GAIN: speed_up(group, group),
        "members found": outcome(group, _TUNED, "members_found"),
        "false positives": outcome(group, _TUNED, "false_positive_ratio"),
    }
    papers = group.facts.get("denylist", {})
    if papers.get("entries") == row["entries"]:
        row[_PAPERS] = group.published("denylist-speed-up", "ratio")
        row |= {name: published(papers[v], "s") for v, (name, _) in _BOUNDS.items()}
    return row


def _largest(table: Table, backend: Label) -> tuple[int, dict[str, Estimate]]:
    """The largest size that has a gain, and its gain with each index. The paper's is a million."""
    sizes = table.column("entries", backend=backend)
    timed = [n for n in sizes if known(table.column(_GAIN, backend=backend, entries=n))]
    entries = max(timed, default=0)
    return entries, {
        index: gains[0]
        for index in table.distinct("index")
        if (gains := known(table.column(_GAIN, backend=backend, entries=entries, index=index)))
    }


def _by_index(gains: dict[str, Estimate]) -> str:
    return " and ".join(f"{worded(gain)} with a {index} index" for index, gain in gains.items())


def tabulate(results: Results) -> Table:
    table = Table("", "", [_row(each) for each in cells(papers_library_first(results))])
    entries, gains = _largest(table, backend := first_backend(table))
    finding = f"At {entries:,} entries on {backend}, bridging gains {_by_index(gains)}. "
    return Table(
        "Fig. 6: set-up of the URL denylist",
        f"{finding if gains else ''}The paper does not say how wide its index is, and its "
        "chunks' numbers are public where ours are encrypted. CPU time to put "
        "a Bloom filter in an encrypted order (Listing 10). The tuned variant's result is "
        "decrypted and asked for up to 20,000 members, all of which must be found, and for 20,000 "
        "other names.",
        table.rows,
    )


def plot(table: Table, figure: Figure) -> None:
    backend, indices = first_backend(table), table.distinct("index")
    # Generated names cost the same, so their bars would only repeat the real list's.
    sources = table.distinct("data")
    timed = (d for d in sources if known(table.column("bridged", backend=backend, data=d)))
    labels: dict[str, Label] = {"backend": backend, "data": next(timed, "")}
    sizes = sorted(set(table.column("entries", **labels)))
    groups = [f"{size:,}" for size in sizes]

    def column(heading: str, **more: Label) -> list[Estimate]:
        return [cell(table, heading, entries=size, **labels, **more) for size in sizes]

    def places(index: int, series: int) -> list[float]:
        return [bar_place(group, index, series) for group in range(len(sizes))]

    *times, gains = panels(figure, [*(f"Time, {index} index" for index in indices), "Gain"])
    share_scale(times)
    for index, axes in zip(indices, times, strict=True):
        draw_times(axes, groups, {variant: column(variant, index=index) for variant in VARIANTS})
        for place, (heading, marker) in enumerate(_BOUNDS.values()):
            draw_published(axes, places(place, len(VARIANTS)), column(heading), heading, marker)
        axes.set(xlabel=f"entries ({labels['data']})", ylabel="CPU time (s)")
    series = {f"gain, {index} index": column(_GAIN, index=index) for index in indices}
    draw_times(gains, groups, series)
    draw_published(gains, range(len(sizes)), column(_PAPERS), _PAPERS)
    for place, found in enumerate(series.values()):
        write_values(gains, found, places(place, len(series)))
    gains.set(xlabel=f"entries ({labels['data']})", ylabel="times as fast", yscale="linear")
    add_legend(figure, columns=4)
