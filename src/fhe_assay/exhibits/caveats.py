"""Adds to every exhibit's table what its code may leave out: broken schemes, machines, builds."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.marks import MEANINGS, Condition, differing, marks_of
from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.table import Label, Table
from fhe_assay.exhibits.wording import listed


def with_caveats(table: Table, results: Results) -> Table:
    """The records are read too, since an exhibit may have built its cells from bare values."""
    cells = [cell for row in table.rows for cell in row.values() if isinstance(cell, Estimate)]
    machines = _differing("machines", results)
    contrasts = {heading: machines + _thread_counts(table, heading) for heading in table.columns}
    broken = broken_variants(results)
    rows = [
        {h: _contrasted(cell, contrasts[h]) for h, cell in _marked(row, broken).items()}
        for row in table.rows
    ]
    caveats = [on_broken(broken)] * bool(broken) + _on_builds(cells, results)
    if machines:
        where = "; ".join(each.described for each in machines)
        caveats.append(f"Its cases were timed on different machines: {where}.")
    return replace(table, rows=rows, caveats=caveats)


def broken_variants(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(row.variant for row in rows if row.security == "broken"))


def on_broken(variants: list[str]) -> str:
    whose = "Their" if len(variants) > 1 else "Its"
    return f"Broken: {listed(variants)}. {whose} ciphertexts can be read without a key."


def _marked(row: Mapping[str, Label | Estimate], broken: list[str]) -> dict[str, Label | Estimate]:
    """A broken variant's numbers that have no verdict of their own, such as the paper's."""
    named = any(isinstance(cell, str) and cell in broken for cell in row.values())
    return {
        heading: replace(cell, security="broken")
        if isinstance(cell, Estimate) and not cell.security and (named or heading in broken)
        else cell
        for heading, cell in row.items()
    }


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
