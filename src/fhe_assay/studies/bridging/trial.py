"""Running a job's circuit on a levelled scheme, or modelling it, and checking what comes back."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import asdict
from functools import lru_cache
from typing import TypeVar

import numpy as np

from fhe_assay.api import (
    BackendError,
    Bench,
    Metric,
    Metrics,
    Reply,
    RlweKey,
    Settings,
    Skip,
    Task,
    Trial,
    Vetted,
    Wrong,
    modulus_limit,
)
from fhe_assay.circuits import FORMAT_VERSION, Circuit, Op
from fhe_assay.circuits.circuit import Integers
from fhe_assay.studies.bridging.bfv.cost import Calibration, Unit, total_seconds
from fhe_assay.studies.bridging.bfv.parameters import Fit
from fhe_assay.studies.bridging.bfv.ring import RING_DEGREES
from fhe_assay.studies.bridging.checks import check_in_clear, mismatch
from fhe_assay.studies.bridging.job import COLUMNS, TOO_DEEP, Job, JobParams, Sample
from fhe_assay.studies.bridging.plan import Plan, style_of

P = TypeVar("P", bound=JobParams)
Found = dict[str, float | Metric]

# Counts of gates and scores of a whole sample, from which no value of the data follows.
_PUBLIC_NAMES = (
    *("*additions", "*subtractions", "*multiplications", "repeats", "ring_degree", "decrypts"),
    *("predicted_*", "prime_bits", "unit_seconds", "*accuracy", "false_positive_ratio"),
    *("members_found", "non_members_queried", "total_depth"),
)


class CircuitTrial(Trial[P]):
    def __init__(
        self, task: Task[P], bench: Bench, job: Job, draw: Callable[[np.random.Generator], Sample]
    ) -> None:
        super().__init__(task, bench)
        self.public_names = _PUBLIC_NAMES
        self._job = job
        self._plans = {variant: job.plan(variant) for variant in task.variants}
        # The variants of a process share a ring, and within a round its inputs and unit costs.
        self._ring = self._plans[task.variants[0]].fit.ring
        self._sample = lru_cache(1)(lambda round_number: draw(task.rng("inputs", round_number)))
        self._costs = lru_cache(1)(self._calibrate)
        self._slots = self._ring.slots
        self._degree = {"ring_degree": self._ring.degree}
        # Reported by a backend that chose its own primes, to which the noise model does not apply.
        self._max_depth: int | None = None
        self._traced_right: set[str] = set()

    def setup(self) -> Metrics:
        if self.task.is_model:
            return {}
        first, backend = self.task.variants[0], self.bench.backend()
        is_tuned = style_of(first).tuned
        degrees = (self._ring.degree,) if self.ring_degree(first) else RING_DEGREES
        reply = backend.setup(
            args=Settings(
                format=FORMAT_VERSION,
                plain_modulus=self._ring.plain_modulus,
                ring_degree=self._ring.degree,
                prime_bits=self._ring.prime_bits,
                depth=self._plans[first].noise_depth if is_tuned else None,
                rings=[{"degree": n, "modulus_bits": modulus_limit(n)} for n in degrees],
            )
        )
        if not isinstance(slots := reply.details.get("slots"), int) or slots < 1:
            raise BackendError(f"the set-up must report its number of `slots`, not {slots!r}")
        self._slots, self._max_depth = slots, reply.details.get("max_depth")
        keys = [key for key in backend.keys[None] if isinstance(key, RlweKey)]
        self._degree = {"ring_degree": keys[0].ring_degree} if keys else {}
        return reply.measurements()

    def ring_degree(self, variant: str) -> int | None:
        return None if self._job.chooses_ring(variant) else self._ring.degree

    def run(self, variant: str, round_number: int) -> Metrics:
        planned, sample = self._plans[variant], self._sample(round_number)
        counts = self._counts(planned, sample)
        self.public_names = (*_PUBLIC_NAMES, *sample.facts)
        if self.task.is_model:
            assessed = sample.assess(check_in_clear(planned.traced, sample))
            return {**counts, **_predictions(planned), **assessed}
        if variant not in self._traced_right:
            check_in_clear(planned.traced, sample, COLUMNS)
            self._traced_right.add(variant)
        if self._max_depth is None:
            return counts | self._run_as_planned(variant, round_number)
        return counts | self._run_under_own_primes(variant, round_number, self._max_depth)

    def _run_as_planned(self, variant: str, round_number: int) -> Found:
        planned = self._plans[variant]
        self.bench.details[variant]["prime_bits"] = list(self._ring.prime_bits)
        found = _predictions(planned)
        if reason := self._job.reason_to_model(variant, planned):
            time = self._modelled(variant, round_number, reason, planned.fit.fails)
            return found | {"evaluate_cpu": time, "predicted_cpu": time}
        # A circuit that is run to see it fail may lie in a ring too small for the calibration.
        with nullcontext() if planned.fit.decrypts else suppress(Skip):
            found["predicted_cpu"] = self._modelled(variant, round_number)
        return found | self._measure(variant, round_number, planned.fit)

    def _run_under_own_primes(self, variant: str, round_number: int, max_depth: int) -> Found:
        planned = self._plans[variant]
        too_deep = planned.noise_depth > max_depth
        reason = TOO_DEEP if too_deep else self._job.too_long(variant, planned)
        if style_of(variant).tuned:
            if self._job.tuning != "all":
                raise Skip("a library that chooses its own primes has no steps of `tuning`")
            if reason:
                raise Skip(reason)
            return self._measure(variant, round_number)
        # These libraries shed primes on their own, so a ratio needs this figure on both sides.
        note = ", ".join(filter(None, (reason, "every gate at the full modulus")))
        time = self._modelled(variant, round_number, note, too_deep)
        if reason:
            return {"evaluate_cpu": time, "full_modulus_cpu": time}
        run = self._measure(variant, round_number)
        return {**run, "predicted_cpu": time, "full_modulus_cpu": time}

    def _counts(self, planned: Plan, sample: Sample) -> Found:
        counts = asdict(planned.counts)
        if (repeats := self._job.repeats) > 1:
            counts |= self._job.totals(planned.counts) | {"repeats": repeats}
        counts |= sample.facts
        exact = {
            name: count if isinstance(count, Metric) else Metric(count, basis="simulated")
            for name, count in counts.items()
        }
        return {**exact, "slots": self._slots, **self._degree}

    def _modelled(
        self, variant: str, round_number: int, note: str = "", too_deep: bool = False
    ) -> Metric:
        planned, costs = self._plans[variant], self._costs(round_number)
        self.bench.details[variant]["unit_seconds"] = [
            [unit.op.name, unit.level, unit.quadratic, unit.square, float(costs[unit])]
            for unit in planned.units
        ]
        seconds = total_seconds(planned.units, costs)
        return Metric(seconds, basis="modelled", note=note, too_deep=too_deep)

    def _measure(self, variant: str, round_number: int, fit: Fit | None = None) -> Found:
        """`fit` says what to expect of the noise; without one, the circuit must decrypt."""
        planned, sample = self._plans[variant], self._sample(round_number)
        inputs = planned.traced.encode(sample.values)
        reply, rows = self._execute(variant, planned.fit.circuit, inputs)
        # Rows, not integers: decoding wraps, and so could hide a ciphertext that is not a bit.
        fault = mismatch(rows, planned.traced.encode_results(sample.expected))
        found: Found = {"decrypts": Metric(not fault, combine="min")}
        if "noise_budget_bits" in reply.metrics:
            found["noise_budget_bits"] = reply.metrics["noise_budget_bits"]
        may_fail, must_fail = (not fit.decrypts, fit.fails) if fit else (False, False)
        if must_fail and not fault:
            raise Wrong("the circuit decrypts, though it was predicted not to", found)
        if fault and not may_fail:
            raise Wrong(Vetted(f"decrypted {fault.if_private}", f"decrypted {fault}"), found)
        if fault or (sample.expected == sample.expected[:, :1]).all():
            self._probe(variant, round_number)
        if must_fail:
            # Noise changes no gate's time, so this is what a paper that checks no answer reports.
            times = reply.measurements()
            clocks = ("evaluate_cpu", "evaluate_wall")
            return found | {c: Metric(times[c], note=TOO_DEEP, too_deep=True) for c in clocks}
        if fault:
            return found
        columns = sample.expected.shape[1]
        whole = self._slots >= columns
        assessed = sample.assess(planned.traced.decode(rows[:, :columns])) if whole else {}
        return {**reply.measurements(), **found, **assessed}

    def _probe(self, variant: str, round_number: int) -> None:
        """A sum of random inputs, for where the circuit's own answer cannot show any work."""
        t = self._ring.plain_modulus
        circuit = Circuit(t, [(Op.INPUT, 0, 0), (Op.INPUT, 0, 1), (Op.ADD, 0, 1)], [2])
        inputs = self.task.rng("probe", round_number).integers(t, size=(2, COLUMNS))
        # Where there is one slot, only the first column counts.
        inputs[:, 0] = 1, round_number % t
        if fault := mismatch(self._execute(variant, circuit, inputs)[1], circuit.evaluate(inputs)):
            raise Wrong(Vetted(f"a sum of two inputs decrypted {fault}"))

    def _calibrate(self, round_number: int) -> dict[Unit, float]:
        units = {unit: n for planned in self._plans.values() for unit, n in planned.units.items()}
        calibration = Calibration.of(units, self._ring)
        if self._max_depth is None and not Fit.of(calibration.circuit, self._ring).decrypts:
            raise Skip(
                f"plain_modulus {self._ring.plain_modulus} leaves no room for one product at "
                f"ring_degree {self._ring.degree}"
            )
        rng = self.task.rng("calibration", round_number)
        inputs = rng.integers(1, self._ring.plain_modulus, size=(2, COLUMNS))
        reply, rows = self._execute(self.task.variants[0], calibration.circuit, inputs)
        if fault := mismatch(rows, calibration.circuit.evaluate(inputs)):
            raise Wrong(Vetted(f"the calibration decrypted {fault}"))
        seconds = reply.array("gate_seconds", [len(calibration.circuit.gates)])
        most = reply.most_cpu_seconds
        if not (seconds.min() >= 0 and 0 < seconds.sum() <= most):
            raise BackendError(
                Vetted(
                    f"'gate_seconds' run from {seconds.min():.3g} s and sum to {seconds.sum():.3g} "
                    f"s, in a request that had room for {most:.3g} s"
                )
            )
        return calibration.costs(seconds)

    def _execute(self, variant: str, circuit: Circuit, inputs: Integers) -> tuple[Reply, Integers]:
        reply = self.bench.backend().run(variant, circuit.arrays() | {"inputs": inputs})
        return reply, reply.array("results", (len(circuit.outputs), self._slots))


def _predictions(planned: Plan) -> Found:
    return {
        "predicted_budget_bits": Metric(round(planned.fit.budget_bits, 1), basis="modelled"),
        "predicted_decrypts": Metric(planned.fit.decrypts, basis="modelled"),
    }
