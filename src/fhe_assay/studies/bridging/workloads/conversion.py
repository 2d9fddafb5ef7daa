"""The workload `conversion`: one value from bit-level to modular form, or back (§4.2)."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from fhe_assay.api import Task
from fhe_assay.circuits import Input, Program, SecureMod, Word, WordType, conversions
from fhe_assay.circuits.context import MAX_WIDTH, current_tracer, is_tracing
from fhe_assay.studies.bridging.base import CircuitWorkload
from fhe_assay.studies.bridging.job import Job, JobParams
from fhe_assay.studies.bridging.plan import VARIANTS


class ConversionParams(JobParams):
    to: Literal["modular", "bits"] = "modular"
    width: int = Field(8, ge=2, le=MAX_WIDTH)
    signed: bool = False


def _to_modular(value: Any) -> Any:
    return SecureMod(value)


def _to_bits(value: Any) -> Any:
    return Word(value)


def _one_search_step(value: Any, word: WordType) -> Any:
    """The turn of Listing 8's loop that looks for 1. Every other turn costs the same."""
    if not is_tracing():
        return value == 1
    logic = current_tracer().logic
    return Word().of(conversions.search_step(logic, value.wire, 1, word.width, word.signed))


class Conversion(CircuitWorkload[ConversionParams]):
    summary = "Converts between SecureMod and SecureUint or SecureInt."
    Params = ConversionParams
    variants: ClassVar = {name: VARIANTS[name] for name in ("bridged", "bridged-tuned")}
    model_variants = tuple(variants)

    def job(self, task: Task[ConversionParams]) -> Job:
        params, t = task.params, task.params.plain_modulus
        word = WordType(params.width, params.signed)
        if params.to == "modular":
            return Job(Program(_to_modular, {"value": Input()}, word), params)
        high = t // 2 if word.signed else t - 1
        residue = Input(SecureMod, low=max(word.low, high + 1 - t), high=min(word.high, high))
        if conversions.search_multiplications(t, word.width) > conversions.MAX_SEARCH:
            step = Program(_one_search_step, {"value": residue, "word": word}, word)
            return Job(step, params, repeats=t - 1)
        return Job(Program(_to_bits, {"value": residue}, word), params)

    def skip_reason(self, task: Task[ConversionParams], variant: str) -> str | None:
        params, t = task.params, task.params.plain_modulus
        if params.to == "modular" and 1 << params.width > t:
            return f"{params.width} bits do not fit in plain_modulus {t}"
        if params.to == "bits" and not conversions.is_prime(t):
            return f"Fermat's test needs a prime plain_modulus, and {t} is not prime"
        return None


WORKLOAD = Conversion()
