"""The three ways to run an application: tables or gates, HEIR's programs, and a polynomial."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from fhe_assay.api import Bench, DistinctRounds, Metric, Metrics, Skip, Task, Trial
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple import encrypted, heir, polynomial
from fhe_assay.studies.ripple.chebyshev import MAX_DEGREE
from fhe_assay.studies.ripple.gates import gate_lookup
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.scene import ApplicationParams, Scene
from fhe_assay.studies.ripple.sums import Sum

GATES, HEIR = "gates", "heir"
_CLOCKS = ("cpu", "wall")
# A further attempt at a round takes the input of a round this much later.
_ATTEMPT_STRIDE = 1009

P = TypeVar("P", bound=ApplicationParams)


class SceneTrial(Trial[P]):
    def __init__(self, task: Task[P], bench: Bench, scene: Scene) -> None:
        super().__init__(task, bench)
        self.scene = scene

    @abstractmethod
    def results(self, variant: str, totals: Codes) -> Reals:
        """What the client ends with, by the cleartext model."""

    def finish(self, variant: str) -> Metrics:
        scores = self.scene.score(self.results(variant, self.scene.scored.totals()))
        return {n: encrypted.simulated(v, note=self.scene.score_note) for n, v in scores.items()}


class IntegerTrial(SceneTrial[P]):
    """One input a round, whose sum and result must both be the model's bit for bit."""

    def __init__(self, task: Task[P], bench: Bench, scene: Scene) -> None:
        super().__init__(task, bench, scene)
        self._rounds: DistinctRounds[Sum] | None = None

    @abstractmethod
    def add_up(self, variant: str, round_number: int, part: Sum) -> dict[str, float]: ...

    @abstractmethod
    def apply(self, variant: str, part: Sum) -> dict[str, float]:
        """The function of the last sum; nothing if it is left to the client."""

    def growth(self, variant: str, part: Sum, whole: Sum) -> float:
        """The work of the whole sum, in units of the part that was measured."""
        return len(whole.public) / len(part.public)

    def run(self, variant: str, round_number: int) -> Metrics:
        self.results(variant, np.zeros(1, dtype=np.int64))  # It loads the table, or skips.
        if self.task.is_model:
            return {}
        measured_terms = self.task.params.measured_terms
        self._rounds = self._rounds or DistinctRounds(
            lambda number, attempt: self.scene.draw(number + _ATTEMPT_STRIDE * attempt),
            lambda drawn: self.results(variant, drawn.first(measured_terms).totals()),
        )
        whole = self._rounds(round_number)
        part = whole.first(measured_terms)
        summing = self.add_up(variant, round_number, part)
        measured = self.apply(variant, part)

        terms, growth = len(whole.public) / len(part.public), self.growth(variant, part, whole)
        grown = {name: summing[name] * terms for name in summing if name.startswith(("enc", "up"))}
        for clock in _CLOCKS:
            total = f"evaluate_{clock}"
            grown[total] = grown[f"sum_{clock}"] = summing[total] * growth
            if total in measured:
                measured[f"function_{clock}"] = measured.pop(total)
                grown[total] += measured[f"function_{clock}"]
        measured = measured or {n: v for n, v in summing.items() if n.startswith(("dec", "down"))}
        metrics: dict[str, float | Metric] = {
            "inputs_checked": Metric(1, combine="sum"),
            "term_wall": summing["evaluate_wall"] / len(part.public),
        }
        if terms == 1:
            return metrics | measured | grown
        note = f"the sum is scaled up from {len(part.public)} terms"
        modelled = {name: Metric(v, basis="modelled", note=note) for name, v in grown.items()}
        return metrics | measured | modelled

    def checked_sum(self, variant: str, part: Sum, public: dict[str, Codes]) -> dict[str, float]:
        inputs = {"codes": part.codes[0], **public}
        reply = self.bench.backend().run(variant, inputs, part.describe(), step=part.step)
        encrypted.require_equal(reply, part.totals(), part.codes, "the sum over")
        return reply.measurements()


