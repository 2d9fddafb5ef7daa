"""Writes an exhibit's files, and the claims. An exhibit that raises gets files that say so."""

import traceback
from collections import defaultdict
from typing import Any

from fhe_assay.analysis.claims import judge_claims
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.faults import described
from fhe_assay.analysis.frames import claims_of, csv_text
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits import drawn
from fhe_assay.exhibits.caveats import with_caveats
from fhe_assay.exhibits.declared import Declared
from fhe_assay.exhibits.grid import Grid, lay_out
from fhe_assay.exhibits.latex_table import as_latex
from fhe_assay.exhibits.scorecard_entries import worded_claim, worded_improvement
from fhe_assay.exhibits.table import Table
from fhe_assay.exhibits.text_formats import as_caption, as_csv, as_markdown
from fhe_assay.records import store
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.system.files import write_atomically


def write_table(run: Run, study: str, name: str) -> None:
    fault = ""
    try:
        table = _tabulate(run, study, name)
        grid, texts = _text_files(table, f"{study}/{name}")
    except Exception as error:  # An exhibit is anyone's code.
        fault = _fault(run, study, name, "tabulated", error)
        table = Table(name, fault, [])
        grid, texts = _text_files(table, f"{study}/{name}")
    for suffix, text in texts.items():
        write_atomically(run.paths.exhibit(study, name, suffix), text)
    write_atomically(run.paths.handover("tables", study, name, "rst"), as_caption(grid))
    own = (each for each in run.study(study).improvements if each.exhibit == name)
    improvements = [worded_improvement(each, table) for each in own]
    content = drawn.DrawnTable(grid=grid, improvements=improvements, fault=fault)
    store.write(run.paths.handover("tables", study, name), content)


def write_figure(run: Run, study: str, name: str) -> None:
    from fhe_assay.exhibits.figure import render, render_notice  # Tables need no matplotlib.

    fault = ""
    notice = store.read(drawn.DrawnTable, run.paths.handover("tables", study, name)).fault
    try:
        if not notice:
            table = _tabulate(run, study, name)
            notice = _nothing_to_plot(table)
        if not notice:
            files = render(_code(run, study, name).plot, table)
    except Exception as error:
        notice = fault = _fault(run, study, name, "plotted", error)
    for suffix, content in (render_notice(notice) if notice else files).items():
        write_atomically(run.paths.exhibit(study, name, suffix), content)
    store.write(run.paths.handover("figures", study, name), drawn.DrawnFigure(fault=fault))


def write_claims(run: Run) -> None:
    judgements, faults = list(judge_claims(run)), defaultdict[str, list[str]](list)
    for each in judgements:
        fault = f"{each.study}/{each.group.exhibit} could not judge its claims: {each.fault}"
        if each.fault and fault not in faults[each.study]:
            faults[each.study].append(fault)
    write_atomically(run.paths.claims, csv_text(claims_of(judgements)))
    claims = list(map(worded_claim, judgements))
    store.write(drawn.claims_path(run.paths), drawn.DrawnClaims(claims=claims, faults=faults))


def _code(run: Run, study: str, name: str) -> Any:
    """Whatever has the exhibit's `tabulate` and `plot`."""
    exhibit = run.study(study).exhibits[name]
    return Declared(name, exhibit) if isinstance(exhibit, Exhibit) else exhibit.load()


def _tabulate(run: Run, study: str, name: str) -> Table:
    results = run.results(study, name)
    return with_caveats(_code(run, study, name).tabulate(results), results)


def _text_files(table: Table, label: str) -> tuple[Grid, dict[str, bytes]]:
    grid = lay_out(table)
    texts = {"csv": as_csv(table), "md": as_markdown(grid), "tex": as_latex(grid, label)}
    return grid, {suffix: text.encode() for suffix, text in texts.items()}


def _nothing_to_plot(table: Table) -> str:
    cells = [cell for row in table.rows for cell in row.values() if isinstance(cell, Estimate)]
    if not all(cell.missing for cell in cells):
        return ""
    reason = next((note for cell in cells for note in cell.notes), "no case is in this run")
    return f"Nothing to plot: {reason}"


def _fault(run: Run, study: str, name: str, verb: str, error: Exception) -> str:
    traceback.print_exception(error)
    own = run.study(study)
    if module := own.exhibit_modules.get(name):
        return f"{study}/{name} could not be {verb}: {described(error, module.path)}"
    return f"{study}/{name} could not be {verb}: {own.line(f'exhibit {name}')}: {error}"
