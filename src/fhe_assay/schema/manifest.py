"""A run's manifest: its cases, and which exhibit reads which."""

from typing import Literal

from pydantic import Field

from fhe_assay.schema.base import Model, Name, Scale
from fhe_assay.schema.record import Case
from fhe_assay.schema.study import Declarations


class StudyEntry(Model):
    title: str = ""
    paper: str = ""
    own: bool = False
    """A user's study, which gets the general exhibits."""
    exhibits: dict[Name, list[Name]]
    """The ids of the cases that each exhibit reads."""
    declared: Declarations | None = Field(None, exclude_if=lambda declared: declared is None)
    """Those of a user's study, so that the run is drawn without its file."""


class Manifest(Model):
    format: Literal[1] = 1
    run: Name
    scale: Scale
    studies: dict[Name, StudyEntry] = {}
    cases: dict[Name, Case] = {}