class TableTrial(IntegerTrial[P]):
    def __init__(self, task: Task[P], bench: Bench, scene: Scene) -> None:
        super().__init__(task, bench, scene)
        problem, bits = task.params.problem, task.params.index_bits
        self._tables = encrypted.Tables(partial(Lookup.build, problem, table_bits=bits), bench)
        self._summed_round: int | None = None
        self._summed: dict[bool, dict[str, float]] = {}

    def lookup(self, variant: str) -> Lookup:
        params = self.task.params
        if variant == GATES:
            return gate_lookup(params.problem, params.index_bits)
        return self._tables[variant]

    def results(self, variant: str, totals: Codes) -> Reals:
        lookup = self.lookup(variant)
        return lookup.outputs.decode(lookup.evaluate(totals))

    def add_up(self, variant: str, round_number: int, part: Sum) -> dict[str, float]:
        """The authors' variants share one sum, and the other tables another of the same value."""
        if self._summed_round != round_number:
            self._summed_round, self._summed = round_number, {}
        by_authors = variant in encrypted.AUTHORS
        if by_authors not in self._summed:
            part = part.on_words(part.word_bits) if by_authors else part
            public = part.circuit().arrays() if variant == GATES else {"public": part.public}
            self._summed[by_authors] = self.checked_sum(variant, part, public)
        return self._summed[by_authors]

    def apply(self, variant: str, part: Sum) -> dict[str, float]:
        lookup = self.lookup(variant)
        circuit = lookup.table.arrays() if variant == GATES else None
        reply = self.bench.backend().run(variant, circuit, step="look-up-sum")
        encrypted.require_equal(reply, lookup.evaluate(part.totals()), part.totals(), "the sum")
        return reply.measurements()

    def growth(self, variant: str, part: Sum, whole: Sum) -> float:
        if variant == GATES and len(part.public) < len(whole.public):
            return whole.circuit().bootstraps() / part.circuit().bootstraps()
        return super().growth(variant, part, whole)

    def finish(self, variant: str) -> Metrics:
        facts = {} if variant == GATES else self._tables.facts(variant)
        return {**super().finish(variant), **facts}


class HeirTrial(IntegerTrial[P]):
    def __init__(self, task: Task[P], bench: Bench, scene: Scene) -> None:
        super().__init__(task, bench, scene)
        params = task.params
        self._word = heir.native_bits(params.word_bits) or params.word_bits
        self._cubic, self._shift = None, 0
        if scene.reach is not None:
            self._cubic = heir.Cubic.fit(params.problem, scene.reach, self._word)
            self._shift = self._word - params.word_bits

    def results(self, variant: str, totals: Codes) -> Reals:
        if self._cubic:
            return self._cubic.decode(self._cubic.evaluate(totals << self._shift))
        problem = self.task.params.problem
        return problem(problem.grid.decode(totals))

    def add_up(self, variant: str, round_number: int, part: Sum) -> dict[str, float]:
        public, constant = part.public << self._shift, part.constant << self._shift
        part = replace(part, public=public, constant=constant).on_words(self._word)
        return self.checked_sum(variant, part, {"public": part.public})

    def apply(self, variant: str, part: Sum) -> dict[str, float]:
        if not (cubic := self._cubic):
            return {}
        totals = part.totals() << self._shift
        args = {"word_bits": self._word, "coefficients": [cubic.first, cubic.third]}
        reply = self.bench.backend().run(variant, args=args, step="look-up-sum")
        encrypted.require_equal(reply, cubic.evaluate(totals), totals, "the sum")
        return reply.measurements()


class SeriesTrial(SceneTrial[P]):
    """A ciphertext for each term, and an input in each slot. The sum is always whole."""

    @cached_property
    def loaded(self) -> polynomial.Loaded:
        """At the fewest levels that give the mean error of `haar` on the scored sums."""
        params, totals = self.task.params, self.scene.scored.totals()
        problem, x = params.problem, params.problem.grid.decode(totals)
        haar = Lookup.build(problem, "haar", params.index_bits).absolute_errors(totals).mean()
        whole = polynomial.expansion(problem)
        for levels in range(1, MAX_DEGREE.bit_length() + 1):
            # A little under a power of two, which every library reaches in as many levels.
            degree = max((1 << levels) - (1 << (levels - 1) // 2) - 1, 1)
            if np.abs(whole.cut(degree)(x) - problem(x)).mean() <= haar:
                fitted = polynomial.fit(problem, None, degree)
                return polynomial.Loaded(fitted, self.bench, more_levels=1)
        raise Skip(f"too deep: no degree up to {MAX_DEGREE} is as accurate as the haar table")

    def results(self, variant: str, totals: Codes) -> Reals:
        return self.loaded.fit.series(self.task.params.problem.grid.decode(totals))

    def run(self, variant: str, round_number: int) -> Metrics:
        series, slots = self.loaded.fit.series, self.loaded.chain.slots
        if self.task.is_model:
            return {}
        grid, batch = self.task.params.problem.grid, self.scene.draw(round_number, slots)
        values, public = batch.scaled(grid.step / series.reach)
        args = {"constant": float(series.unit(grid.decode(batch.constant)))}
        inputs = {"values": np.ascontiguousarray(values.T), "public": public}
        reply = self.bench.backend().run(variant, inputs, args, step=batch.step)
        self.loaded.checked(reply, grid.decode(batch.totals()))
        measured = reply.measurements()
        for clock in _CLOCKS:
            measured[f"function_{clock}"] = measured[f"evaluate_{clock}"]
            measured[f"evaluate_{clock}"] += measured[f"sum_{clock}"]
        return {**measured, "inputs_checked": Metric(slots, combine="sum")}

    def finish(self, variant: str) -> Metrics:
        return {**super().finish(variant), **self.loaded.facts()}

    def ring_degree(self, variant: str) -> int | None:
        return self.loaded.chain.ring_degree
