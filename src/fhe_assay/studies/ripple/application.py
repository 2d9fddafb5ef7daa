"""What `distance` and `logistic` share: an encrypted sum, then a function of it (Appendix A)."""

from abc import abstractmethod
from typing import TypeVar

from fhe_assay.api import Bench, Forecast, Task, Trial, Variant, Workload
from fhe_assay.studies.ripple import cost, encrypted, heir, polynomial
from fhe_assay.studies.ripple.application_trials import (
    GATES,
    HEIR,
    HeirTrial,
    SeriesTrial,
    TableTrial,
)
from fhe_assay.studies.ripple.polynomial import POLYNOMIAL
from fhe_assay.studies.ripple.scene import ApplicationParams, Scene

VARIANTS = {name: variant for name, variant in encrypted.VARIANTS.items() if name != "db2"} | {
    GATES: Variant("ours: all of it on Boolean gates"),
    HEIR: Variant("compiled by HEIR, the successor of Google's transpiler"),
    POLYNOMIAL: polynomial.VARIANT,
}
_GATE_FUNCTION_BOOTSTRAPS_A_BIT = 100
# Sums and circuits keep at least this many threads at work.
_BUSY_THREADS = 4
_SERIES_FORECAST = Forecast(round_seconds=2, memory_gb=1, setup_seconds=2)

P = TypeVar("P", bound=ApplicationParams)


class ApplicationCosts(cost.RadixCosts):
    gate_bootstraps: float = 0.8
    """A Boolean gate, in bootstraps of a radix digit."""


class Application(Workload[P]):
    UnitCosts = ApplicationCosts
    variants = VARIANTS
    model_variants = tuple(VARIANTS)

    @abstractmethod
    def scene(self, task: Task[P]) -> Scene: ...

    def skip_reason(self, task: Task[P], variant: str) -> str | None:
        if variant == HEIR and heir.native_bits(task.params.word_bits) is None:
            return f"HEIR's programs are compiled for words of up to {heir.WORDS[-1]} bits"
        if self.key_group(task, variant):
            return None
        return encrypted.skip_reason(task.params.problem, variant)

    def key_group(self, task: Task[P], variant: str) -> str:
        return variant if variant in (GATES, HEIR, POLYNOMIAL) else ""

    def forecast(self, task: Task[P], variant: str) -> Forecast:
        params, costs = task.params, task.unit_costs(ApplicationCosts)
        if task.is_model:
            return encrypted.MODEL_FORECAST
        if variant == POLYNOMIAL:
            return _SERIES_FORECAST
        unit = costs.bootstrap_seconds / min(task.threads, _BUSY_THREADS)
        terms = params.measured_terms
        if variant == GATES:
            gates = terms * params.term_bootstraps(on_gates=True)
            gates += _GATE_FUNCTION_BOOTSTRAPS_A_BIT * params.index_bits
            return Forecast(gates * costs.gate_bootstraps * unit, 0.4, 2)
        if variant == HEIR:
            word = heir.native_bits(params.word_bits) or 0
            return Forecast((terms + 2) * cost.product_units(word // 2) * unit, 0.6, 3)
        one = encrypted.radix_forecast(
            params.problem, variant, params.index_bits, costs, task.threads
        )
        by_authors = variant in encrypted.AUTHORS
        term = params.term_bootstraps(on_gates=False)
        if by_authors:
            term = cost.product_units(params.word_bits // 2)
        sharing = [
            each
            for each in {*task.variants, variant}
            if not self.key_group(task, each) and (each in encrypted.AUTHORS) == by_authors
        ]
        seconds = one.round_seconds + terms * term * unit / len(sharing)
        return Forecast(seconds, one.memory_gb, one.setup_seconds)

    def start(self, task: Task[P], bench: Bench) -> Trial[P]:
        if task.variants == (POLYNOMIAL,):
            return SeriesTrial(task, bench, self.scene(task))
        kind = HeirTrial if task.variants == (HEIR,) else TableTrial
        return kind(task, bench, self.scene(task))
