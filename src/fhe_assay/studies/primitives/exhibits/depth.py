"""Time against the depth, at one ring degree."""

from fhe_assay.exhibits.api import Figure, Results, Table
from fhe_assay.studies.primitives.exhibits import _sweep


def tabulate(results: Results) -> Table:
    return _sweep.tabulate(results, "depth")


def plot(table: Table, figure: Figure) -> None:
    _sweep.plot(table, figure, "depth")
