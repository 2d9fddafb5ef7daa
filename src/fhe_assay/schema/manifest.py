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
    predicting: list[Name] | None = None
    """Its workloads that check a cost model; None in a manifest of 0.1.0, where any may."""


class Manifest(Model):
    format: Literal[1] = 1
    run: Name
    scale: Scale
    studies: dict[Name, StudyEntry] = {}
    cases: dict[Name, Case] = {}

    def model_checks(self, case: Case) -> list[str]:
        """The cases that may show the error of this one's modelled times."""
        entry = self.studies.get(case.study)
        workloads = entry.predicting if entry else []
        if workloads is not None and case.workload not in workloads:
            return []
        return [
            case_id
            for case_id, other in self.cases.items()
            if (other.study, other.backends) == (case.study, case.backends)
            if workloads is None or other.workload in workloads
        ]
