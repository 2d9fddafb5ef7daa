"""What drawing a study hands on to `claims.csv` and the report."""

from pathlib import Path
from typing import Literal

from fhe_assay import store
from fhe_assay.exhibits.grid import Cell, Grid
from fhe_assay.layout import RunPaths
from fhe_assay.schema.base import Model
from fhe_assay.schema.manifest import Manifest


class DrawnExhibit(Model):
    grid: Grid
    has_figure: bool


class DrawnClaim(Model):
    id: str
    study: str
    exhibit: str
    backend: str
    statement: str
    headline: bool
    published: str
    ours: Cell
    ratio: float | None
    """Ours over the published number, where both are numbers."""
    verdict: str
    cause: str
    remarks: list[str]
    """The notes on our value; where there is none, why."""
    rule: str
    line: dict[str, str]
    """Its cells in `claims.csv`."""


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


class DrawnStudy(Model):
    format: Literal[1] = 1
    exhibits: dict[str, DrawnExhibit]
    claims: list[DrawnClaim]
    improvements: list[DrawnImprovement]
    faults: list[str]


def folder(paths: RunPaths) -> Path:
    return paths.results / ".drawn"


def study_path(paths: RunPaths, study: str) -> Path:
    return folder(paths) / f"{study}.json"


def caption_path(paths: RunPaths, study: str, exhibit: str) -> Path:
    return folder(paths) / "captions" / study / f"{exhibit}.rst"


def faultless_path(paths: RunPaths) -> Path:
    """Exists once every exhibit was drawn, so that a fault is told again until it is mended."""
    return folder(paths) / "faultless"


def read_studies(paths: RunPaths, manifest: Manifest) -> dict[str, DrawnStudy]:
    return {name: store.read(DrawnStudy, study_path(paths, name)) for name in manifest.studies}
