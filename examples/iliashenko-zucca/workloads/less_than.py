"""x < y by Iliashenko and Zucca's univariate polynomial, and by Bridging's comparators."""

from functools import cache
from math import isqrt
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from fhe_assay.api import Metrics, Variant
from fhe_assay.circuits import Input, Program, SecureMod, SecureUint, WordType
from fhe_assay.studies.bridging.api import JobParams, ProgramWorkload


class Comparison(JobParams):
    plain_modulus: int = Field(257, ge=5, le=65537)
    width: int = Field(7, ge=1, le=15)
    equality: bool = False
    """Also give x == y."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        p = self.plain_modulus
        if any(p % d == 0 for d in range(2, isqrt(p) + 1)) or 2 ** (self.width + 1) > p + 1:
            raise ValueError(f"plain_modulus must be a prime of 2^(width+1) − 1 or more, not {p}")
        return self


@cache
def coefficients(p: int) -> list[int]:
    """Of z, z², … z^(p−1), by Lagrange's formula: 1 where z = x − y is negative, else 0."""
    negative = np.arange((p + 1) // 2, p)
    powers, found = np.ones_like(negative), []
    for _ in range(p - 1):
        found.append(int(-powers.sum() % p))
        powers = powers * negative % p
    return found[::-1]


def univariate(x: Any, y: Any, p: int, equality: bool) -> list[Any]:
    """z·g(z²) + c·z^(p−1), with g evaluated by baby and giant steps."""
    z, odd, last = x - y, coefficients(p)[::2], coefficients(p)[-1]

    def half(n: int) -> int:
        return 1 << (n - 1).bit_length() - 1

    @cache
    def even_power(n: int) -> Any:
        return z * z if n == 1 else even_power(half(n)) * even_power(n - half(n))

    def g(terms: list[int]) -> Any:
        if len(terms) ** 2 <= 2 * len(odd):
            return sum((c * even_power(n) for n, c in enumerate(terms) if n), terms[0])
        split = half(len(terms))
        return g(terms[:split]) + even_power(split) * g(terms[split:])

    differ = even_power((p - 1) // 2)
    return [z * g(odd) + last * differ, 1 - differ][: 1 + equality]


def bitwise(x: Any, y: Any, p: int, equality: bool) -> list[Any]:
    return [x < y, x == y] if equality else [x < y]


class LessThan(ProgramWorkload[Comparison]):
    summary = "Compares two encrypted integers in each slot."
    Params = Comparison
    variants = {
        "bridged": Variant("Bridging's ripple comparator, on a ciphertext for each bit"),
        "bridged-tuned": Variant("the same bits in a tree, in the smallest ring that decrypts"),
        "univariate": Variant("the polynomial, its ring chosen alike", sent_as="bridged-tuned"),
    }

    def program(self, params: Comparison, variant: str) -> Program:
        main, kind = (univariate, SecureMod) if variant == "univariate" else (bitwise, SecureUint)
        public = {"p": params.plain_modulus, "equality": params.equality}
        return Program(main, {"x": Input(kind), "y": Input(kind), **public}, WordType(params.width))

    def expected(self, params: Comparison, values: Any) -> Any:
        return bitwise(values["x"], values["y"], params.plain_modulus, params.equality)

    def facts(self, params: Comparison, variant: str) -> Metrics:
        if variant != "univariate":
            return {}
        return {"even_terms": sum(map(bool, coefficients(params.plain_modulus)[1::2]))}


WORKLOAD = LessThan()
