"""A study file: experiments, and for a paper its claims."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, PositiveFloat, PositiveInt, model_validator

from fhe_assay.schema.base import SCALES, Model, Name, Scale
from fhe_assay.schema.data import DataSpec

Values = dict[str, JsonValue]
Threads = PositiveInt | Literal["all"]


class Settings(Model):
    """The part of an experiment that a scale may override."""

    backends: list[str] = []
    """A backend's name, or `client+server`."""
    variants: list[str] = []
    """Empty means all that the backends offer."""
    params: Values = {}
    sweep: dict[str, Annotated[list[JsonValue], Field(min_length=1)]] = {}
    """Every combination of these values is a case."""
    points: list[Values] = []
    """Parameter sets that do not form a grid; each is crossed with `sweep`."""
    data: DataSpec | None = None
    threads: Threads | list[Threads] | None = None
    rounds: PositiveInt | None = None
    timeout: PositiveFloat | None = None
    """Seconds that a backend may take over one request."""


class Experiment(Settings):
    workload: str
    exhibits: list[Name] = []
    """The exhibits that read these cases."""
    only: list[Scale] = list(SCALES)
    scales: dict[Scale, Settings] = {}

    def at(self, scale: Scale) -> Self:
        """Apply the overrides of `scale` and of the scales below it; `params` merge."""
        merged = self
        for step in SCALES[: SCALES.index(scale) + 1]:
            if override := self.scales.get(step):
                changes: dict[str, Any] = {
                    k: getattr(override, k) for k in override.model_fields_set
                }
                changes["params"] = merged.params | override.params
                merged = merged.model_copy(update=changes)
        return merged


class Rule(Model):
    """Which of our values count as reproducing a claim, and why."""

    reason: str
    within: float | None = Field(None, ge=0)
    """A share of the published value; 0 asks for equality."""
    at_least: float | None = None
    at_most: float | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.within is None) == (self.at_least is None and self.at_most is None):
            raise ValueError("give either `within`, or `at_least` and/or `at_most`")
        return self


class Claim(Model):
    id: Name
    statement: str
    published: float | str
    where: Values = {}
    """Tells the exhibit's `measure` which of its numbers is meant."""
    cause: str = ""
    """Why ours differs, where known; shown only with that verdict."""
    headline: bool = False
    """A number or statement of the abstract or conclusion: it leads the paper's scorecard."""


class ClaimGroup(Model):
    exhibit: Name
    rule: Rule
    items: list[Claim]

    @model_validator(mode="after")
    def _comparable(self) -> Self:
        for claim in self.items:
            self.accepted(claim)
        return self

    def accepted(self, claim: Claim) -> tuple[float, float]:
        rule = self.rule
        if rule.within is None:
            low = -math.inf if rule.at_least is None else rule.at_least
            return low, math.inf if rule.at_most is None else rule.at_most
        if isinstance(claim.published, str):
            raise ValueError(f"claim {claim.id}: `within` needs a published number")
        margin = abs(claim.published) * rule.within
        return claim.published - margin, claim.published + margin


class Improvement(Model):
    """Something that we added to a paper, with the cells of an exhibit that show its effect."""

    id: Name
    statement: str
    exhibit: Name
    column: str
    row: dict[str, str | int | float] = {}
    """The labels that pick the rows; several rows are shown as a range for each backend."""


class StudyFile(Model):
    format: Literal[1] = 1
    study: Name
    title: str = ""
    paper: str = ""
    """The citation."""
    experiments: list[Experiment] = []
    claims: list[ClaimGroup] = []
    improvements: list[Improvement] = []
    gaps: dict[Name, str] = {}
    """By backend: why it lacks this study's workloads, or some of them."""
