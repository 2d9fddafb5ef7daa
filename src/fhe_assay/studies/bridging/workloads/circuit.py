"""The workload `circuit`: one of the paper's benchmarks, or a user's program."""

from pathlib import Path
from typing import ClassVar

from pydantic import Field

from fhe_assay.api import Bench, Forecast, InputError, Task, Trial, unknown
from fhe_assay.circuits import Program, WordType
from fhe_assay.circuits.context import MAX_WIDTH
from fhe_assay.studies.bridging import bootstrapped
from fhe_assay.studies.bridging.base import CircuitWorkload, as_input_error
from fhe_assay.studies.bridging.checks import disagreement
from fhe_assay.studies.bridging.job import TOO_LONG, Job, JobParams
from fhe_assay.studies.bridging.plan import VARIANTS, style_of
from fhe_assay.studies.bridging.programs import fib, log, mux, pks, sor
from fhe_assay.studies.bridging.programs import max as maximum

BENCHMARKS = {"fib": fib, "log": log, "max": maximum, "mux": mux, "pks": pks, "sor": sor}
_LEAST_BENCHMARK_WIDTH = 4


class CircuitParams(JobParams):
    program: str
    """A benchmark's name, or a Python file."""
    width: int = Field(8, ge=1, le=MAX_WIDTH)
    signed: bool = False


def load_program(program: str | Path, word: WordType) -> Program:
    """A benchmark by its name, or the program in a file."""
    if isinstance(program, Path):
        return Program.load(program, word)
    if program.lower() not in BENCHMARKS:
        raise InputError(f"params.program: {unknown('program', program, BENCHMARKS)}, or FILE.py")
    return Program.define(vars(BENCHMARKS[program.lower()]), word)


class Circuit(CircuitWorkload[CircuitParams]):
    summary = "Runs a program written with the secure types."
    Params = CircuitParams
    variants: ClassVar = VARIANTS | bootstrapped.VARIANTS
    files_hold_data = False

    def input_files(self, params: CircuitParams) -> list[str]:
        return [params.program] if params.program.lower().endswith(".py") else []

    def job(self, task: Task[CircuitParams]) -> Job:
        params = task.params
        source = task.files.get(params.program, params.program)
        return Job(load_program(source, WordType(params.width, params.signed)), params)

    def skip_reason(self, task: Task[CircuitParams], variant: str) -> str | None:
        params, is_file = task.params, bool(self.input_files(task.params))
        if variant == "radix" and is_file:
            return "only the six benchmarks are written for radix integers"
        if variant == "radix" and self._boolean(task).is_too_long(variant):
            return TOO_LONG
        is_bridged = variant not in bootstrapped.VARIANTS and style_of(variant).bridged
        if is_bridged and not is_file and 1 << params.width > params.plain_modulus:
            return f"{params.width} bits do not fit in plain_modulus {params.plain_modulus}"
        return None

    def validate(self, task: Task[CircuitParams]) -> None:
        params = task.params
        if not self.input_files(params) and params.width < _LEAST_BENCHMARK_WIDTH:
            raise InputError(
                f"params.width: the benchmarks need {_LEAST_BENCHMARK_WIDTH} bits or more, "
                f"not {params.width}"
            )
        with as_input_error("params.program"):
            job = self.job(task)
            if not self.input_files(params):
                return
            sample = self.sample(task, job, task.rng("inputs", 0))
            for variant in task.variants:
                is_boolean = variant in bootstrapped.VARIANTS
                traced = (self._boolean(task) if is_boolean else job.plan(variant)).traced
                if fault := disagreement(traced, sample):
                    raise InputError(f"params.program: {params.program}, {variant}: {fault}")

    def key_group(self, task: Task[CircuitParams], variant: str) -> str:
        return variant if variant in bootstrapped.VARIANTS else super().key_group(task, variant)

    def forecast(self, task: Task[CircuitParams], variant: str) -> Forecast:
        if variant in bootstrapped.VARIANTS:
            return self._boolean(task).forecast(variant)
        return super().forecast(task, variant)

    def start(self, task: Task[CircuitParams], bench: Bench) -> Trial[CircuitParams]:
        if task.variants[0] in bootstrapped.VARIANTS:
            return bootstrapped.BootstrappedTrial(task, bench, self._boolean(task))
        return super().start(task, bench)

    def _boolean(self, task: Task[CircuitParams]) -> bootstrapped.BooleanProgram:
        with as_input_error("params.program"):
            return bootstrapped.BooleanProgram(self.job(task).program, task.params.max_seconds)


WORKLOAD = Circuit()
