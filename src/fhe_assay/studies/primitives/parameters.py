"""The parameters of `operation`."""

from typing import Any, Literal, Self

from flint import fmpz
from pydantic import Field, field_validator, model_validator

from fhe_assay.api import Model

Scheme = Literal["ckks", "bfv", "bgv", "tfhe"]

_OF_RINGS = ("ring_degree", "depth", "digits")
_UNUSED = {
    "ckks": ("plain_modulus",),
    "bfv": ("scale_bits",),
    "bgv": ("scale_bits",),
    "tfhe": (*_OF_RINGS, "scale_bits", "plain_modulus"),
}


class OperationParams(Model):
    """Those that a scheme does not use are None, so that one sweep may cover several schemes."""

    scheme: Scheme = "ckks"
    ring_degree: int | None = Field(16384, ge=1024, le=131072)
    depth: int | None = Field(4, ge=1, le=60)
    """How many multiplications in a row a fresh ciphertext must bear."""
    width: int = Field(8, ge=1, le=64)
    """The bits of a TFHE integer, and of the values that CKKS compares."""
    scale_bits: int | None = Field(None, ge=20, le=58)
    """By default 40, or the most that the depth leaves room for."""
    plain_modulus: int | None = Field(None, ge=3, lt=2**31)
    """By default the least prime that gives a slot to each coefficient, from 65537 on."""
    digits: int | None = Field(None, ge=1, le=61)
    """Of key switching, where a library has the choice. By default its cheapest that fits."""
    insecure: bool = False
    """Give a small ring the modulus that ring degree 2^16 would get."""

    @model_validator(mode="before")
    @classmethod
    def _without_unused(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return given | dict.fromkeys(_UNUSED.get(str(given.get("scheme", "ckks")), ()))

    @field_validator("ring_degree")
    @classmethod
    def _power_of_two(cls, degree: int | None) -> int | None:
        if degree and degree.bit_count() != 1:
            raise ValueError("it must be a power of two")
        return degree

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.scheme == "tfhe":
            return self
        if self.ring_degree is None or self.depth is None:
            raise ValueError(f"{self.scheme} needs a ring_degree and a depth")
        t, order = self.plain_modulus, 2 * self.ring_degree
        if t and (t % order != 1 or not fmpz(t).is_prime()):
            raise ValueError(
                f"plain_modulus: slots need a prime that is 1 modulo {order} (got {t})"
            )
        return self
