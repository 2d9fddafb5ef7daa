"""A function of encrypted fixed-point numbers, by table lookup or by a polynomial."""

import math
from dataclasses import asdict, replace
from functools import cache, cached_property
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
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple import batched, encrypted, polynomial
from fhe_assay.studies.ripple.bound import error_bound, on_fixed_point
from fhe_assay.studies.ripple.chebyshev import MAX_DEGREE
from fhe_assay.studies.ripple.ckks import Needs
from fhe_assay.studies.ripple.cost import RadixCosts, lookup_cost
from fhe_assay.studies.ripple.model import DEFAULT_SAMPLES, Lookup, check_table_bits, stratified
from fhe_assay.studies.ripple.polynomial import POLYNOMIAL
from fhe_assay.studies.ripple.problem import MAX_VALUES, Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.sizing import matching_full
from fhe_assay.studies.ripple.tables import UnavailableError, full_table_objection
from fhe_assay.system.digits import rounded_up

_CANDIDATES = 1 << 16
# Terms of a series that are evaluated to score it.
_SCORED_TERMS = 1 << 26


class LookupParams(Problem):
    table_bits: int | None = Field(default=None, description="A table has 2^table_bits cells.")
    match_full: bool = Field(
        default=False,
        description="In place of table_bits: each table's cheapest size with `full`'s mean error.",
    )
    max_error: float | None = Field(
        default=None, gt=0, description="For `polynomial`: the largest error, noise included."
    )
    degree: int | None = Field(
        default=None, ge=1, le=MAX_DEGREE, description="For `polynomial`, in place of max_error."
    )
    values: int = Field(default=1, ge=1, le=MAX_VALUES, description="Inputs encrypted in a round.")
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

    @property
    def table_input_bits(self) -> int:
        return Window.of(self).signal().bits

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if self.table_bits is not None:
            check_table_bits(self, self.table_bits)
        elif not (self.match_full or self.max_error or self.degree):
            raise ValueError("give table_bits for a table, or max_error or degree for a polynomial")
        if self.max_error and self.degree:
            raise ValueError("give max_error or degree, not both")
        if self.match_full and self.table_bits is not None:
            raise ValueError("give table_bits or match_full, not both")
        if self.match_full and (objection := full_table_objection(self.table_input_bits)):
            raise ValueError(f"match_full: {objection}")
        return self


class LookupCosts(RadixCosts, batched.BatchedCosts):
    """The declared scheme decides which count; with none, those of radix integers."""


def _unit_seconds(reply: Reply, units: float) -> dict[str, float | Metric]:
    seconds = reply.stages["evaluate"].cpu / units
    return {"unit_seconds": Metric(seconds, basis="modelled", note="time over counted work")}


def _decrypted_error(errors: Reals) -> dict[str, float | Metric]:
    return {"decrypted_error": Metric(np.abs(errors).max(), combine="max", note=encrypted.SAMPLED)}


class TableTrial(Trial[LookupParams]):
    def __init__(self, task: Task[LookupParams], bench: Bench) -> None:
        super().__init__(task, bench)
        self.tables = encrypted.Tables(self._build, bench)
        self._rounds = cache(self._distinct_rounds)

    def run(self, variant: str, round_number: int) -> Metrics:
        lookup, params = self.tables[variant], self.task.params
        if self.task.is_model:
            return {}
        codes = self._rounds(variant)(round_number)
        reply, results = self._checked(variant, codes)
        truth = params(lookup.inputs.decode(codes))
        metrics = _decrypted_error(lookup.outputs.decode(results) - truth)
        if self.task.traits.scheme == "tfhe":
            metrics |= _unit_seconds(reply, params.values * lookup_cost(lookup).units)
        elif self.task.traits.scheme == "bfv" and (plan := batched.bfv_plan(lookup.table)):
            metrics |= _unit_seconds(reply, math.ceil(params.values / plan.slots) * plan.units)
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

    def _build(self, method: str) -> Lookup:
        params = self.task.params
        if params.match_full and method not in encrypted.FULL:
            return matching_full(params, method, params.samples, self.task.seed)
        return Lookup.build(params, method, params.table_bits or 1)

    def _errors(self, variant: str) -> dict[str, Metric]:
        """Over every input; or else sampled, and beside a bound where one can be proved."""
        lookup, params = self.tables[variant], self.task.params
        note = encrypted.SAMPLED if len(params.scored_codes) > params.samples else ""
        errors = asdict(lookup.errors(params.samples, self.task.seed))
        metrics = {name: encrypted.simulated(value, note=note) for name, value in errors.items()}
        if note and variant not in ("db2", "gates"):  # These follow no line within a cell.
            bound = error_bound(lookup, on_fixed_point(params, params.grid.step))
            if math.isfinite(bound):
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


