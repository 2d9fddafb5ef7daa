"""Which files an exhibit and a run's report have, known without running either."""

from fhe_assay.catalog import Module
from fhe_assay.planning.imports import defines

TABLE_FORMATS = ("csv", "md", "tex")
FIGURE_FORMATS = ("svg", "pdf")
REPORT_FILES = (
    "cases.html",
    "libraries.html",
    "macros.tex",
    "setup.tex",
    "exhibits.tex",
    "CITATION.cff",
    "scorecard.md",
    "index.html",
)


def has_figure(exhibit: Module) -> bool:
    try:
        return defines(exhibit, "plot")
    except SyntaxError:  # Drawing it will say so.
        return False
