"""Writes the files of a study's exhibits, in one process, which reads each record once."""

import traceback
from dataclasses import dataclass, field

from fhe_assay import store
from fhe_assay.analysis.claims import judge_study
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.faults import described
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits import drawn
from fhe_assay.exhibits.caveats import with_caveats
from fhe_assay.exhibits.formats import has_figure
from fhe_assay.exhibits.grid import Grid, lay_out
from fhe_assay.exhibits.latex_table import as_latex
from fhe_assay.exhibits.scorecard_entries import worded_claim, worded_improvement
from fhe_assay.exhibits.table import Table
from fhe_assay.exhibits.text_formats import as_caption, as_csv, as_markdown
from fhe_assay.files import write_atomically


def draw_study(run: Run, name: str) -> None:
    """An exhibit that raises gets files that say so, and costs the others nothing."""
    study = run.study(name)
    desk = _Desk(run, name)
    in_run = [each for each in run.manifest.studies[name].exhibits if each in study.exhibits]
    exhibits = {exhibit: desk.draw(exhibit) for exhibit in in_run}
    judged = list(judge_study(run, name))
    for each in judged:
        if each.fault:
            desk.faults.append(
                f"{name}/{each.group.exhibit} could not judge its claims: {each.fault}"
            )
    improvements = (each for config in study.configs.values() for each in config.improvements)
    content = drawn.DrawnStudy(
        exhibits=exhibits,
        claims=list(map(worded_claim, judged)),
        improvements=[worded_improvement(i, desk.tables.get(i.exhibit)) for i in improvements],
        faults=list(dict.fromkeys(desk.faults)),
    )
    store.write(drawn.study_path(run.paths, name), content)


@dataclass
class _Desk:
    run: Run
    study: str
    tables: dict[str, Table] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def draw(self, name: str) -> drawn.DrawnExhibit:
        module = self.run.study(self.study).exhibits[name]
        try:
            results = self.run.results(self.study, name)
            table = with_caveats(module.load().tabulate(results), results)
            grid, files = self._text_files(name, table)
            self.tables[name] = table
        except Exception as error:  # An exhibit is anyone's code.
            table = Table(name, self._fault(name, "tabulated", error), [])
            grid, files = self._text_files(name, table)
        if with_figure := has_figure(module):
            files |= self._figure_files(name, table)
        for suffix, content in files.items():
            write_atomically(self.run.paths.exhibit(self.study, name, suffix), content)
        write_atomically(drawn.caption_path(self.run.paths, self.study, name), as_caption(grid))
        return drawn.DrawnExhibit(grid=grid, has_figure=with_figure)

    def _text_files(self, name: str, table: Table) -> tuple[Grid, dict[str, bytes]]:
        grid = lay_out(table)
        latex = as_latex(grid, f"{self.study}/{name}")
        texts = {"csv": as_csv(table), "md": as_markdown(grid), "tex": latex}
        return grid, {suffix: text.encode() for suffix, text in texts.items()}

    def _figure_files(self, name: str, table: Table) -> dict[str, bytes]:
        from fhe_assay.exhibits.figure import render, render_notice  # Tables need no matplotlib.

        if name not in self.tables:
            return render_notice(table.caption)
        cells = [cell for row in table.rows for cell in row.values() if isinstance(cell, Estimate)]
        if all(cell.missing for cell in cells):
            reason = next((note for cell in cells for note in cell.notes), "no case is in this run")
            return render_notice(f"Nothing to plot: {reason}")
        try:
            return render(self.run.study(self.study).exhibits[name].load().plot, table)
        except Exception as error:
            return render_notice(self._fault(name, "plotted", error))

    def _fault(self, name: str, verb: str, error: Exception) -> str:
        traceback.print_exception(error)
        source = self.run.study(self.study).exhibits[name].path
        self.faults.append(f"{self.study}/{name} could not be {verb}: {described(error, source)}")
        return self.faults[-1]
