"""Fig. 2: time to convert a bit-level integer to SecureMod."""

from itertools import product

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_bars,
)
from fhe_assay.studies.bridging.exhibits._common import known, latency, only, worded_range
from fhe_assay.studies.bridging.exhibits._conversions import in_order, type_name
from fhe_assay.studies.bridging.exhibits._plots import cell, first_backend

_VARIANTS = ("bridged", "bridged-tuned")


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": first.backend,
            "from": type_name(first),
            "bits": first.params["width"],
            "n": first.params["ring_degree"],
            **{variant: latency(case, variant) for variant in _VARIANTS},
        }
        for first, case in in_order(results)
    ]
    table = Table("", "", rows)
    backend = first_backend(table)
    findings = [
        f"{worded_range(times)} for a {kind}"
        for kind in table.distinct("from")
        if (times := known(table.column("bridged", backend=backend, **{"from": kind})))
    ]
    found = f"On {backend}, the paper's conversion takes {', and '.join(findings)}. "
    return Table(
        "Fig. 2: conversion to SecureMod",
        f"{found if findings else ''}CPU time for a whole ciphertext. The tuned form gives the "
        "sign bit a negative weight, needs no multiplication, and takes its own ring.",
        rows,
    )


def plot(table: Table, figure: Figure) -> None:
    axes, backend, widths = figure.subplots(), first_backend(table), table.distinct("bits")
    series = {
        f"{kind}, {variant}": [
            cell(table, variant, backend=backend, bits=width, **{"from": kind}) for width in widths
        ]
        for variant, kind in product(_VARIANTS, table.distinct("from"))
    }
    draw_bars(axes, [str(width) for width in widths], series)
    axes.set(xlabel="bits", ylabel="CPU time (s)", yscale="log")
    add_legend(figure, columns=2)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The signed conversion's time over the unsigned one's."""
    signed, unsigned = (
        latency(only(results.select(backend=backend, signed=sign, **claim.where)), "bridged")
        for sign in (True, False)
    )
    return signed / unsigned
