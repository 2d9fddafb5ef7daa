"""The part of a workload that is the same for every circuit."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

import numpy as np

from fhe_assay.api import Bench, Forecast, InputError, Model, Skip, Task, Trial, Variant, Workload
from fhe_assay.circuits import CircuitTooLargeError, Op, ProgramError
from fhe_assay.studies.bridging.bfv import cost
from fhe_assay.studies.bridging.bfv.ring import Ring
from fhe_assay.studies.bridging.job import Job, Sample
from fhe_assay.studies.bridging.plan import VARIANTS, style_of
from fhe_assay.studies.bridging.trial import CircuitTrial, P

_HARNESS_GB = 0.5
# About how many gates the harness traces and checks in a second, and how many come with a product.
_GATES_A_SECOND = 50_000
_GATES_A_PRODUCT = 10


@contextmanager
def as_input_error(key: str) -> Iterator[None]:
    try:
        yield
    except ProgramError as error:
        raise InputError(f"{key}: {error}") from None


class CircuitWorkload(Workload[P]):
    UnitCosts: ClassVar[type[Model]] = cost.LevelledCosts
    # They decide whether a circuit is run or modelled.
    deciding_costs: ClassVar[tuple[str, ...]] = tuple(cost.LevelledCosts.model_fields)
    variants: ClassVar[Mapping[str, Variant]] = VARIANTS
    model_variants: ClassVar[tuple[str, ...]] = tuple(VARIANTS)
    predicts = True

    @abstractmethod
    def job(self, task: Task[P]) -> Job: ...

    def sample(self, task: Task[P], job: Job, rng: np.random.Generator) -> Sample:
        return Sample.random(job.program, rng)

    def key_group(self, task: Task[P], variant: str) -> str:
        return variant if style_of(variant).tuned else "published"

    def forecast(self, task: Task[P], variant: str) -> Forecast:
        params = task.params
        ring = Ring.default(params.ring_degree, params.plain_modulus)
        if task.is_model:
            return Forecast(2, _HARNESS_GB)
        group = self.key_group(task, variant)
        sharing = max(1, sum(self.key_group(task, other) == group for other in task.variants))
        with as_input_error("params"):
            job = self._priced_job(task)
            try:
                # Tracing a circuit far too long to be run would only slow planning down.
                runnable = params.seconds_allowed(variant) / _product_seconds(ring, job)
                limit = 10_000 + round(_GATES_A_PRODUCT * runnable)
                planned = job.plan(variant) if style_of(variant).tuned else job.plan(variant, limit)
            except CircuitTooLargeError:
                if style_of(variant).tuned:
                    raise
                return _forecast(ring, job, 10 * limit / _GATES_A_SECOND, 0, sharing)
        circuit, ring = planned.fit.circuit, planned.fit.ring
        if job.reason_to_model(variant, planned):
            return _forecast(ring, job, len(circuit.gates) / _GATES_A_SECOND, 0, sharing)
        encryptions = sum(op in (Op.INPUT, Op.CONSTANT) for op, _, _ in circuit.gates)
        seconds = planned.nominal_seconds * job.slowdown / task.threads
        seconds += encryptions * _product_seconds(ring, job) / 5
        return _forecast(ring, job, seconds, cost.peak_bytes(circuit, ring), sharing)

    def start(self, task: Task[P], bench: Bench) -> Trial[P]:
        job = self._priced_job(task)
        try:
            return CircuitTrial(task, bench, job, lambda rng: self.sample(task, job, rng))
        except CircuitTooLargeError as error:
            raise Skip(str(error)) from None

    def _priced_job(self, task: Task[P]) -> Job:
        costs = task.unit_costs(self.UnitCosts)
        assert isinstance(costs, cost.LevelledCosts)
        return replace(self.job(task), slowdown=costs.slowdown)


def _product_seconds(ring: Ring, job: Job) -> float:
    units = (cost.Unit(op, ring.levels) for op in (Op.MUL, Op.RELINEARISE))
    return job.slowdown * sum(cost.nominal_seconds(unit, ring.degree) for unit in units)


def _forecast(ring: Ring, job: Job, seconds: float, held_bytes: int, sharing: int) -> Forecast:
    """Add the keys, and each round's calibration, which `sharing` variants have between them."""
    least_bytes = (3 * ring.levels + 32) * ring.ciphertext_bytes(ring.levels)
    return Forecast(
        round_seconds=seconds + 0.3 + 4 * _product_seconds(ring, job) / sharing,
        memory_gb=_HARNESS_GB + max(held_bytes, least_bytes) / 1e9,
        setup_seconds=0.2 + 3 * _product_seconds(ring, job),
    )
