"""Fig. 3: time to convert a SecureMod to a bit-level integer."""

from fhe_assay.exhibits.api import Estimate, Figure, Label, Results, Table, add_legend
from fhe_assay.studies.bridging.exhibits._common import whole_time
from fhe_assay.studies.bridging.exhibits._conversions import counted, in_order, type_name
from fhe_assay.studies.bridging.exhibits._plots import cell, draw_times, first_backend, panels


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": first.backend,
            "to": type_name(first),
            "t": first.params["plain_modulus"],
            "bits": first.params["width"],
            "n": first.params["ring_degree"],
            "multiplications": counted(case, "multiplications"),
            "time": whole_time(case, "bridged"),
        }
        for first, case in in_order(results)
    ]
    return Table(
        "Fig. 3: conversion from SecureMod",
        "CPU time of the search over all residues modulo t.",
        rows,
        ["Our signed conversion searches once, so it costs no more than the unsigned one."],
    )


def plot(table: Table, figure: Figure) -> None:
    backend, kinds, moduli = first_backend(table), table.distinct("to"), table.distinct("t")
    for kind, axes in zip(kinds, panels(figure, [f"to {kind}" for kind in kinds]), strict=True):
        series = {
            f"{width} bits": [
                cell(table, "time", backend=backend, to=kind, t=t, bits=width) for t in moduli
            ]
            for width in table.distinct("bits")
        }
        draw_times(axes, [str(t) for t in moduli], series)
        axes.set(xlabel="plaintext modulus", ylabel="CPU time (s)")
    add_legend(figure, columns=5)
