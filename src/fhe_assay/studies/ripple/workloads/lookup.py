"""A function of one encrypted fixed-point number, by table lookup."""

from dataclasses import asdict, replace
from functools import cache
from math import isfinite
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from fhe_assay.api import (
    Bench,
    DistinctRounds,
    Forecast,
    Metric,
    Metrics,
    Reply,
    Task,
    Trial,
    Workload,
)
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple import batched, encrypted
from fhe_assay.studies.ripple.bound import error_bound, on_fixed_point
from fhe_assay.studies.ripple.cost import RadixCosts, lookup_cost
from fhe_assay.studies.ripple.model import DEFAULT_SAMPLES, check_table_bits
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.system.digits import rounded_up

_CANDIDATES = 1 << 16


class LookupParams(Problem):
    table_bits: int = Field(description="The table has 2^table_bits cells.")
    values: int = Field(default=1, ge=1, le=1 << 16, description="Inputs encrypted in a round.")
    check_edges: bool = Field(
        default=False, description="After the timing, also check the edge inputs under encryption."
    )
    samples: int = Field(
        default=DEFAULT_SAMPLES, ge=1, le=1 << 26, description="Inputs on which errors are scored."
    )
    ring_degree: Literal[1024, 2048, 4096, 8192, 16384, 32768, 65536, 131072] | None = Field(
        default=None,
        description="For CKKS bootstrapping only. Default: the smallest that is secure.",
    )

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        check_table_bits(self, self.table_bits)
        return self


class LookupCosts(RadixCosts, batched.BatchedCosts):
    """The declared scheme decides which count; with none, those of radix integers."""


class LookupTrial(Trial[LookupParams]):
    def __init__(self, task: Task[LookupParams], bench: Bench) -> None:
        super().__init__(task, bench)
        self.tables = encrypted.Tables(task.params, task.params.table_bits, bench)
        self._rounds = cache(self._distinct_rounds)

    def run(self, variant: str, round_number: int) -> Metrics:
        lookup, params = self.tables[variant], self.task.params
        if self.task.is_model:
            return {}
        codes = self._rounds(variant)(round_number)
        reply, results = self._checked(variant, codes)
        error = np.abs(lookup.outputs.decode(results) - params(lookup.inputs.decode(codes))).max()
        metrics: dict[str, float | Metric] = {
            "decrypted_error": Metric(error, combine="max", note=encrypted.SAMPLED)
        }
        if self.task.traits.scheme == "tfhe":
            unit = reply.stages["evaluate"].cpu / params.values / lookup_cost(lookup).units
            metrics["unit_seconds"] = Metric(unit, basis="modelled", note="time over counted work")
        return metrics | reply.measurements()

    def finish(self, variant: str) -> Metrics:
        lookup, params = self.tables[variant], self.task.params
        metrics: dict[str, float] = {}
        if params.check_edges and not self.task.is_model:
            metrics["edges_checked"] = len(self._checked(variant, lookup.edges())[1])
        if variant != "db2" and (self.task.is_model or self.task.traits.scheme == "tfhe"):
            metrics["cost_units"] = lookup_cost(lookup).units
        figures = {name: encrypted.simulated(value) for name, value in metrics.items()}
        return self._errors(variant) | figures | self.tables.facts(variant)

    def _errors(self, variant: str) -> dict[str, Metric]:
        """Over every input; or else sampled, and beside a bound where one can be proved."""
        lookup, params = self.tables[variant], self.task.params
        note = encrypted.SAMPLED if len(params.scored_codes) > params.samples else ""
        errors = asdict(lookup.errors(params.samples, self.task.seed))
        metrics = {name: encrypted.simulated(value, note=note) for name, value in errors.items()}
        if note and variant not in ("db2", "gates"):  # These follow no line within a cell.
            bound = error_bound(lookup, on_fixed_point(params, params.grid.step))
            if isfinite(bound):
                metrics["max_error_bound"] = encrypted.simulated(float(rounded_up(bound)), unit="")
        return metrics

    def ring_degree(self, variant: str) -> int | None:
        bootstraps = self.task.traits.scheme == "ckks"
        return self.task.params.ring_degree if bootstraps else None

    def _distinct_rounds(self, variant: str) -> DistinctRounds[Codes]:
        lookup, params = self.tables[variant], self.task.params
        scored = params.scored_codes

        @cache
        def one_for_each_result() -> Codes:
            """Most inputs of a step or a narrow peak have the same result."""
            codes = self.task.rng("candidates").integers(scored.start, scored.stop, _CANDIDATES)
            codes = np.append(codes, lookup.edges())
            return codes[np.unique(lookup.evaluate(codes), return_index=True)[1]]

        def draw(round_number: int, attempt: int) -> Codes:
            if attempt:
                rng = self.task.rng("codes", round_number, attempt)
                return rng.choice(one_for_each_result(), params.values)
            rng = self.task.rng("codes", round_number)
            return rng.integers(scored.start, scored.stop, params.values)

        return DistinctRounds(draw, lookup.evaluate)

    def _checked(self, variant: str, codes: Codes) -> tuple[Reply, Codes]:
        expected = self.tables[variant].evaluate(codes)
        reply = self.bench.backend().run(variant, {"codes": codes})
        return reply, encrypted.require_equal(reply, expected, codes, "input code")


class TableLookup(Workload[LookupParams]):
    summary = "Evaluates a function of an encrypted fixed-point number by table lookup."
    Params = LookupParams
    UnitCosts = LookupCosts
    variants = encrypted.VARIANTS
    model_variants = tuple(encrypted.VARIANTS)

    def skip_reason(self, task: Task[LookupParams], variant: str) -> str | None:
        return encrypted.skip_reason(task.params, variant)

    def forecast(self, task: Task[LookupParams], variant: str) -> Forecast:
        params = task.params
        if task.is_model:
            return encrypted.MODEL_FORECAST
        costs = task.unit_costs(LookupCosts)
        if task.traits.scheme in ("bfv", "bgv"):
            bits = Window.of(params).signal().bits if variant == "full" else params.table_bits
            return batched.bfv_forecast(bits, 2 if variant == "bior" else 1, params.values, costs)
        if task.traits.scheme == "ckks":
            return batched.ckks_forecast(
                params.table_bits, params.ring_degree, params.values, costs
            )
        one = encrypted.radix_forecast(params, variant, params.table_bits, costs)
        return replace(one, round_seconds=one.round_seconds * params.values)

    def start(self, task: Task[LookupParams], bench: Bench) -> Trial[LookupParams]:
        return LookupTrial(task, bench)


WORKLOAD = TableLookup()
