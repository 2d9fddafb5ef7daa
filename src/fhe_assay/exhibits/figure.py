"""Renders an exhibit's plot as SVG and PDF, to the same bytes on any CPU."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.backends import backend_pdf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fhe_assay.exhibits import fitting
from fhe_assay.exhibits.charts import COLOURS
from fhe_assay.exhibits.table import Table

Plot = Callable[[Table, Figure], None]

_STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # Ships with matplotlib, so it is the same everywhere.
    "font.size": 7.5,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "axes.titlesize": 8,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "grid.color": "#E4E4E4",
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "hatch.linewidth": 0.5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "fhe-assay",
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextmanager
def plotted(plot: Plot, table: Table) -> Iterator[Figure]:
    """The finished figure, in our style whatever the user's matplotlibrc says."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        figure = Figure(figsize=fitting.PAGE_SIZE, layout="constrained")
        FigureCanvasAgg(figure)  # It keeps one renderer for measuring text.
        plot(table, figure)
        fitting.finish(figure, table.caveats)
        yield figure


def render(plot: Plot, table: Table) -> dict[str, bytes]:
    rendered = {}
    with plotted(plot, table) as figure, _rounded_pdf_numbers():
        for suffix, metadata in _UNDATED.items():
            stream = io.BytesIO()
            figure.savefig(stream, format=suffix, metadata=metadata)
            rendered[suffix] = stream.getvalue()
    # Indentation is a tenth of an SVG's bytes.
    rendered["svg"] = b"".join(line.strip() + b"\n" for line in rendered["svg"].splitlines())
    return rendered


def render_notice(words: str) -> dict[str, bytes]:
    """A figure that says why there is none."""
    return render(lambda _, figure: fitting.write_notice(figure, words), Table("", "", []))


@contextmanager
def _rounded_pdf_numbers() -> Iterator[None]:
    """Matplotlib writes ten decimals, and the last ones vary with the CPU's logarithm."""
    writer: Any = backend_pdf
    exact = writer.pdfRepr

    def coarse(value: Any) -> Any:
        # In two steps, so that a tie such as 0.015625 falls the same way from either side.
        steady = round(round(float(value), 9), 5) + 0.0 if isinstance(value, float) else value
        return exact(steady)

    writer.pdfRepr = coarse
    try:
        yield
    finally:
        writer.pdfRepr = exact
