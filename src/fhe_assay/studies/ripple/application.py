"""What `distance` and `logistic` share: an encrypted sum, then a function of it (Appendix A)."""

from abc import abstractmethod
from typing import TypeVar

from fhe_assay.api import (
    Bench,
    DistinctRounds,
    Forecast,
    Metric,
    Metrics,
    Model,
    Task,
    Trial,
    Variant,
    Workload,
)
from fhe_assay.studies.ripple import cost, encrypted
from fhe_assay.studies.ripple.gates import gate_lookup
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.sums import Sum

GATES = "gates"
VARIANTS = {name: variant for name, variant in encrypted.VARIANTS.items() if name != "db2"} | {
    GATES: Variant("ours, after HELM, Romeo and Google's transpiler: all of it on Boolean gates")
}
_GATE_FUNCTION_BOOTSTRAPS_A_BIT = 100
# A further attempt at a round takes the input of a round this much later.
_ATTEMPT_STRIDE = 1009


class ApplicationCosts(cost.RadixCosts):
    gate_bootstraps: float = 0.8
    """A Boolean gate, in bootstraps of a radix digit."""


class ApplicationParams(Model):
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


P = TypeVar("P", bound=ApplicationParams)


class ApplicationTrial(Trial[P]):
    score_note = ""
    """Says so if the scores are only sampled."""

    def __init__(self, task: Task[P], bench: Bench) -> None:
        super().__init__(task, bench)
        self._tables = encrypted.Tables(task.params.problem, task.params.index_bits, bench)
        self._summed: tuple[int, dict[str, float], float] | None = None
        self._rounds: DistinctRounds[Sum] | None = None

    @abstractmethod
    def draw(self, round_number: int) -> Sum:
        """The one input of a round."""

    @abstractmethod
    def score(self, lookup: Lookup) -> dict[str, float]:
        """How good the results are, by the bit-exact model."""

    def lookup(self, variant: str) -> Lookup:
        params = self.task.params
        if variant == GATES:
            return gate_lookup(params.problem, params.index_bits)
        return self._tables[variant]

    def run(self, variant: str, round_number: int) -> Metrics:
        lookup = self.lookup(variant)
        if self.task.is_model:
            return {}
        measured_terms = self.task.params.measured_terms
        self._rounds = self._rounds or DistinctRounds(
            lambda number, attempt: self.draw(number + _ATTEMPT_STRIDE * attempt),
            lambda drawn: lookup.evaluate(drawn.first(measured_terms).totals()),
        )
        whole = self._rounds(round_number)
        part = whole.first(measured_terms)
        # The variants that share keys also share the sum, which is most of their time.
        if self._summed is None or self._summed[0] != round_number:
            self._summed = round_number, self._add_up(variant, part), _growth(variant, part, whole)
        _, summing, growth = self._summed
        circuit = lookup.table.arrays() if variant == GATES else None
        reply = self.bench.backend().run(variant, circuit, step="look-up-sum")
        encrypted.require_equal(reply, lookup.evaluate(part.totals()), part.totals(), "the sum")
        measured = reply.measurements()

        terms = len(whole.public) / len(part.public)
        grown = {name: summing[name] * terms for name in summing if name.startswith(("enc", "up"))}
        for clock in ("cpu", "wall"):
            measured[f"function_{clock}"] = measured.pop(f"evaluate_{clock}")
            grown[f"sum_{clock}"] = summing[f"evaluate_{clock}"] * growth
            grown[f"evaluate_{clock}"] = grown[f"sum_{clock}"] + measured[f"function_{clock}"]
        metrics: dict[str, float | Metric] = {"inputs_checked": Metric(1, combine="sum")}
        if terms == 1:
            return metrics | measured | grown
        note = f"the sum is scaled up from {len(part.public)} terms"
        modelled = {name: Metric(v, basis="modelled", note=note) for name, v in grown.items()}
        return metrics | measured | modelled

    def finish(self, variant: str) -> Metrics:
        scores = self.score(self.lookup(variant))
        facts = {} if variant == GATES else self._tables.facts(variant)
        return {n: encrypted.simulated(v, note=self.score_note) for n, v in scores.items()} | facts

    def _add_up(self, variant: str, part: Sum) -> dict[str, float]:
        public = part.circuit().arrays() if variant == GATES else {"public": part.public}
        inputs = {"codes": part.codes[0], **public}
        reply = self.bench.backend().run(variant, inputs, part.describe(), step=part.step)
        encrypted.require_equal(reply, part.totals(), part.codes, "the sum over")
        return reply.measurements()


def _growth(variant: str, part: Sum, whole: Sum) -> float:
    """The work of the whole sum, in units of the part that was measured."""
    if variant == GATES and len(part.public) < len(whole.public):
        return whole.circuit().bootstraps() / part.circuit().bootstraps()
    return len(whole.public) / len(part.public)


class Application(Workload[P]):
    UnitCosts = ApplicationCosts
    variants = VARIANTS
    model_variants = tuple(VARIANTS)

    def skip_reason(self, task: Task[P], variant: str) -> str | None:
        return None if variant == GATES else encrypted.skip_reason(task.params.problem, variant)

    def key_group(self, task: Task[P], variant: str) -> str:
        return GATES if variant == GATES else ""

    def forecast(self, task: Task[P], variant: str) -> Forecast:
        params, on_gates = task.params, variant == GATES
        if task.is_model:
            return encrypted.MODEL_FORECAST
        costs = task.unit_costs(ApplicationCosts)
        adding = params.measured_terms * params.term_bootstraps(on_gates)
        if on_gates:
            function = _GATE_FUNCTION_BOOTSTRAPS_A_BIT * params.index_bits
            return Forecast(
                (adding + function) * costs.gate_bootstraps * costs.bootstrap_seconds, 0.4, 2
            )
        one = encrypted.radix_forecast(params.problem, variant, params.index_bits, costs)
        sharing = max(1, len(set(task.variants) - {GATES}))
        seconds = one.round_seconds + adding * costs.bootstrap_seconds / sharing
        return Forecast(seconds, one.memory_gb, one.setup_seconds)
