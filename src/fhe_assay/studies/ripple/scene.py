"""What an application says of itself: its parameters, its inputs, and how results are scored."""

from abc import ABC, abstractmethod

from fhe_assay.api import Model
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.sums import Sum


class ApplicationParams(Model):
    word_bits: int

    @property
    @abstractmethod
    def problem(self) -> Problem:
        """The function that is applied to the sum."""

    @property
    @abstractmethod
    def index_bits(self) -> int: ...

    @property
    @abstractmethod
    def measured_terms(self) -> int:
        """How many terms of the sum run under encryption; the time of any others is modelled."""

    @abstractmethod
    def term_bootstraps(self, on_gates: bool) -> float:
        """Roughly, for the forecast."""


class Scene(ABC):
    scored: Sum
    """The inputs on which results are scored."""
    score_note = ""
    """Says so if the scores are only sampled."""
    reach: float | None = None
    """Of a sigmoid: how far from zero any input can take the sum."""

    @abstractmethod
    def draw(self, round_number: int, count: int = 1) -> Sum:
        """The inputs of a round."""

    @abstractmethod
    def score(self, results: Reals) -> dict[str, float]:
        """How good the results for `scored` are."""
