"""A study file: experiments, exhibits and claims."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Discriminator,
    Field,
    JsonValue,
    PositiveFloat,
    PositiveInt,
    Tag,
    ValidationError,
    model_validator,
)

from fhe_assay.schema.base import SCALES, Model, Name, Scale
from fhe_assay.schema.data import DataSpec
from fhe_assay.schema.exhibit import Exhibit, ExhibitName, Pick, Values
from fhe_assay.schema.findings import Findings

Threads = PositiveInt | Literal["all"]
Kind = Literal["headline", "table", "text", "hypothesis"]
Precision = Annotated[float, Field(gt=0, lt=1)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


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
    """Fixes the count; without it, a case is measured until `precision` or `budget`."""
    precision: Precision | None = None
    """How far an interval may reach on either side, as a share of the time."""
    budget: Seconds | None = None
    """Seconds after which a case starts no further process."""
    timeout: PositiveFloat | None = None
    """Seconds that a backend may take over one request."""


class Experiment(Settings):
    workload: str
    exhibits: list[Name] = []
    """The exhibits that read these cases; by default those that this file declares."""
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


class Limits(Model):
    within: float | None = Field(None, ge=0)
    """A share of the published value; 0 asks for equality."""
    at_least: float | None = None
    at_most: float | None = None
    above: float | None = None
    below: float | None = None


class Rule(Limits):
    """Which of our values count as reproducing a claim, and why."""

    reason: str = ""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.within is None) == (self.bounds == (-math.inf, math.inf)):
            raise ValueError(
                "give either `within`, or bounds: `at_least`, `at_most`, `above`, `below`"
            )
        if None not in (self.at_least, self.above) or None not in (self.at_most, self.below):
            raise ValueError("give at most one lower bound and one upper bound")
        low, high = self.bounds
        if low > high or (low == high and (self.above, self.below) != (None, None)):
            raise ValueError(f"no value lies between {low:g} and {high:g}")
        return self

    @property
    def bounds(self) -> tuple[float, float]:
        low = next(x for x in (self.at_least, self.above, -math.inf) if x is not None)
        return low, next(x for x in (self.at_most, self.below, math.inf) if x is not None)


class Quantity(Model):
    """Which number a claim is about. With no `metric`, its exhibit's `measure` knows."""

    metric: str | None = None
    of: Pick | None = None
    over: Pick | None = None
    """Makes it a ratio."""
    order: Annotated[list[Pick], Field(min_length=2)] | None = None
    """From least to most. The number is the smallest step between neighbours."""
    where: Values = {}
    take: Literal["smallest", "largest", "geometric-mean"] | None = None
    """How several cases make one number."""
    source: str = ""
    """The paper's table, figure or page."""
    decided_on: list[str] = []
    """Backends, the nearest to the paper's first. The first that has a result gives the verdict."""


class Claim(Quantity):
    id: Name
    statement: str
    published: float | str | None = None
    """Without one, the claim is a hypothesis."""
    cause: str = ""
    """Why ours differs, where known; shown only with that verdict."""
    not_run: str = ""
    """Why it cannot be judged here."""
    headline: bool = False
    """A number or statement of the abstract or conclusion: it leads the paper's scorecard."""
    in_text: bool = False
    """A remark of the running text, where a slip weighs least. Other claims are cells of tables."""

    @property
    def kind(self) -> Kind:
        if self.headline:
            return "headline"
        return "hypothesis" if self.published is None else "text" if self.in_text else "table"


class ClaimGroup(Quantity):
    """Claims that share an exhibit, a rule, and any part of their quantity."""

    exhibit: Name
    rule: Rule
    items: list[Claim]

    @model_validator(mode="after")
    def _comparable(self) -> Self:
        for claim in self.items:
            self.accepted(claim)
            if problem := _incoherence(self.whole(claim)):
                raise ValueError(f"claim {claim.id}: {problem}")
        return self

    def whole(self, claim: Claim) -> Claim:
        """With what it leaves to the group."""
        keys = {key: getattr(claim, key) or getattr(self, key) for key in Quantity.model_fields}
        return claim.model_copy(update=keys | {"where": self.where | claim.where})

    def accepted(self, claim: Claim) -> tuple[float, float]:
        if self.rule.within is None:
            return self.rule.bounds
        if not isinstance(claim.published, float):
            raise ValueError(f"claim {claim.id}: `within` needs a published number")
        margin = abs(claim.published) * self.rule.within
        return claim.published - margin, claim.published + margin


def _incoherence(quantity: Quantity) -> str:
    if not quantity.metric and (quantity.of or quantity.over or quantity.order or quantity.take):
        return "name the `metric` that it is about"
    if quantity.order and (quantity.of or quantity.over or quantity.take):
        return "an `order` holds for every case that it selects, with no `of`, `over` or `take`"
    if quantity.over and not quantity.of:
        return "`over` needs `of`"
    picks = quantity.order or [pick for pick in (quantity.of, quantity.over) if pick]
    if any(picks.count(pick) > 1 for pick in picks):
        return "it compares a result with itself"
    return ""


class LoneClaim(Claim, Limits):
    """A claim written with its own rule."""

    exhibit: Name | None = None
    """It is judged on this one's cases; by default the first exhibit's."""
    reason: str = ""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.published is not None and not self.source:
            raise ValueError("a published claim needs its `source`, such as `Table 2`")
        try:
            self.grouped("any")
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        return self

    def grouped(self, default_exhibit: str) -> ClaimGroup:
        limits = self.model_dump(include=set(Limits.model_fields), exclude_none=True)
        limits = limits or ({"above": 0} if self.order else {})
        claim = Claim(**{key: getattr(self, key) for key in Claim.model_fields})
        rule = Rule(**limits, reason=self.reason)
        return ClaimGroup(exhibit=self.exhibit or default_exhibit, rule=rule, items=[claim])


def _kind_of_claim(written: Any) -> str:
    keys = written if isinstance(written, dict) else getattr(written, "__dict__", ())
    return "ClaimGroup" if "items" in keys or "rule" in keys else "LoneClaim"


ClaimEntry = Annotated[
    Annotated[ClaimGroup, Tag("ClaimGroup")] | Annotated[LoneClaim, Tag("LoneClaim")],
    Discriminator(_kind_of_claim),
]


class Declarations(Model):
    """The exhibits, claims and findings in a study's files."""

    exhibits: dict[Name, Exhibit] = {}
    claims: list[ClaimGroup] = []
    findings: Findings | None = Field(None, exclude_if=lambda findings: findings is None)
    lines: dict[str, str] = {}
    """In a manifest: the file's name and line for `exhibit NAME` and for `claim ID`."""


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
    exhibits: dict[ExhibitName, Exhibit] = {}
    claims: list[ClaimEntry] = []
    decided_on: list[str] = []
    """For this file's claims, where they name none."""
    improvements: list[Improvement] = []
    findings: Findings | None = None
    """The words of the report's first screen; at most one of a study's files has them."""
    gaps: dict[Name, str] = {}
    """By backend: why it lacks this study's workloads, or some of them."""
    facts: dict[Name, JsonValue] = {}
    """For the exhibits: the paper's figures, and the backends that stand for its platforms."""
