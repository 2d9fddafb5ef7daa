"""The parameters of `encrypt`, and what follows from them and from the size of the values."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from fhe_assay.api import InputError, Model, Vetted
from fhe_assay.studies.zinc.remedies import remedy

Scheme = Literal["ckks", "bfv", "bgv"]
PACKED = ("packed", "packed-tuned")
"""The variants whose values share a ciphertext."""

# Up to 32768 these are the sizes of SEAL's default primes, which the paper uses.
_DEFAULT_MODULUS_BITS = {
    4096: [36, 36, 37],
    8192: [43, 43, 44, 44, 44],
    16384: [48] * 3 + [49] * 6,
    32768: [55] * 15 + [56],
    65536: [55] * 30 + [56],
}
_ERROR_STDDEV = 3.2
# A slot's error is a sum of products of Gaussians, so its tail falls only exponentially.
_TOLERATED_DEVIATIONS = 32
_LOOSEST_TOLERANCE = 1 / 8
# (a + b) × c with c ≤ 3 takes three bits more than a value; the sign and a margin take two.
_PRODUCT_HEADROOM_BITS = 5
_ADVISED_MODULI = sorted(
    [[bits] * count for bits in (36, 40, 50) for count in (3, 4, 6)]
    + [[60] * count for count in (3, 4, 6, 8, 12, 16, 24, 32, 48, 64)],
    key=sum,
)
# Few and far apart, so that the advice says little of the values' size.
_ADVISED_PLAIN_BITS = (19, 16, 12, 32, 44, 52)


class EncryptParams(Model):
    scheme: Scheme = "ckks"
    ring_degree: int = Field(8192, ge=256, le=131072)
    modulus_bits: list[Annotated[int, Field(ge=20, le=60)]] | None = Field(
        None, min_length=2, max_length=64
    )
    """The size of each prime; the last is kept for key switching."""
    scale_bits: int | None = Field(None, ge=1, le=60)
    """CKKS. By default the size of the primes, or as near as leaves room for one product."""
    plain_modulus: int = Field(786433, ge=3, lt=2**53)
    """BFV and BGV."""
    pivots: int | None = Field(None, ge=2, le=256)
    """Rache's cached powers of two. By default the fewest that hold the values."""
    count: int = Field(16, ge=1, le=2**24)
    """How many random integers to encrypt where the experiment names no data."""
    sample: PositiveInt | None = None
    """Time only this many of the values in a round, and model the total."""
    leakage: bool = False
    whole_file: bool = False
    """Also time a program that encrypts all the values from file to file."""

    @field_validator("ring_degree")
    @classmethod
    def _power_of_two(cls, degree: int) -> int:
        if degree.bit_count() != 1:
            raise ValueError("it must be a power of two")
        return degree

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.modulus_bits is None and self.ring_degree not in _DEFAULT_MODULUS_BITS:
            raise ValueError(
                f"ring_degree: there is no default modulus at {self.ring_degree}; choose one of "
                f"{', '.join(map(str, _DEFAULT_MODULUS_BITS))}, or give modulus_bits"
            )
        if fault := self.fault():
            raise ValueError(f"{fault}; {remedy(self, self.searches(), lambda p: not p.fault())}")
        return self

    def fault(self) -> str:
        """Why no values at all fit; empty if some may."""
        t, degree = self.plain_modulus, self.ring_degree
        for bits in set(self.prime_bits):
            if not _has_ntt_primes(bits, degree, self.prime_bits.count(bits)):
                return (
                    f"modulus_bits: too few primes of {bits} bits are 1 modulo twice the ring "
                    f"degree {degree} (got {self.prime_bits})"
                )
        if self.scheme == "ckks":
            return ""
        if t % (2 * degree) != 1 or not _is_prime(t):
            return f"plain_modulus: slots need a prime that is 1 modulo {2 * degree} (got {t})"
        product_noise = (t * self.fresh_noise) ** 2 * math.sqrt(2 * degree)
        if math.log2(_TOLERATED_DEVIATIONS * product_noise) > self.data_bits:
            return (
                f"plain_modulus: {t} leaves no room for a multiplication in a "
                f"{self.data_bits}-bit modulus"
            )
        return ""

    def searches(self) -> Iterator[dict[str, list[Any]]]:
        """Changes to try. A larger ring comes first, as its default modulus stays secure."""
        others: dict[str, list[Any]] = {"scale_bits": [None]}
        if self.scheme != "ckks":
            steps = (2 * self.ring_degree, 2 * max(_DEFAULT_MODULUS_BITS))
            primes = (_batching_prime(bits, step) for step in steps for bits in _ADVISED_PLAIN_BITS)
            others = {"plain_modulus": list(dict.fromkeys(primes))}
        if self.modulus_bits is None:
            larger = [degree for degree in _DEFAULT_MODULUS_BITS if degree > self.ring_degree]
            yield others | {"ring_degree": larger}
        yield {"modulus_bits": _ADVISED_MODULI} | others

    @property
    def prime_bits(self) -> list[int]:
        return self.modulus_bits or _DEFAULT_MODULUS_BITS[self.ring_degree]

    @property
    def data_bits(self) -> int:
        """The size of a fresh ciphertext's modulus."""
        return sum(self.prime_bits[:-1])

    @property
    def slots(self) -> int:
        return self.ring_degree // 2 if self.scheme == "ckks" else self.ring_degree

    @property
    def ciphertext_bytes(self) -> int:
        return 2 * 8 * self.ring_degree * (len(self.prime_bits) - 1)

    @property
    def fresh_noise(self) -> float:
        """The deviation of a coefficient of e·u + e₀ + e₁·s, for ternary u and s."""
        return _ERROR_STDDEV * math.sqrt(4 * self.ring_degree / 3 + 1)


