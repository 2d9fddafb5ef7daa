"""Which files an exhibit has, known without running it."""

from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.workload.catalog import Module
from fhe_assay.workload.imports import defines

TABLE_FORMATS = ("csv", "md", "tex")
FIGURE_FORMATS = ("svg", "pdf")


def has_figure(exhibit: Module | Exhibit) -> bool:
    if isinstance(exhibit, Exhibit):
        return exhibit.plot is not None
    try:
        return defines(exhibit, "plot")
    except SyntaxError:  # Drawing it will say so.
        return False
