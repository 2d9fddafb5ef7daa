"""Runs another study's circuits on every backend of the workload `circuit`."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from fhe_assay.api import Bench, Forecast, InputError, Metric, Metrics, Task, Trial, Workload
from fhe_assay.circuits import Program
from fhe_assay.circuits.circuit import Integers
from fhe_assay.circuits.program import Values
from fhe_assay.studies.bridging.base import CircuitWorkload, as_input_error
from fhe_assay.studies.bridging.job import COLUMNS, Job, JobParams, Sample
from fhe_assay.studies.bridging.plan import STYLES
from fhe_assay.studies.bridging.trial import P

__all__ = ["JobParams", "ProgramWorkload"]


class ProgramWorkload(Workload[P]):
    """Each variant is a program, compiled as its `sent_as`. All answer to one reference."""

    speaks = "circuit"
    predicts = True
    UnitCosts = CircuitWorkload.UnitCosts
    deciding_costs = CircuitWorkload.deciding_costs

    @abstractmethod
    def program(self, params: P, variant: str) -> Program:
        """Every variant's has inputs of the same names, shapes and ranges."""

    @abstractmethod
    def expected(self, params: P, values: Values) -> Any:
        """The right results: an array for each, whose last axis, as in `values`, is the slots."""

    def facts(self, params: P, variant: str) -> Metrics:
        """Further metrics that need no encryption."""
        return {}

    def key_group(self, task: Task[P], variant: str) -> str:
        return variant

    def validate(self, task: Task[P]) -> None:
        ranges = {}
        for variant in task.variants:
            if self._style(variant) not in STYLES:
                raise InputError(f"variant '{variant}': sent_as: give one of {', '.join(STYLES)}")
            with as_input_error(f"variant '{variant}'"):
                program = self.program(task.params, variant)
                inputs = program.inputs.items()
                ranges[variant] = [(name, i.axes, i.bounds(program.word)) for name, i in inputs]
            if ranges[variant] != ranges[task.variants[0]]:
                raise InputError(
                    f"variant '{variant}': its inputs' names, shapes and ranges must be those of "
                    f"'{task.variants[0]}', or their times could not be compared"
                )

    def forecast(self, task: Task[P], variant: str) -> Forecast:
        style = self._style(variant)
        return _OneProgram(self, variant).forecast(replace(task, variants=(style,)), style)

    def start(self, task: Task[P], bench: Bench) -> Trial[P]:
        (variant,) = task.variants
        style = self._style(variant)
        renamed = replace(bench, details={style: bench.details[variant]})
        inner = _OneProgram(self, variant).start(replace(task, variants=(style,)), renamed)
        return _Renamed(task, bench, inner)

    def _style(self, variant: str) -> str:
        return self.variants[variant].sent_as or variant


class _OneProgram(CircuitWorkload[P]):
    def __init__(self, whole: ProgramWorkload[P], variant: str) -> None:
        self._whole, self._variant = whole, variant

    def job(self, task: Task[P]) -> Job:
        return Job(self._whole.program(task.params, self._variant), task.params)

    def sample(self, task: Task[P], job: Job, rng: np.random.Generator) -> Sample:
        values = job.program.draw(rng, COLUMNS)
        expected: Integers = np.array(self._whole.expected(task.params, values), dtype=np.int64)
        facts = self._whole.facts(task.params, self._variant)
        return Sample(values, expected.reshape(-1, COLUMNS), facts=facts)


class _Renamed(Trial[P]):
    def __init__(self, task: Task[P], bench: Bench, inner: Trial[P]) -> None:
        super().__init__(task, bench)
        self._inner = inner
        (self._style,) = inner.task.variants

    def setup(self) -> Metrics:
        return self._inner.setup()

    def ring_degree(self, variant: str) -> int | None:
        return self._inner.ring_degree(self._style)

    def run(self, variant: str, round_number: int) -> Metrics:
        found = dict(self._inner.run(self._style, round_number))
        if (time := found.get("evaluate_cpu")) is not None:
            whole, slots = time if isinstance(time, Metric) else Metric(time), found["slots"]
            assert isinstance(slots, int)
            found["slot_cpu"] = replace(whole, value=whole.value / slots)
        return found
