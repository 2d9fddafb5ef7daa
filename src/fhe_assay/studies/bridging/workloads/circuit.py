"""The workload `circuit`: one of the paper's benchmarks, or a user's program."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from fhe_assay.api import Bench, Forecast, InputError, Task, Trial, unknown
from fhe_assay.circuits import Program, Style, WordType
from fhe_assay.circuits.context import MAX_WIDTH
from fhe_assay.studies.bridging import bootstrapped
from fhe_assay.studies.bridging.base import CircuitWorkload, as_input_error
from fhe_assay.studies.bridging.exactness import Prover, require_same_function
from fhe_assay.studies.bridging.job import TOO_LONG, Job, JobParams
from fhe_assay.studies.bridging.plan import VARIANTS, Tuning, style_of
from fhe_assay.studies.bridging.programs import fib, log, mux, pks, sor
from fhe_assay.studies.bridging.programs import max as maximum

BENCHMARKS = {"fib": fib, "log": log, "max": maximum, "mux": mux, "pks": pks, "sor": sor}
_LEAST_BENCHMARK_WIDTH = 4


class CircuitParams(JobParams):
    program: str
    """A benchmark's name, or a Python file."""
    width: int = Field(8, ge=1, le=MAX_WIDTH)
    signed: bool = False
    tuning: Tuning = "all"
    """The last step that `bridged-tuned` takes, to show what each is worth."""

    @property
    def is_file(self) -> bool:
        return self.program.lower().endswith(".py")


def load_program(program: str | Path, word: WordType) -> Program:
    """A benchmark by its name, or the program in a file."""
    if isinstance(program, Path):
        return Program.load(program, word)
    if program.lower() not in BENCHMARKS:
        raise InputError(f"params.program: {unknown('program', program, BENCHMARKS)}, or FILE.py")
    return Program.define(vars(BENCHMARKS[program.lower()]), word)


def _unfit(params: CircuitParams, variant: str) -> str:
    """Why the variant has no circuit for this program; empty if it has."""
    if params.is_file:
        return (
            "only the six benchmarks are written for radix integers" if variant == "radix" else ""
        )
    is_bridged = variant not in bootstrapped.VARIANTS and style_of(variant).bridged
    if is_bridged and 1 << params.width > params.plain_modulus:
        return f"{params.width} bits do not fit in plain_modulus {params.plain_modulus}"
    return ""


class Circuit(CircuitWorkload[CircuitParams]):
    summary = "Runs a program written with the secure types."
    Params = CircuitParams
    UnitCosts = bootstrapped.CircuitCosts
    deciding_costs = tuple(UnitCosts.model_fields)
    variants: ClassVar = VARIANTS | bootstrapped.VARIANTS
    files_hold_data = False

    def input_files(self, params: CircuitParams) -> list[str]:
        return [params.program] if params.is_file else []

    def input_identity(self, params: CircuitParams, path: Path) -> str:
        with as_input_error("params.program"):
            program = Program.load(path, WordType(params.width, params.signed))
            return Prover(program).identity(params.plain_modulus)

    def job(self, task: Task[CircuitParams]) -> Job:
        params = task.params
        source = task.files.get(params.program, params.program)
        program = load_program(source, WordType(params.width, params.signed))
        return Job(program, params, tuning=params.tuning)

    def skip_reason(self, task: Task[CircuitParams], variant: str) -> str | None:
        if reason := _unfit(task.params, variant):
            return reason
        return TOO_LONG if variant == "radix" and self._boolean(task).is_too_long(variant) else None

    def validate(self, task: Task[CircuitParams]) -> None:
        params = task.params
        if not params.is_file and params.width < _LEAST_BENCHMARK_WIDTH:
            raise InputError(
                f"params.width: the benchmarks need {_LEAST_BENCHMARK_WIDTH} bits or more, "
                f"not {params.width}"
            )
        with as_input_error("params.program"):
            program = self.job(task).program
        prover = Prover(program)
        circuits = {
            variant: (bootstrapped.STYLE, 2)
            if variant in bootstrapped.VARIANTS
            else (style_of(variant), params.plain_modulus)
            for variant in task.variants
            if not _unfit(params, variant)
        }
        # The checks go from the quickest to the slowest, so that a refusal comes soon.
        checks: list[Callable[[Style, int], None]] = [prover.require_exact]
        if params.is_file:
            checks.insert(0, prover.require_size)
            checks.append(lambda style, t: require_same_function(program.trace(style, t)))
        for check in checks:
            for variant, (style, t) in circuits.items():
                with as_input_error(f"params.program: {params.program}, {variant}"):
                    check(style, t)
        if params.is_file and prover.identity(params.plain_modulus) != self.input_identity(
            params, task.files[params.program]
        ):
            raise InputError(
                f"params.program: {params.program} computes something else each time that it is "
                "loaded, so no result would be its own; seed its random numbers"
            )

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
        costs = task.unit_costs(bootstrapped.CircuitCosts)
        with as_input_error("params.program"):
            return bootstrapped.BooleanProgram(
                self.job(task).program, task.params.max_seconds, costs
            )


WORKLOAD = Circuit()
