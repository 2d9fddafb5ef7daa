"""Words a study's judged claims and its improvements for the scorecard."""

import math
from collections import defaultdict
from collections.abc import Collection

from fhe_assay.analysis.claims import Judgement
from fhe_assay.analysis.estimate import Estimate, published, rounded
from fhe_assay.analysis.frames import cell_text
from fhe_assay.exhibits.drawn import DrawnClaim, DrawnImprovement, Effect
from fhe_assay.exhibits.grid import worded_estimate
from fhe_assay.exhibits.table import Table
from fhe_assay.schema.study import Improvement


def worded_claim(judged: Judgement, broken: Collection[str] = ()) -> DrawnClaim:
    """`broken` names the study's broken variants."""
    claim, ours = judged.claim, judged.ours
    picks = (claim.where, claim.of, claim.over, *(claim.order or ()))
    named = [value for pick in picks if pick for value in pick.values() if isinstance(value, str)]
    theirs, ratio = str(judged.published), math.nan
    if isinstance(claim.published, float):
        theirs = worded_estimate(published(claim.published, ours.unit)).text
        ratio = ours.value / claim.published if claim.published else math.nan
    return DrawnClaim(
        id=claim.id,
        study=judged.study,
        exhibit=judged.group.exhibit,
        backend=judged.backend,
        statement=claim.statement,
        kind=claim.kind,
        decides=judged.decides,
        published=theirs,
        hypothesis=judged.hypothesis,
        source=claim.source,
        ours=worded_estimate(ours),
        ratio=rounded(ratio) if math.isfinite(ratio) else None,
        verdict=judged.verdict,
        cause=claim.cause if judged.verdict == "differs" else "",
        remarks=list(ours.notes),
        one_sample="one sample" in ours.flags,
        too_deep="too deep" in ours.flags,
        rule=judged.rule,
        limits=judged.limits,
        line={column: cell_text(cell) for column, cell in judged.cells.items()},
        broken=ours.security == "broken" or any(name in broken for name in named),
    )


def worded_improvement(improvement: Improvement, table: Table | None) -> DrawnImprovement:
    """`table` is None where the exhibit is not part of the run."""
    by_backend: dict[str, list[Estimate]] = defaultdict(list)
    for row in table.rows if table else ():
        cell = row.get(improvement.column)
        picked = all(row.get(key) == label for key, label in improvement.row.items())
        if picked and isinstance(cell, Estimate) and "unencrypted" not in cell.marks:
            by_backend[str(row.get("backend", ""))].append(cell)
    return DrawnImprovement(
        id=improvement.id,
        statement=improvement.statement,
        exhibit=improvement.exhibit,
        effects=[_effect(backend, cells) for backend, cells in by_backend.items()],
    )


def _effect(backend: str, cells: list[Estimate]) -> Effect:
    found = sorted((c for c in cells if not c.missing), key=lambda cell: rounded(cell.value))
    ends = found[:1] + found[1:][-1:]
    worded = {cell.with_marks: cell for cell in map(worded_estimate, ends)}
    remarks = dict.fromkeys(note for cell in ends or cells for note in cell.notes)
    return Effect(backend=backend, ends=list(worded.values()), remarks=list(remarks))