@dataclass(frozen=True)
class Encoding:
    """The choices that the parameters leave open, settled for values up to a given size."""

    params: EncryptParams
    pivots: int
    scale_bits: int

    @classmethod
    def fit(cls, params: EncryptParams, largest: float, with_rache: bool) -> Self:
        """Raise InputError if no choice holds values of magnitude `largest`."""
        encoding, fault = cls._settle(params, largest, with_rache)
        if fault is None:
            return encoding

        def works(changed: EncryptParams) -> bool:
            return cls._settle(changed, largest, with_rache)[1] is None and not changed.fault()

        advice = remedy(params, params.searches(), works)
        raise InputError(Vetted(f"{fault.if_private}; {advice}", f"{fault}; {advice}"))

    @classmethod
    def _settle(
        cls, params: EncryptParams, largest: float, with_rache: bool
    ) -> tuple[Self, Vetted | None]:
        value_bits = max(2, int(largest).bit_length())
        pivots = params.pivots or value_bits
        if params.scheme != "ckks":
            t = params.plain_modulus
            holds = f"params.plain_modulus: {t} holds values up to ±{t // 2}, and the input"
            fault = Vetted(f"{holds} goes further", f"{holds} reaches {largest:.15g}")
            return cls(params, pivots, 0), fault if largest > t // 2 else None
        if with_rache:
            value_bits = max(value_bits, pivots)
        room = (params.data_bits - value_bits - _PRODUCT_HEADROOM_BITS) // 2
        encoding = cls(params, pivots, params.scale_bits or min(room, *params.prime_bits))
        loosest = encoding.noise_bound("rache" if with_rache else "zinc")
        if encoding.scale_bits <= room and loosest <= _LOOSEST_TOLERANCE:
            return encoding, None
        key = "modulus_bits" if params.modulus_bits else "ring_degree"
        key = "scale_bits" if params.scale_bits else key
        place = f"params.{key}: at {getattr(params, key)}"
        if encoding.scale_bits < room or (params.scale_bits and params.scale_bits == room):
            drowns = f"{place} the noise may reach {loosest:.2g}, which would drown the values"
            return encoding, Vetted(f"{place} the noise would drown the values", drowns)
        held = "values and pivots" if with_rache else "values"
        lack = f"{place}, a {params.data_bits}-bit modulus has no room for a product of"
        return encoding, Vetted(f"{lack} such {held}", f"{lack} {value_bits}-bit {held}")

    def noise_bound(self, variant: str) -> float:
        """The most that noise may move a slot of a fresh ciphertext."""
        if self.params.scheme != "ckks":
            return 0
        # Rache's worst coins take Enc(0) twice, and the pivots -2, 1, -2, 1, ... times.
        # Zinc doubles the errors' variance.
        growth = math.sqrt(2**2 + (2**2 + 1) * self.pivots / 2 if variant == "rache" else 2)
        deviation = growth * self.params.fresh_noise * math.sqrt(self.params.slots)
        return math.ldexp(_TOLERATED_DEVIATIONS * deviation, -max(self.scale_bits, 0))


@cache
def _has_ntt_primes(bits: int, ring_degree: int, wanted: int) -> bool:
    step = 2 * ring_degree
    primes = filter(_is_prime, range(2**bits - step + 1, 2 ** (bits - 1), -step))
    return all(next(primes, None) for _ in range(wanted))


@cache
def _batching_prime(bits: int, step: int) -> int:
    """The first prime above 2^bits that is 1 modulo `step`, a power of two."""
    return next(filter(_is_prime, itertools.count(max(2**bits, step) + 1, step)))


def _is_prime(odd: int) -> bool:
    """Miller and Rabin's test, which these bases make exact below 2^64."""
    twos = ((odd - 1) & (1 - odd)).bit_length() - 1
    return all(
        pow(base, (odd - 1) >> twos, odd) in (0, 1)
        or any(pow(base, (odd - 1) >> shift, odd) == odd - 1 for shift in range(1, twos + 1))
        for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    )
