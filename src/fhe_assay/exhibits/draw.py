"""Writes the files of one exhibit."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from fhe_assay import store
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.run import load_run
from fhe_assay.exhibits.grid import lay_out
from fhe_assay.exhibits.table import Table
from fhe_assay.exhibits.text_formats import as_csv, as_markdown
from fhe_assay.files import write_atomically
from fhe_assay.layout import RunPaths

_STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # Ships with matplotlib, so it is the same everywhere.
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "hatch.linewidth": 0.5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "fhe-assay",
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw_exhibit(paths: RunPaths, study: str, name: str) -> None:
    run = load_run(paths)
    module = run.study(study).exhibits[name].load()
    table: Table = module.tabulate(run.results(study, name))
    grid = lay_out(table)
    write_atomically(paths.exhibit(study, name, "csv"), as_csv(table))
    write_atomically(paths.exhibit(study, name, "md"), as_markdown(grid))
    store.write(paths.exhibit(study, name, "json"), grid)
    if hasattr(module, "plot"):
        for suffix, content in _render(module.plot, table).items():
            write_atomically(paths.exhibit(study, name, suffix), content)


def _render(plot: Callable[[Table, Figure], None], table: Table) -> dict[str, bytes]:
    mpl.rcdefaults()
    mpl.rcParams.update(_STYLE)
    figure = Figure(figsize=(7, 3), layout="constrained")
    cells = (cell for row in table.rows for cell in row.values())
    if any(isinstance(cell, Estimate) and not cell.missing for cell in cells):
        plot(table, figure)
    else:
        figure.set_size_inches(3.4, 0.5)
        figure.text(0.5, 0.5, "Nothing was measured: the table says why.", ha="center")
    rendered = {}
    for suffix, metadata in _UNDATED.items():
        stream = io.BytesIO()
        figure.savefig(stream, format=suffix, metadata=metadata)
        rendered[suffix] = stream.getvalue()
    return rendered
