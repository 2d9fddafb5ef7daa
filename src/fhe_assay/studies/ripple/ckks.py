"""The smallest 128-bit CKKS ring for a Chebyshev series, its noise, and its counted work."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from fhe_assay.api import Model, modulus_limit
from fhe_assay.studies.ripple.chebyshev import Series

_RING_DEGREES = (4096, 8192, 16384, 32768)
_LEAST_SCALE_BITS = 30
# The result is at most 1 in magnitude, and the first prime holds it with its sign.
_HEADROOM_BITS = 3
# A slot's noise is a product of two Gaussians, and passes this many deviations once in 2^65.
_DEVIATIONS = 32
# In the unit of cost.py, for 16384 coefficients, from a profile of Lattigo 6.2 on the same core.
_PRODUCT, _TERM = 0.007, 0.004


class Needs(Model):
    """What a library's evaluator asks of the chain: its reply to the step `plan`."""

    levels: int = Field(ge=1, le=64)
    special_bits: int = Field(default=30, ge=0, le=120)
    most_scale_bits: int = Field(default=56, ge=_LEAST_SCALE_BITS, le=56)

    @classmethod
    def least(cls, degree: int) -> "Needs":
        return cls(levels=degree.bit_length())


@dataclass(frozen=True)
class Chain:
    """A first prime, a prime of the scale's size for each level, and one special prime."""

    ring_degree: int
    levels: int
    scale_bits: int
    first_bits: int
    special_bits: int

    @property
    def slots(self) -> int:
        return self.ring_degree // 2

    @property
    def modulus_bits(self) -> int:
        return self.first_bits + self.levels * self.scale_bits + self.special_bits

    @property
    def memory_gb(self) -> float:
        """With the stored powers of the input, the key, and room for a garbage collector."""
        ciphertexts = 3 * 2 ** (self.levels / 2) + 4 * self.levels
        return 0.05 + ciphertexts * 16 * self.ring_degree * (self.levels + 1) / 1e9

    def noise_bound(self, series: Series) -> float:
        """Statistical, and to first order. The series is evaluated divided by its size.

        A rescaling rounds, with a deviation of n/6 in a slot under a uniform ternary secret. T_k
        amplifies the roundings that made it at most 4k² times, and each term may add one more.
        """
        deviation = self.ring_degree / 6 / 2.0**self.scale_bits
        return _DEVIATIONS * deviation * (4 * series.steepness + (series.degree + 1) * series.size)

    def units(self, degree: int) -> float:
        """Of one ciphertext: products of the baby and giant steps, and a scalar one a term."""
        baby_steps = 1 << ((degree.bit_length() + 1) // 2)
        # Powers are made near the top of the chain, and parts are joined near its bottom.
        high, low = self.levels + 1, self.levels / 3 + 3
        products = (baby_steps + self.levels / 2 - 2) * high * (high + 6)
        products += math.ceil(degree / baby_steps) * low * (low + 6)
        return self.ring_degree / 16384 * (_PRODUCT * products + _TERM * degree * low)


def chains(needs: Needs) -> Iterator[Chain]:
    """By rising ring degree, each with the largest scale that it holds at 128 bits."""
    for degree in _RING_DEGREES:
        # A library's primes may lie just above their power of two.
        room = modulus_limit(degree) - 1 - needs.special_bits - _HEADROOM_BITS
        scale = min(room // (needs.levels + 1), needs.most_scale_bits)
        if scale >= _LEAST_SCALE_BITS:
            yield Chain(degree, needs.levels, scale, scale + _HEADROOM_BITS, needs.special_bits)
