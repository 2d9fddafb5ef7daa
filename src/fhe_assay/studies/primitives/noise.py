"""How far noise can move a slot of CKKS, for values of magnitude at most 1."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from flint import fmpz

ERROR_STDDEV = 3.2
LOOSEST_TOLERANCE = 1 / 8
"""Beyond it, a check could hardly tell a right answer from a wrong one."""
# A product of Gaussians has a tail that falls only exponentially.
_GAUSSIAN_DEVIATIONS, _PRODUCT_DEVIATIONS = 8, 32
# Encoding and decoding go through an FFT in doubles, which costs the last few of their 53 bits.
_ROUNDING = 2.0**-46


def fresh_deviation(degree: int) -> float:
    """Of a coefficient of e·u + e₀ + e₁·s, for ternary u and s."""
    return ERROR_STDDEV * math.sqrt(4 * degree / 3 + 1)


def largest_dot_product(slots: int) -> float:
    """Twelve deviations of a sum of products of values that are uniform in [-1, 1]."""
    return 4 * math.sqrt(slots)


@dataclass(frozen=True)
class Noise:
    degree: int
    depth: int
    scale_bits: int
    special_bits: int
    """The most that the limit leaves for special primes."""

    @property
    def fresh(self) -> float:
        """Public-key encryption. It also bounds the roundings of encoding and rescaling."""
        in_slot = fresh_deviation(self.degree) * math.sqrt(self.degree / 2)
        return math.ldexp(_PRODUCT_DEVIATIONS * in_slot, -self.scale_bits) + _ROUNDING

    @cached_property
    def drift(self) -> float:
        """The relative error of a library that takes each prime to be the scale itself."""
        scale, on_each_side = 1 << self.scale_bits, self.depth // 2 + 1
        farthest = 0
        for step in (2 * self.degree, -2 * self.degree):
            primes = (q for q in range(scale + 1, scale + scale * step, step) if fmpz(q).is_prime())
            last = next(itertools.islice(primes, on_each_side - 1, None), 0)
            farthest = max(farthest, abs(last - scale))
        return farthest / scale

    @property
    def key_switch(self) -> float:
        """Digits that are not centred have a mean, which one slot sees 2n/π times over."""
        primes = self.depth + 1
        in_digit = min(primes, max(1, self.special_bits // self.scale_bits))
        digits = self.degree / math.pi * math.sqrt(primes * in_digit)
        in_slot = digits * ERROR_STDDEV * math.sqrt(self.degree / 2)
        return math.ldexp(_GAUSSIAN_DEVIATIONS * in_slot, -self.scale_bits)

    @property
    def rotation(self) -> float:
        return self.fresh + self.key_switch

    @property
    def product(self) -> float:
        """Each operand's noise, and the rescaling's."""
        return 3 * self.fresh + self.drift

    @property
    def dot_product(self) -> float:
        """The slots' errors are independent; a key switch's add up to at most twice its worst."""
        slots = self.degree // 2
        products = 3 * self.fresh * math.sqrt(slots) + self.drift * largest_dot_product(slots)
        return products + 2 * math.log2(slots) * self.key_switch

    @property
    def chain(self) -> float:
        """A product at every level, each with a fresh ciphertext."""
        return self.fresh + self.depth * (2 * self.fresh + self.drift)

    @property
    def bearable(self) -> bool:
        return self.rotation <= LOOSEST_TOLERANCE and self.chain <= LOOSEST_TOLERANCE
