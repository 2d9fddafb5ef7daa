"""The lines that the harness and a backend exchange; docs/protocol.md explains them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue, NonNegativeFloat, PositiveFloat, PositiveInt

from fhe_assay.schema.base import Model, Name


class RlweKey(Model):
    kind: Literal["rlwe"] = "rlwe"
    label: str = "secret key"
    ring_degree: PositiveInt
    modulus_bits: PositiveFloat
    """Of the largest modulus that the key is used at, key-switching primes included."""
    secret: Literal["ternary", "sparse", "gaussian"] = "ternary"
    hamming_weight: PositiveInt | None = None
    error_stddev: NonNegativeFloat = 3.2


class ClaimedKey(Model):
    """Parameters that our tables do not cover, with the library's own words on them."""

    kind: Literal["claimed"] = "claimed"
    label: str
    claim: str


class SymmetricKey(Model):
    kind: Literal["symmetric"] = "symmetric"
    label: str
    key_bits: PositiveInt


Key = Annotated[RlweKey | ClaimedKey | SymmetricKey, Field(discriminator="kind")]


class SetupRequest(Model):
    protocol: Literal[1] = 1
    op: Literal["setup"] = "setup"
    workload: str
    role: str
    variants: list[str]
    threads: int
    params: dict[str, JsonValue]
    args: dict[str, JsonValue]
    inputs: dict[str, str]


class RunRequest(Model):
    protocol: Literal[1] = 1
    op: Literal["run"] = "run"
    variant: str
    step: str
    args: dict[str, JsonValue]
    inputs: dict[str, str]


class StageTime(Model):
    cpu: NonNegativeFloat
    wall: NonNegativeFloat


class ReplyLine(Model):
    protocol: Literal[1]
    status: Literal["ok", "declined", "error"]
    reason: str = ""
    stages: dict[Name, StageTime] = {}
    metrics: dict[Name, float] = {}
    outputs: dict[str, str] = {}
    keys: list[Key] = []
    details: dict[str, JsonValue] = {}
    build: str = ""
    unoptimised: bool = False
    """It was compiled for debugging; said once, it holds for the whole case."""
