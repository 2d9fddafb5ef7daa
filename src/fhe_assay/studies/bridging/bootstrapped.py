"""The alternative to bridging: a scheme that bootstraps every step, so that depth is free."""

import numpy as np

from fhe_assay.api import (
    Bench,
    DistinctRounds,
    Forecast,
    Metric,
    Metrics,
    Reply,
    Skip,
    Task,
    Trial,
    Variant,
    Wrong,
)
from fhe_assay.circuits import FORMAT_VERSION, Circuit, Op, Program, Style
from fhe_assay.circuits.circuit import BINARY, Gate, Integers
from fhe_assay.studies.bridging.bfv.cost import LevelledCosts
from fhe_assay.studies.bridging.checks import check_in_clear, mismatch
from fhe_assay.studies.bridging.job import COLUMNS, TOO_LONG, Sample
from fhe_assay.studies.bridging.trial import P

VARIANTS = {
    "gates": Variant("the program as bootstrapped Boolean gates, on one value"),
    "radix": Variant("the benchmark written for a library's own integers, on one value"),
}
STYLE = Style(bridged=False, tuned=False, folded=True)

_CALIBRATION_GATES = 32


class CircuitCosts(LevelledCosts):
    """With those for each gate of the Boolean circuit. They decide what is run."""

    gate_seconds: float = 0.015
    radix_gate_seconds: float = 0.008


class BooleanProgram:
    """Ripple circuits with public constants: every gate costs a bootstrap, whatever its depth."""

    def __init__(self, program: Program, max_seconds: float, costs: CircuitCosts) -> None:
        self.program = program
        self._max_seconds = max_seconds
        self._gate_seconds = {"gates": costs.gate_seconds, "radix": costs.radix_gate_seconds}
        self.traced = program.trace(STYLE, 2)
        # A NOT needs no bootstrap.
        self.gates = sum(op in BINARY for op, _, _ in self.traced.circuit.gates)

    def is_too_long(self, variant: str) -> bool:
        return self.gates * self._gate_seconds[variant] > self._max_seconds

    def forecast(self, variant: str) -> Forecast:
        gates = _CALIBRATION_GATES if self.is_too_long(variant) else self.gates
        return Forecast(0.1 + gates * self._gate_seconds[variant], memory_gb=1, setup_seconds=1.5)


class BootstrappedTrial(Trial[P]):
    def __init__(self, task: Task[P], bench: Bench, boolean: BooleanProgram) -> None:
        super().__init__(task, bench)
        self._boolean = boolean
        # The columns that the batched variants get in their first round.
        self._batch = Sample.random(boolean.program, task.rng("inputs", 0))
        self._columns = DistinctRounds(
            lambda number, attempt: int(task.rng("column", number, attempt).integers(COLUMNS)),
            lambda column: self._batch.expected[:, column],
        )

    def setup(self) -> Metrics:
        return self.bench.backend().setup(args={"format": FORMAT_VERSION}).measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        try:
            batch, column = self._batch, [self._columns(round_number)]
        except Skip:
            if variant == "radix":
                raise
            # The program's answer hardly ever changes, so another circuit must show the work.
            gates: list[Gate] = [(Op.INPUT, 0, 0), (Op.INPUT, 0, 1), (Op.ADD, 0, 1)]
            probe, inputs = Circuit(2, gates, [2]), np.array([[1], [round_number % 2]])
            self._execute(probe, inputs, probe.evaluate(inputs))
            batch, column = self._batch, [round_number % COLUMNS]
        values = {name: array[..., column] for name, array in batch.values.items()}
        sample = Sample(values, batch.expected[:, column])
        found = self._radix(sample) if variant == "radix" else self._gates(sample)
        return {**found, "slots": 1}

    def _radix(self, sample: Sample) -> Metrics:
        arguments = self._boolean.program.arguments.items()
        public = {name: value for name, value in arguments if name not in sample.values}
        values = {name: _as_int64(array.ravel()) for name, array in sample.values.items()}
        reply = self.bench.backend().run("radix", values, public)
        return _checked(reply, _as_int64(sample.expected))

    def _gates(self, sample: Sample) -> Metrics:
        traced, gates = self._boolean.traced, self._boolean.gates
        check_in_clear(traced, sample)
        count = {"gates": Metric(gates, basis="simulated")}
        if self._boolean.is_too_long("gates"):
            seconds = gates * self._seconds_a_gate()
            return {**count, "evaluate_cpu": Metric(seconds, basis="modelled", note=TOO_LONG)}
        expected = traced.encode_results(sample.expected)
        return {**count, **self._execute(traced.circuit, traced.encode(sample.values), expected)}

    def _seconds_a_gate(self) -> float:
        chain: list[Gate] = [(Op.INPUT, 0, 0), (Op.INPUT, 0, 1)]
        chain += [(Op.ADD if i % 2 else Op.MUL, i, i + 1) for i in range(_CALIBRATION_GATES)]
        circuit, inputs = Circuit(2, chain, [len(chain) - 1]), np.ones((2, 1), dtype=np.int64)
        spent = self._execute(circuit, inputs, circuit.evaluate(inputs))
        return spent["evaluate_cpu"] / _CALIBRATION_GATES

    def _execute(self, circuit: Circuit, inputs: Integers, expected: Integers) -> dict[str, float]:
        reply = self.bench.backend().run("gates", circuit.arrays() | {"inputs": inputs})
        return _checked(reply, expected)


def _as_int64(numbers: Integers) -> Integers:
    """Unsigned words of 64 bits travel as the signed ones with the same bits."""
    return numbers.astype(np.uint64).view(np.int64) if numbers.dtype == object else numbers


def _checked(reply: Reply, expected: Integers) -> dict[str, float]:
    if fault := mismatch(reply.array("results", [len(expected)])[:, None], expected):
        raise Wrong(f"decrypted {fault}")
    return {**reply.measurements(), "decrypts": 1}
