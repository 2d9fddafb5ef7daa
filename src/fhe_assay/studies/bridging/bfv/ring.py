"""BFV parameters, and the noise that each operation adds under them.

Noise is log2 of the standard deviation of a coefficient of SEAL's invariant noise: decryption
fails when a coefficient passes 1/2.
"""

from dataclasses import dataclass
from math import log, log2

from fhe_assay.circuits.conversions import is_prime

# SEAL's default moduli, which the paper uses. The last prime serves key switching alone.
_DEFAULT_PRIME_BITS = {
    4096: (36, 36, 37),
    8192: (43, 43, 44, 44, 44),
    16384: (48, 48, 48, 49, 49, 49, 49, 49, 49),
    32768: (*[55] * 15, 56),
}
RING_DEGREES = tuple(_DEFAULT_PRIME_BITS)

_ERROR_STDDEV = 3.2
# The largest of some thousands of normal coefficients is about four deviations.
_PEAK_BITS = 2


def together(first: float, second: float) -> float:
    """The sum of two independent noises."""
    low, high = (first, second) if first < second else (second, first)
    return high + log2(1 + 4 ** (low - high)) / 2


def budget_bits(noise: float) -> float:
    """What SEAL's `invariant_noise_budget` would say, but negative where it would say zero."""
    return -1 - _PEAK_BITS - noise


@dataclass(frozen=True)
class Ring:
    degree: int
    plain_modulus: int
    prime_bits: tuple[int, ...]

    @classmethod
    def default(cls, degree: int, plain_modulus: int) -> "Ring":
        return cls(degree, plain_modulus, _DEFAULT_PRIME_BITS[degree])

    @property
    def levels(self) -> int:
        """The primes of a fresh ciphertext. A ciphertext's level is the number it has left."""
        return len(self.prime_bits) - 1

    @property
    def slots(self) -> int:
        batches = self.plain_modulus % (2 * self.degree) == 1 and is_prime(self.plain_modulus)
        return self.degree if batches else 1

    def ciphertext_bytes(self, level: int, polynomials: int = 2) -> int:
        return 8 * self.degree * level * polynomials

    def rounding_noise(self, level: int) -> float:
        """Of a fresh ciphertext, and of a switch to this level: a ternary secret times ±1/2."""
        return self._scaled(self.degree / 18, level)

    def key_switch_noise(self, level: int) -> float:
        digits = sum(4.0 ** (bits - self.prime_bits[-1]) / 3 for bits in self.prime_bits[:level])
        return self._scaled(self.degree * (digits * _ERROR_STDDEV**2 + 1 / 18), level)

    def product_growth(self, depth: int) -> float:
        """By how many bits a product amplifies the noise of an operand of that depth."""
        # Each level multiplies the noise by the same secret again. The moments of its Fourier
        # coefficients grow factorially, until the largest of them, about ln n, takes over.
        repeated_secret = min(depth + 2, log(self.degree))
        return log2(self.plain_modulus * self.degree) + log2(repeated_secret / 18) / 2

    def plain_product_growth(self) -> float:
        """The same for a product with a plaintext whose slots differ."""
        return log2(self.plain_modulus) + log2(self.slots / 12 if self.slots > 1 else 1) / 2

    def _scaled(self, variance: float, level: int) -> float:
        return log2(self.plain_modulus) + log2(variance) / 2 - sum(self.prime_bits[:level])
