"""The Euclidean distance from an encrypted point to a public one, square root included."""

from typing import Self

import numpy as np
from pydantic import Field, model_validator

from fhe_assay.api import Task
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.application import Application
from fhe_assay.studies.ripple.encrypted import SAMPLED
from fhe_assay.studies.ripple.model import check_table_bits
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.scene import ApplicationParams, Scene
from fhe_assay.studies.ripple.sums import SquaredDistance

_SCORED_POINTS = 4096


class DistanceParams(ApplicationParams):
    elements: int = Field(default=32, ge=1, le=4096)
    word_bits: int = Field(default=32, ge=8, le=40, description="The width of the sum of squares.")
    precision_bits: int = Field(
        default=20, ge=0, le=32, multiple_of=2, description="Fractional bits of sum and distance."
    )
    table_bits: int | None = Field(default=None, description="Default: half of word_bits.")
    measured_elements: int | None = Field(
        default=None, ge=1, description="Run only this many, and model the time of the rest."
    )

    @property
    def problem(self) -> Problem:
        top = 2.0 ** (self.word_bits - self.precision_bits)
        return Problem(function="sqrt", domain=(0, top), precision_bits=self.precision_bits)

    @property
    def index_bits(self) -> int:
        return self.word_bits // 2 if self.table_bits is None else self.table_bits

    @property
    def measured_terms(self) -> int:
        return min(self.measured_elements or self.elements, self.elements)

    @property
    def coordinate_bits(self) -> int:
        """The most with which no sum of squares overflows the word."""
        return (self.word_bits - (self.elements - 1).bit_length()) // 2

    def term_bootstraps(self, on_gates: bool) -> float:
        return self.coordinate_bits**2 * (3 if on_gates else 0.8)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.coordinate_bits < 1:
            raise ValueError(
                f"word_bits {self.word_bits} cannot hold a sum of {self.elements} squares"
            )
        check_table_bits(self.problem, self.index_bits)
        return self


class Points(Scene):
    score_note = SAMPLED

    def __init__(self, task: Task[DistanceParams]) -> None:
        self._task = task
        self.scored = self._points(_SCORED_POINTS, "scored")

    def draw(self, round_number: int, count: int = 1) -> SquaredDistance:
        return self._points(count, round_number)

    def score(self, results: Reals) -> dict[str, float]:
        problem = self._task.params.problem
        errors = np.abs(results - problem(problem.grid.decode(self.scored.totals())))
        return {"mae": float(np.mean(errors)), "max_error": float(np.max(errors))}

    def _points(self, count: int, label: object) -> SquaredDistance:
        params = self._task.params
        shape, bits = (count + 1, params.elements), params.coordinate_bits
        points = self._task.rng("points", label).integers(1 << bits, size=shape)
        return SquaredDistance(points[1:], points[0], bits, params.word_bits)


class Distance(Application[DistanceParams]):
    summary = "Finds the Euclidean distance from a generated, encrypted point to a public one."
    Params = DistanceParams

    def scene(self, task: Task[DistanceParams]) -> Scene:
        return Points(task)


WORKLOAD = Distance()
