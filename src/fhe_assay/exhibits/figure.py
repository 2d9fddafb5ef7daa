"""Renders an exhibit's plot as SVG and PDF, to the same bytes on any CPU."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.backends import backend_pdf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fhe_assay.exhibits import fitting, fonts, legibility, svg
from fhe_assay.exhibits.key import COLOURS, Key, key_of
from fhe_assay.exhibits.table import Table

Plot = Callable[[Table, Figure], None]

_STYLE: dict[Any, Any] = {
    "font.family": fonts.FAMILY,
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
    "figure.constrained_layout.hspace": 0.05,
    "grid.color": "#E4E4E4",
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "hatch.linewidth": 0.6,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "fhe-assay",
}
_UNDATED = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
}


class Rendered(NamedTuple):
    files: dict[str, bytes]
    """By suffix."""
    inches: tuple[float, float]
    flaws: list[str]


@contextmanager
def plotted(plot: Plot, table: Table) -> Iterator[Figure]:
    """The finished figure, in our style whatever the user's matplotlibrc says."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        # Only drawing it tells which fonts it needs, and which colours its variants take.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure = _drawn(plot, table, Key(table.variants))
        key = key_of(figure)
        families = fonts.fallbacks("".join(text.get_text() for text in legibility.labels(figure)))
        if families or key.clashes:
            mpl.rcParams["font.family"] = [fonts.FAMILY, *families]
            # Matplotlib would embed the outlines of Noto Sans CJK as TrueType, which they are not.
            mpl.rcParams["pdf.fonttype"] = 3 if families else _STYLE["pdf.fonttype"]
            # A viewer may lack these fonts.
            mpl.rcParams["svg.fonttype"] = "path" if families else _STYLE["svg.fonttype"]
            figure = _drawn(plot, table, Key(table.variants, key.drawn))
        yield figure


def _drawn(plot: Plot, table: Table, key: Key) -> Figure:
    figure = Figure(figsize=fitting.PAGE_SIZE, layout="constrained")
    FigureCanvasAgg(figure)  # It keeps one renderer for measuring text.
    key_of(figure, key)
    plot(table, figure)
    fitting.finish(figure, table.caveats)
    return figure


def render(plot: Plot, table: Table) -> Rendered:
    rendered = {}
    with plotted(plot, table) as figure, _rounded_pdf_numbers():
        flaws = legibility.flaws(figure)
        for suffix, metadata in _UNDATED.items():
            stream = io.BytesIO()
            figure.savefig(stream, format=suffix, metadata=metadata)
            rendered[suffix] = stream.getvalue()
    rendered["svg"] = svg.shortened(rendered["svg"])
    return Rendered(rendered, (figure.get_figwidth(), figure.get_figheight()), flaws)


def render_notice(words: str) -> Rendered:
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
