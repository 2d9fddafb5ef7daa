"""x < y by Iliashenko and Zucca's univariate polynomial, and by Bridging's comparators."""

from functools import cache
from math import isqrt, log2, sqrt
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from fhe_assay.api import Metrics, Variant
from fhe_assay.circuits import Input, Program, SecureMod, SecureUint, Style, WordType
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
    """z·g(z²) + c·z^(p−1), with g by Paterson and Stockmeyer: m halvings, to blocks of k terms."""
    z, g, last = x - y, coefficients(p)[::2], coefficients(p)[-1]
    shapes = [(-(-len(g) // (2**m - 1)), m) for m in range(1, 10)]
    k, m = min(shapes, key=lambda shape: shape[0] + 2 ** (shape[1] - 1) + 2 * shape[1])

    @cache
    def power(n: int) -> Any:
        step = k if n > k else 1
        part = step << max((n - 1) // step, 1).bit_length() - 1
        return z * z if n == 1 else power(part) * power(n - part)

    def at(f: list[int]) -> Any:
        if len(f) <= k + 1:
            return sum((c % p * power(n) for n, c in enumerate(f) if n), f[0] % p)
        # f = (X^half + c)·q + s, where q and s are monic as f is.
        half = (len(f) - 1 + k) // 2
        s, q, c = f[:half], f[half:], [0] * k
        s[half - k] -= 1
        for i in reversed(range(k)):
            c[i] = s[i + half - k] % p
            s[i : i + len(q)] = [a - c[i] * b for a, b in zip(s[i:], q, strict=False)]
        return (power(half) + at(c)) * at(q) + at([*s[: half - k], 1])

    top, differ = k * (2**m - 1), power(len(g))
    odd = z * (at([*g, *[0] * (top - len(g)), 1]) - power(top))
    return [odd + last * differ, 1 - differ][: 1 + equality]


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
    model_variants = ("univariate",)

    def program(self, params: Comparison, variant: str) -> Program:
        main, kind = (univariate, SecureMod) if variant == "univariate" else (bitwise, SecureUint)
        public = {"p": params.plain_modulus, "equality": params.equality}
        return Program(main, {"x": Input(kind), "y": Input(kind), **public}, WordType(params.width))

    def expected(self, params: Comparison, values: Any) -> Any:
        return bitwise(values["x"], values["y"], params.plain_modulus, params.equality)

    def facts(self, params: Comparison, variant: str) -> Metrics:
        if variant != "univariate":
            return {}
        p = params.plain_modulus
        circuit = self.program(params, variant).trace(Style(bridged=True, tuned=True), p).circuit
        excess = circuit.counts.multiplications - sqrt(p - 3) - 1.5 * log2(p - 3)
        return {"even_terms": sum(map(bool, coefficients(p)[1::2])), "excess_products": excess}


WORKLOAD = LessThan()
