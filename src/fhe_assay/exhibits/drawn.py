"""What the tables, figures and claims hand on to the report."""

from collections.abc import Mapping
from pathlib import Path

from fhe_assay.analysis.run import Run
from fhe_assay.exhibits.answer import Answer
from fhe_assay.exhibits.formats import has_figure
from fhe_assay.exhibits.grid import Cell, Grid
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import Model
from fhe_assay.schema.study import Kind


class DrawnFigure(Model):
    fault: str
    inches: tuple[float, float]
    flaws: list[str]
    """Its labels that overlap or are cut off."""


class DrawnExhibit(Model):
    grid: Grid
    broken: list[str]
    figure: DrawnFigure | None


class DrawnClaim(Model):
    id: str
    study: str
    exhibit: str
    backend: str
    statement: str
    kind: Kind
    decides: bool
    published: str
    hypothesis: str = ""
    """What it expects, where nothing is published."""
    source: str = ""
    ours: Cell
    ratio: float | None
    """Ours over the published number, where both are numbers."""
    verdict: str
    cause: str
    remarks: list[str]
    """The notes on our value; where there is none, why."""
    one_sample: bool = False
    too_deep: bool = False
    rule: str
    limits: str = ""
    """The rule without its reason."""
    line: dict[str, str]
    """Its cells in `claims.csv`."""
    broken: bool = False
    """It is about a broken scheme, even if this run has no number for it."""

    @property
    def marks(self) -> list[str]:
        return list(dict.fromkeys([*self.ours.marks, *["broken"] * self.broken]))


class Effect(Model):
    """The least and the most that an improvement's cells show on one backend."""

    backend: str
    ends: list[Cell]
    remarks: list[str]


class DrawnImprovement(Model):
    id: str
    statement: str
    exhibit: str
    effects: list[Effect]


class DrawnTable(Model):
    grid: Grid
    broken: list[str]
    improvements: list[DrawnImprovement]
    fault: str


class DrawnClaims(Model):
    claims: list[DrawnClaim]
    faults: dict[str, list[str]]
    """By study."""
    answers: dict[str, Answer]


class DrawnStudy(Model):
    answer: Answer
    exhibits: dict[str, DrawnExhibit]
    claims: list[DrawnClaim]
    improvements: list[DrawnImprovement]
    gains: list[str] | None
    """The ids of the improvements that may stand for the study; None if it claims no gain."""
    faults: list[str]


def claims_path(paths: RunPaths) -> Path:
    return paths.drawn / "claims.json"


def read_studies(run: Run) -> dict[str, DrawnStudy]:
    judged = store.read(DrawnClaims, claims_path(run.paths))
    return {name: _read_study(run, name, judged) for name in run.manifest.studies}


def flaws(studies: Mapping[str, DrawnStudy]) -> list[str]:
    return [
        f"{study}/{name}: in its figure, {flaw}"
        for study, content in studies.items()
        for name, exhibit in content.exhibits.items()
        for flaw in (exhibit.figure.flaws if exhibit.figure else ())
    ]


def urgent_first(studies: Mapping[str, DrawnStudy]) -> dict[str, Answer]:
    """What is unsafe leads, and studies with no claim come last."""
    order = sorted(studies.items(), key=lambda s: (not s[1].answer.safety.broken, not s[1].claims))
    return {name: study.answer for name, study in order}


def faults(run: Run) -> list[str]:
    logs = run.paths.results / "logs"
    found = (fault for study in read_studies(run).values() for fault in study.faults)
    return [f"error: {fault} (logs: {logs})" for fault in found]


def _read_study(run: Run, name: str, judged: DrawnClaims) -> DrawnStudy:
    study = run.study(name)
    exhibits, faults = {}, []
    shown: dict[str, DrawnImprovement] = {}
    for exhibit in filter(study.exhibits.__contains__, run.manifest.studies[name].exhibits):
        table = store.read(DrawnTable, run.paths.handover("tables", name, exhibit))
        figure = None
        if has_figure(study.exhibits[exhibit]):
            figure = store.read(DrawnFigure, run.paths.handover("figures", name, exhibit))
        exhibits[exhibit] = DrawnExhibit(grid=table.grid, broken=table.broken, figure=figure)
        shown |= {each.id: each for each in table.improvements}
        faults += [table.fault, figure.fault if figure else ""]
    gains: list[str] | None = [each.id for each in study.improvements]
    if (findings := study.declarations.findings) and gains:
        gains = [findings.gain] if findings.gain else None
    return DrawnStudy(
        answer=judged.answers[name],
        gains=gains,
        exhibits=exhibits,
        claims=[claim for claim in judged.claims if claim.study == name],
        improvements=[
            shown.get(each.id)
            or DrawnImprovement(
                id=each.id, statement=each.statement, exhibit=each.exhibit, effects=[]
            )
            for each in study.improvements
        ],
        faults=[*filter(None, faults), *judged.faults.get(name, ())],
    )
