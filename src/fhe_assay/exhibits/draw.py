"""Writes an exhibit's files, and the claims. An exhibit that raises gets files that say so."""

import traceback
from collections import defaultdict
from dataclasses import replace
from typing import Any

from fhe_assay.analysis.claims import judge_claims
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.faults import described
from fhe_assay.analysis.frames import claims_of, csv_text
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits import drawn
from fhe_assay.exhibits.caveats import broken_variants, with_caveats
from fhe_assay.exhibits.declared import Declared
from fhe_assay.exhibits.findings import answer
from fhe_assay.exhibits.grid import Grid, lay_out
from fhe_assay.exhibits.latex_table import as_latex
from fhe_assay.exhibits.safety import safety
from fhe_assay.exhibits.scorecard_entries import worded_claim, worded_improvement
from fhe_assay.exhibits.table import Table
from fhe_assay.exhibits.text_formats import as_caption, as_csv, as_markdown
from fhe_assay.records import store
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.findings import Findings
from fhe_assay.system.files import write_atomically
from fhe_assay.workload import catalog
from fhe_assay.workload.variants import declared_variants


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
    broken = broken_variants(run.results(study, name))
    content = drawn.DrawnTable(grid=grid, broken=broken, improvements=improvements, fault=fault)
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
            table = replace(table, variants=_variants(run, study))
            rendered = render(_code(run, study, name).plot, table)
    except Exception as error:
        notice = fault = _fault(run, study, name, "plotted", error)
    files, inches, flaws = render_notice(notice) if notice else rendered
    for suffix, content in files.items():
        write_atomically(run.paths.exhibit(study, name, suffix), content)
    figure = drawn.DrawnFigure(fault=fault, inches=inches, flaws=flaws)
    store.write(run.paths.handover("figures", study, name), figure)


def write_claims(run: Run) -> None:
    judgements, faults = list(judge_claims(run)), defaultdict[str, list[str]](list)
    for each in judgements:
        fault = f"{each.study}/{each.group.exhibit} could not judge its claims: {each.fault}"
        if each.fault and fault not in faults[each.study]:
            faults[each.study].append(fault)
    write_atomically(run.paths.claims, csv_text(claims_of(judgements)))
    claims, answers = [], {}
    for name, entry in run.manifest.studies.items():
        study = run.study(name)
        findings = study.declarations.findings or Findings()
        read = (row for exhibit in entry.exhibits for row in run.results(name, exhibit))
        rows = list({(row.case_id, row.variant): row for row in read}.values())
        safe = safety(study, rows, findings.variants)
        own = [worded_claim(each, safe.broken) for each in judgements if each.study == name]
        claims += own
        answers[name] = answer(findings, own, rows, safe)
    content = drawn.DrawnClaims(claims=claims, faults=faults, answers=answers)
    store.write(drawn.claims_path(run.paths), content)


def preload(study: str, name: str, *, figure: bool) -> None:
    """Import once what each job on a shipped study would; a user's code runs only in its job."""
    shipped = catalog.studies().get(study)
    if shipped and shipped.built_in:
        if not isinstance(exhibit := shipped.exhibits.get(name), Exhibit | None):
            exhibit.load()
        if figure:
            declared_variants(shipped)


def _variants(run: Run, study: str) -> list[str]:
    """The workloads' order leads, so that figures agree even if they were drawn apart."""
    cases = (case for case in run.manifest.cases.values() if case.study == study)
    planned = (variant for case in cases for variant in case.variants)
    return list(dict.fromkeys([*declared_variants(run.study(study)), *planned]))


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
