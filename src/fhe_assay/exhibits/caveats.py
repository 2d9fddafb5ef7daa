"""Adds to every exhibit's table what its numbers do not share: machine, threads and build."""

from collections.abc import Iterable
from dataclasses import replace

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.marks import MEANINGS, Condition, differing, marks_of
from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.table import Label, Table


def with_caveats(table: Table, results: Results) -> Table:
    """The records are read too, since an exhibit may have built its cells from bare values."""
    cells = [cell for row in table.rows for cell in row.values() if isinstance(cell, Estimate)]
    machines = _differing("machines", results)
    contrasts = {heading: machines + _thread_counts(table, heading) for heading in table.columns}
    rows = [{h: _contrasted(cell, contrasts[h]) for h, cell in row.items()} for row in table.rows]
    caveats = _on_builds(cells, results)
    if machines:
        listed = "; ".join(each.described for each in machines)
        caveats.append(f"Its cases were timed on different machines: {listed}.")
    return replace(table, rows=rows, caveats=caveats)


def _differing(kind: str, timed: Iterable[Row | Estimate]) -> list[Condition]:
    return differing({each for one in timed for each in one.conditions if each.kind == kind})


def _thread_counts(table: Table, heading: str) -> list[Condition]:
    """Those that meet in one column, with no label to tell them apart."""
    cells = (cell for cell in table.column(heading) if isinstance(cell, Estimate))
    return [] if "threads" in table.columns else _differing("thread counts", cells)


def _contrasted(cell: Label | Estimate, contrasts: list[Condition]) -> Label | Estimate:
    if not isinstance(cell, Estimate):
        return cell
    own = [each for each in contrasts if each in cell.conditions]
    for condition in own:
        cell = cell.noted(f"timed on {condition.described}")
    return replace(cell, contrasts=frozenset(own))


def _on_builds(cells: list[Estimate], results: Results) -> list[str]:
    shown = {mark for cell in cells for mark in cell.marks}
    backends: dict[str, set[str]] = {}
    for row in results:
        for name, build in row.builds.items():
            for mark in marks_of([build], timed="third-party build" in shown):
                backends.setdefault(mark, set()).add(name)
    return [
        f"{mark.capitalize()}: {', '.join(sorted(backends[mark]))}. {meaning}"
        for mark, meaning in MEANINGS.items()
        if mark in backends
    ]
