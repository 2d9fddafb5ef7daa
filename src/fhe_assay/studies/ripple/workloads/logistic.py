"""Logistic regression on an encrypted penguin, with public weights."""

from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import Field, model_validator
from scipy.special import expit

from fhe_assay.api import Task
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.application import Application
from fhe_assay.studies.ripple.model import check_table_bits
from fhe_assay.studies.ripple.penguins import ATTRIBUTES, Penguins
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.scene import ApplicationParams, Scene
from fhe_assay.studies.ripple.sums import DotProduct, Sum

# A word holds the logits of [−16, 16), which take in those of any attributes in [0, 1].
_WHOLE_BITS = 5


class LogisticParams(ApplicationParams):
    attributes: int = Field(default=4, ge=1, le=ATTRIBUTES)
    word_bits: int = Field(default=24, ge=12, le=36, description="The width of the logit.")
    table_bits: int | None = Field(default=None, description="Default: half of word_bits.")

    @property
    def problem(self) -> Problem:
        reach, precision = 1 << (_WHOLE_BITS - 1), self.word_bits - _WHOLE_BITS
        return Problem(function="sigmoid", domain=(-reach, reach), precision_bits=precision)

    @property
    def index_bits(self) -> int:
        return self.word_bits // 2 if self.table_bits is None else self.table_bits

    @property
    def measured_terms(self) -> int:
        return self.attributes

    @property
    def attribute_bits(self) -> int:
        """Half of the logit's fractional bits; the weights have the others."""
        return (self.word_bits - _WHOLE_BITS + 1) // 2

    def term_bootstraps(self, on_gates: bool) -> float:
        return self.attribute_bits**2 * (1.5 if on_gates else 0.35)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_table_bits(self.problem, self.index_bits)
        return self


class Birds(Scene):
    def __init__(self, task: Task[LogisticParams]) -> None:
        params, grid = task.params, task.params.problem.grid
        birds = Penguins.read(task.datasets["penguins"]["penguins.csv"], params.attributes)
        weights, intercept = birds.train()
        self._is_gentoo = birds.is_gentoo
        self._exact_chances = expit(birds.attributes @ weights + intercept)
        one = (1 << params.attribute_bits) - 1
        self.scored = DotProduct(
            np.rint(birds.attributes * one).astype(np.int64),
            np.rint(weights / one / grid.step).astype(np.int64),
            params.attribute_bits,
            params.word_bits,
            grid.nearest(intercept),
        )
        self.reach = max(abs(intercept + weights[side * weights > 0].sum()) for side in (-1, 1))
        self._order = task.rng("birds").permutation(len(self._is_gentoo))

    def draw(self, round_number: int, count: int = 1) -> Sum:
        birds = self._order.take(round_number + np.arange(count), mode="wrap")
        return replace(self.scored, codes=self.scored.codes[birds])

    def score(self, results: Reals) -> dict[str, float]:
        errors = np.abs(results - self._exact_chances)
        return {
            "accuracy": float(np.mean((results >= 0.5) == self._is_gentoo)),
            "mae": float(errors.mean()),
            "max_error": float(errors.max()),
            "input_count": len(results),
        }


class Logistic(Application[LogisticParams]):
    summary = "Tells Adelie from Gentoo penguins by logistic regression on encrypted attributes."
    Params = LogisticParams

    def input_datasets(self, params: LogisticParams) -> list[str]:
        return ["penguins"]

    def scene(self, task: Task[LogisticParams]) -> Scene:
        return Birds(task)


WORKLOAD = Logistic()
