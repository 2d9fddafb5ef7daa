"""The requests of `operation`, and the checks on their answers; docs/primitives.md has both."""

import math
from functools import cache, cached_property

import numpy as np

from fhe_assay.api import (
    BackendError,
    Bench,
    DistinctRounds,
    Metric,
    Metrics,
    Reply,
    Settings,
    Task,
    Trial,
    Wrong,
)
from fhe_assay.studies.primitives import costs, problems
from fhe_assay.studies.primitives.parameters import OperationParams
from fhe_assay.studies.primitives.problems import Array, Problem
from fhe_assay.studies.primitives.ring import BOOTSTRAP_WEIGHT, limit_of, ring_of
from fhe_assay.studies.primitives.sign import sign_for

_RESCALED = ("multiply", "dot-product")
# As many values as tell one round's answer from another's.
_TELLING = 16


class OperationTrial(Trial[OperationParams]):
    def __init__(self, task: Task[OperationParams], bench: Bench) -> None:
        super().__init__(task, bench)
        self.params, self.ring = task.params, ring_of(task.params)
        self.offers_chain = False
        self._rounds = cache(self._distinct_rounds)

    def setup(self) -> Metrics:
        args = Settings()
        if ring := self.ring:
            args |= {
                "modulus_bits": list(ring.modulus_bits),
                "modulus_limit": ring.limit,
                "scale_bits": ring.scale_bits,
                "plain_modulus": ring.plain_modulus,
            }
            if "compare" in self.task.variants:
                args["sign"] = sign_for(self.params.width).stages
            if "bootstrap" in self.task.variants:
                args["hamming_weight"] = BOOTSTRAP_WEIGHT
                args["most_digits"] = self.params.digits or costs.MOST_BOOTSTRAP_DIGITS
                args["modulus_limit"] = limit_of(self.params, BOOTSTRAP_WEIGHT)
        reply = self.bench.backend().setup(args=args)
        steps = reply.details.get("steps", [])
        if not isinstance(steps, list):
            raise BackendError(f"the detail 'steps' is not a list: {steps!r}")
        self.offers_chain = ring is not None and "chain" in steps
        return reply.measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        problem, repeats = self._rounds(variant)(round_number), costs.repeats(self.params, variant)
        inputs = {"a": problem.a, "b": problem.b}
        reply = self.bench.backend().run(variant, inputs, Settings(repeats=repeats))
        if "evaluate" not in reply.stages:
            raise BackendError("the reply lacks the stage 'evaluate'")
        error = _error(reply.array("result", problem.answer.shape), problem, "the result")
        if "parallel" in reply.stages:
            results = reply.array("parallel", (self.task.threads, problem.answer.size))
            _error(results, problem, "a thread's result")
        if self.offers_chain:
            self._check_form(variant, reply)
        metrics: dict[str, float | Metric] = {**reply.measurements(), "repeats": repeats}
        counts = {"evaluate": repeats, "binding": repeats, "parallel": repeats * self.task.threads}
        for stage in counts.keys() & reply.stages.keys():
            metrics[f"{stage}_cpu"] = reply.stages[stage].cpu / counts[stage]
            metrics[f"{stage}_wall"] = reply.stages[stage].wall / counts[stage]
        metrics["slots"] = problem.a.size
        if self.params.scheme == "ckks":
            # The same operand was added each time, and its error with it.
            error /= repeats if variant == "add" else 1
            metrics["max_error"] = error
            metrics["precision_bits"] = Metric(-math.log2(max(error, 2.0**-53)), combine="min")
        return metrics

    def finish(self, variant: str) -> Metrics:
        if self.ring is None or not self.offers_chain:
            return {}
        problem, result = self._chain
        _error(result, problem, f"a chain of {self.ring.depth} multiplications")
        return {"checked_depth": self.ring.depth}

    @cached_property
    def _chain(self) -> tuple[Problem, Array]:
        """Once for all the variants that share these keys."""
        assert self.ring is not None
        variant = self.task.variants[0]
        problem = problems.chain(self.ring, variant == "bootstrap", self.task.rng("chain"))
        reply = self.bench.backend().run(variant, {"a": problem.a, "b": problem.b}, step="chain")
        return problem, reply.array("result", problem.answer.shape)

    def _distinct_rounds(self, variant: str) -> DistinctRounds[Problem]:
        ring, width, repeats = self.ring, self.params.width, costs.repeats(self.params, variant)

        def draw(round_number: int, attempt: int) -> Problem:
            rng = self.task.rng("operands", variant, round_number, attempt)
            if ring is None:
                return problems.on_words(variant, width, rng)
            if ring.plain_modulus:
                return problems.on_residues(ring, variant, repeats, rng)
            return problems.on_reals(ring, variant, repeats, width, rng)

        return DistinctRounds(draw, lambda drawn: drawn.answer[:_TELLING], draw(0, 0).tolerance)

    def _check_form(self, variant: str, reply: Reply) -> None:
        """A result can decrypt rightly though the costly part of its operation was left out."""
        polynomials, used = (_whole(reply, name) for name in ("polynomials", "levels_used"))
        if polynomials != 2:
            raise Wrong(f"the result has {polynomials} polynomials, so it was not relinearised")
        if self.params.scheme != "ckks":
            return
        if variant in _RESCALED and used != 1:
            raise Wrong(f"the result is {used} levels below its operands, not rescaled once")
        if variant == "bootstrap" and -used < (self.params.depth or 0):
            raise Wrong(f"the bootstrap gained {-used} levels, not {self.params.depth}")


def _whole(reply: Reply, name: str) -> int:
    value = reply.details.get(name)
    if not isinstance(value, int):
        raise BackendError(f"with the step 'chain', the detail '{name}' must be a whole number")
    return value


def _error(result: Array, problem: Problem, what: str) -> float:
    """The largest; raises Wrong if it is over the tolerance."""
    if result.dtype.kind == "c":
        raise BackendError(f"{what} holds complex numbers")
    if problem.modulus and np.isfinite(result).all():
        # A word of 64 bits wraps by itself, and a double could not hold it.
        result = result if problem.modulus == 2**64 else _residues(result, problem.modulus)
        errors = (result != problem.answer).astype(np.float64)
    else:
        errors = np.abs(result - problem.answer)
    faults = np.argwhere(~(errors <= problem.tolerance))
    if faults.size:
        place = tuple(faults[0])
        allowed = f" (tolerance {problem.tolerance:.2g})" if problem.tolerance else ""
        raise Wrong(
            f"{what} decrypts to {result[place]}, not {problem.answer[place[-1]]}{allowed}, "
            f"in slot {place[-1]}"
        )
    return float(errors.max())


def _residues(values: Array, modulus: int) -> Array:
    wide = values if values.dtype == np.uint64 else values.astype(np.result_type(values, np.int64))
    return np.asarray(wide % modulus)