class SeriesTrial(Trial[LookupParams]):
    """Slots that `values` leaves idle get inputs too, so that every one is checked."""

    @cached_property
    def loaded(self) -> polynomial.Loaded:
        params = self.task.params
        return polynomial.Loaded(
            polynomial.fit(params, params.max_error, params.degree), self.bench
        )

    @cached_property
    def _rounds(self) -> DistinctRounds[Reals]:
        params, slots = self.task.params, self.loaded.chain.slots
        scored, shape = params.scored_codes, (math.ceil(params.values / slots), slots)

        def draw(round_number: int, attempt: int) -> Reals:
            rng = self.task.rng("slots", round_number, attempt)
            codes = rng.integers(scored.start, scored.stop, shape)
            # Noise is amplified most at the ends.
            codes[-1, -2:] = scored[0], scored[-1]
            return params.grid.decode(codes)

        return DistinctRounds(draw, self.loaded.fit.series, self.loaded.noise)

    def run(self, variant: str, round_number: int) -> Metrics:
        series, chain = self.loaded.fit.series, self.loaded.chain
        if self.task.is_model:
            return {}
        x = self._rounds(round_number)
        reply = self.bench.backend().run(variant, {"values": series.unit(x)})
        metrics = _decrypted_error(self.loaded.checked(reply, x) - self.task.params(x.ravel()))
        metrics |= _unit_seconds(reply, len(x) * chain.units(series.degree))
        return metrics | reply.measurements()

    def finish(self, variant: str) -> Metrics:
        params, series = self.task.params, self.loaded.fit.series
        scored, samples = params.scored_codes, min(params.samples, _SCORED_TERMS // series.degree)
        rng = np.random.default_rng(self.task.seed)
        x = params.grid.decode(np.concatenate([*stratified(scored, samples, rng)]))
        errors = np.abs(series(x) - params(x))
        note = "without noise" + f", {encrypted.SAMPLED}" * (len(scored) > samples)
        figures = {"mae": errors.mean(), "max_error": errors.max()}
        scores = {name: encrypted.simulated(value, note=note) for name, value in figures.items()}
        return {**scores, **self.loaded.facts()}

    def ring_degree(self, variant: str) -> int | None:
        return self.loaded.chain.ring_degree


class Function(Workload[LookupParams]):
    summary = "Evaluates a function of encrypted numbers, by table lookup or by a polynomial."
    Params = LookupParams
    UnitCosts = LookupCosts
    variants = encrypted.VARIANTS | {POLYNOMIAL: polynomial.VARIANT}
    model_variants = tuple(variants)

    def skip_reason(self, task: Task[LookupParams], variant: str) -> str | None:
        params = task.params
        if variant != POLYNOMIAL:
            if params.table_bits is None and not params.match_full:
                return "a table needs table_bits"
            if params.match_full and not task.is_model and task.traits.scheme not in (None, "tfhe"):
                return "match_full sizes tables by their cost on radix integers"
            return encrypted.skip_reason(params, variant)
        if not (params.max_error or params.degree):
            return "a polynomial needs max_error or degree"
        try:
            fitted = polynomial.fit(params, params.max_error, params.degree)
            fitted.chain(Needs.least(fitted.series.degree))
        except UnavailableError as error:
            return str(error)
        return None

    def key_group(self, task: Task[LookupParams], variant: str) -> str:
        return POLYNOMIAL if variant == POLYNOMIAL else ""

    def forecast(self, task: Task[LookupParams], variant: str) -> Forecast:
        params = task.params
        if task.is_model:
            return encrypted.MODEL_FORECAST
        if variant == POLYNOMIAL:
            fitted = polynomial.fit(params, params.max_error, params.degree)
            degree = fitted.series.degree
            chain, _ = fitted.chain(Needs.least(degree))
            return polynomial.forecast(chain, degree, math.ceil(params.values / chain.slots))
        costs = task.unit_costs(LookupCosts)
        if params.table_bits is None:  # Sizing is slow; no table will cost more than the full one.
            variant = "full"
        bits = params.table_bits or 1
        if task.traits.scheme in ("bfv", "bgv"):
            bits = params.table_input_bits if variant == "full" else bits
            return batched.bfv_forecast(bits, 2 if variant == "bior" else 1, params.values, costs)
        if task.traits.scheme == "ckks":
            return batched.ckks_forecast(bits, params.ring_degree, params.values, costs)
        one = encrypted.radix_forecast(params, variant, bits, costs, task.threads)
        return replace(one, round_seconds=one.round_seconds * params.values)

    def start(self, task: Task[LookupParams], bench: Bench) -> Trial[LookupParams]:
        return (SeriesTrial if task.variants == (POLYNOMIAL,) else TableTrial)(task, bench)


WORKLOAD = Function()
