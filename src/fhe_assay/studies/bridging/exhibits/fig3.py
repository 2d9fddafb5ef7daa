"""Fig. 3: time to convert a SecureMod to a bit-level integer."""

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
from fhe_assay.studies.bridging.exhibits._common import known, whole_time, worded_range
from fhe_assay.studies.bridging.exhibits._conversions import (
    author,
    counted,
    in_order,
    table_1,
    type_name,
)
from fhe_assay.studies.bridging.exhibits._plots import (
    bar_place,
    cell,
    draw_published,
    draw_times,
    first_backend,
    panels,
    share_scale,
)

_PAPERS = "paper's estimate"


def _row(results: Results, first: Row, case: Results) -> dict[str, Label | Estimate]:
    time, wrong = whole_time(case, "bridged"), first.metric("wrong_values")
    product = published(results.facts.get("multiplication_seconds"), "s")
    return {
        "backend": first.backend,
        "to": type_name(first),
        "circuit": author(first),
        "t": first.params["plain_modulus"],
        "bits": first.params["width"],
        "n": first.params["ring_degree"],
        "multiplications": counted(case, "multiplications"),
        "time": time.noted("Listing 9 is wrong for some values" if wrong.value > 0 else ""),
        _PAPERS: product * table_1(results, first, "multiplications"),
    }


def _finding(table: Table) -> str:
    backend, t = first_backend(table), max(table.distinct("t"), default=0)
    times = known(table.column("time", backend=backend, t=t))
    return f"At t = {t}, one conversion takes {worded_range(times)} on {backend}. " if times else ""


def tabulate(results: Results) -> Table:
    rows = [_row(results, first, case) for first, case in in_order(results)]
    return Table(
        "Fig. 3: conversion from SecureMod",
        f"{_finding(Table('', '', rows))}CPU time of the search over all residues modulo t. The "
        "paper's estimate is Table 1's count times its own time for a product at n = 2^15.",
        rows,
        ["Our own signed conversion searches once, and Listing 9 twice."],
    )


def plot(table: Table, figure: Figure) -> None:
    backend, moduli, widths = first_backend(table), table.distinct("t"), table.distinct("bits")
    kinds = dict.fromkeys((str(row["to"]), str(row["circuit"])) for row in table.rows)
    titles = [f"to {kind} ({whose} circuit)".replace("ours", "our") for kind, whose in kinds]
    share_scale(each := panels(figure, titles))
    for (kind, whose), axes in zip(kinds, each, strict=True):
        labels: dict[str, Label] = {"backend": backend, "to": kind, "circuit": whose}
        ours, papers = (
            [[cell(table, heading, t=t, bits=s, **labels) for t in moduli] for s in widths]
            for heading in ("time", _PAPERS)
        )
        series = {f"{width} bits": times for width, times in zip(widths, ours, strict=True)}
        draw_times(axes, [str(t) for t in moduli], series)
        for index, estimates in enumerate(papers):
            places = [bar_place(group, index, len(widths)) for group in range(len(moduli))]
            draw_published(axes, places, estimates, _PAPERS)
        axes.set(xlabel="plaintext modulus", ylabel="CPU time (s)")
    add_legend(figure, columns=6)
