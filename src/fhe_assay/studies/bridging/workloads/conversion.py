"""The workload `conversion`: one value from bit-level to modular form, or back (§4.2)."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from fhe_assay.api import Task
from fhe_assay.circuits import Input, Program, SecureMod, Word, WordType, conversions
from fhe_assay.circuits.context import MAX_WIDTH, current_tracer, is_tracing
from fhe_assay.studies.bridging import published_conversion
from fhe_assay.studies.bridging.base import CircuitWorkload
from fhe_assay.studies.bridging.job import Job, JobParams, Sample
from fhe_assay.studies.bridging.plan import STYLES, VARIANTS

# Every value is tried on the authors' conversion, which takes a second at this size.
_MOST_PUBLISHED_MODULUS = 2**20


class ConversionParams(JobParams):
    to: Literal["modular", "bits"] = "modular"
    width: int = Field(8, ge=2, le=MAX_WIDTH)
    signed: bool = False
    as_published: bool = False
    """Convert to bits as the authors do, which is wrong for some negative values."""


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


def _convertible(params: ConversionParams) -> range:
    """The values that both a residue and a word can hold."""
    word, t = WordType(params.width, params.signed), params.plain_modulus
    high = t // 2 if word.signed else t - 1
    return range(max(word.low, high + 1 - t), min(word.high, high) + 1)


def _turn_by_turn(step: Program, params: ConversionParams) -> Job:
    t = params.plain_modulus
    if not params.as_published:
        return Job(step, params, repeats=t - 1)
    if not params.signed:
        return Job(step, params, repeats=t)
    readings = {"positive": Input(), "negative": Input()}
    choice = Program(published_conversion.choose_by_sign, readings, step.word)
    return Job(step, params, 2 * t, closing=choice.trace(STYLES["bridged"], t).circuit.counts)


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
        values = _convertible(params)
        residue = Input(SecureMod, low=values[0], high=values[-1])
        if conversions.search_multiplications(t, word.width) > conversions.MAX_SEARCH:
            step = Program(_one_search_step, {"value": residue, "word": word}, word)
            return _turn_by_turn(step, params)
        if params.as_published:
            arguments = {"value": residue, "word": word, "t": t}
            return Job(Program(published_conversion.to_bits, arguments, word), params)
        return Job(Program(_to_bits, {"value": residue}, word), params)

    def sample(self, task: Task[ConversionParams], job: Job, rng: np.random.Generator) -> Sample:
        params, sample = task.params, super().sample(task, job, rng)
        if params.to == "modular" or not params.as_published:
            return sample
        values = _convertible(params)
        wrong = published_conversion.count_wrong(values, job.program.word, params.plain_modulus)
        return replace(sample, facts={"values_tried": len(values), "wrong_values": wrong})

    def skip_reason(self, task: Task[ConversionParams], variant: str) -> str | None:
        params, t = task.params, task.params.plain_modulus
        if params.to == "modular" and 1 << params.width > t:
            return f"{params.width} bits do not fit in plain_modulus {t}"
        if params.to == "bits" and not conversions.is_prime(t):
            return f"Fermat's test needs a prime plain_modulus, and {t} is not prime"
        if params.to == "bits" and params.as_published and t > _MOST_PUBLISHED_MODULUS:
            return f"as_published takes a plain_modulus up to {_MOST_PUBLISHED_MODULUS}, not {t}"
        return None


WORKLOAD = Conversion()
