"""A run's manifest: its cases, and which exhibit reads which."""

from typing import Literal

from fhe_assay.schema.base import Model, Name, Scale
from fhe_assay.schema.record import Case


class StudyEntry(Model):
    title: str = ""
    paper: str = ""
    own: bool = False
    """A user's study, which gets the general exhibits."""
    exhibits: dict[Name, list[Name]]
    """The ids of the cases that each exhibit reads."""


class Manifest(Model):
    format: Literal[1] = 1
    run: Name
    scale: Scale
    studies: dict[Name, StudyEntry] = {}
    cases: dict[Name, Case] = {}
