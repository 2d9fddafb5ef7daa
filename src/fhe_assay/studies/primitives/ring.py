"""From a ring degree and a depth to the primes that every library is asked for."""

import math
from dataclasses import dataclass
from functools import cache

from fhe_assay.api import modulus_limit
from fhe_assay.studies.primitives.noise import Noise, fresh_deviation, largest_dot_product
from fhe_assay.studies.primitives.parameters import OperationParams

BOOTSTRAP_DEGREE, BOOTSTRAP_WEIGHT = 2**16, 192
"""The least ring that holds a stock CKKS bootstrap, and the weight of that one's secret."""
_WIDEST_PRIME, _NARROWEST_BFV_PRIME = 60, 30
_USUAL_SCALE, _LEAST_SCALE = 40, 20
_LARGEST_DEGREE = 2**17


@dataclass(frozen=True)
class Ring:
    degree: int
    depth: int
    limit: int
    """The most bits of all primes, the special ones included."""
    modulus_bits: tuple[int, ...]
    """The size of each prime of a fresh ciphertext."""
    plain_modulus: int = 0
    scale_bits: int = 0

    @property
    def slots(self) -> int:
        return self.degree if self.plain_modulus else self.degree // 2

    @property
    def noise(self) -> Noise:
        return Noise(self.degree, self.depth, self.scale_bits, self._room)

    @property
    def fits(self) -> bool:
        """With at least one special prime, as wide as any other."""
        return max(self.modulus_bits) <= min(self._room, _WIDEST_PRIME)

    @property
    def holds_dot_product(self) -> bool:
        spare = sum(self.modulus_bits[:-1]) - self.scale_bits
        return bool(self.plain_modulus) or spare >= _headroom(self.degree)

    @property
    def _room(self) -> int:
        return self.limit - sum(self.modulus_bits)


def limit_of(params: OperationParams, weight: int | None = None) -> int:
    """One bit under the table's, since a prime may lie just above its power of two."""
    degree = max(params.ring_degree or 0, BOOTSTRAP_DEGREE * params.insecure)
    return modulus_limit(degree, weight) - 1


@cache
def ring_of(params: OperationParams) -> Ring | None:
    """None where no modulus within the limit bears the depth."""
    degree, depth, limit = params.ring_degree, params.depth, limit_of(params)
    if degree is None or depth is None:
        return None
    if params.scheme == "ckks":
        rings = _ckks(degree, depth, limit, params.scale_bits)
        return next((ring for ring in rings if ring.fits and ring.noise.bearable), None)
    t = params.plain_modulus or (65537 if degree <= 2**15 else 786433)
    chains = _bfv(degree, depth, t) if params.scheme == "bfv" else [_bgv(degree, depth, t)]
    rings = [Ring(degree, depth, limit, chain, plain_modulus=t) for chain in chains]
    return next((ring for ring in rings if ring.fits), None)


def why_none(params: OperationParams) -> str:
    """For parameters that have no ring: the nearest that do."""
    degree, depth = params.ring_degree or 0, params.depth or 0
    larger = (
        degree << shift for shift in range(1, (_LARGEST_DEGREE // max(degree, 1)).bit_length())
    )
    t = params.plain_modulus
    tries = {
        "depth": range(depth - 1, 0, -1),
        "ring_degree": [each for each in larger if not t or t % (2 * each) == 1],
    }
    remedies = []
    for key, values in tries.items():
        if found := next((v for v in values if ring_of(params.model_copy(update={key: v}))), None):
            remedies.append(f"{key} {found}")
    given = {"scale_bits": params.scale_bits, "plain_modulus": t}
    fixed = [f"{key} {value}" for key, value in given.items() if value]
    if fixed and ring_of(params.model_copy(update=dict.fromkeys(given))):
        remedies.append(f"the default in place of {fixed[0]}")
    return (
        f"no modulus of up to {limit_of(params)} bits bears depth {depth} in {params.scheme} at "
        f"ring degree {degree}; try {', or '.join(remedies) or 'a larger ring and less depth'}"
    )


def _headroom(degree: int) -> int:
    """The bits by which the first prime exceeds the scale, so that it holds a dot product."""
    return math.ceil(math.log2(2 * largest_dot_product(degree // 2)))


def _ckks(degree: int, depth: int, limit: int, scale_bits: int | None) -> list[Ring]:
    """First a scale that leaves room for a special prime of 60 bits, as some libraries need."""
    headroom = _headroom(degree)
    roomy = (limit - headroom - _WIDEST_PRIME) // (depth + 1)
    tight = (limit - 2 * headroom) // (depth + 2)
    scales = [scale_bits] if scale_bits else [min(_USUAL_SCALE, each) for each in (roomy, tight)]
    return [
        Ring(degree, depth, limit, (min(_WIDEST_PRIME, s + headroom), *[s] * depth), scale_bits=s)
        for s in scales
        if s >= _LEAST_SCALE
    ]


def _bgv(degree: int, depth: int, t: int) -> tuple[int, ...]:
    # A level squares a slot's noise, divides it by its prime, and adds a rounding of deviation
    # t·n/√18. That stays stable while no rounding reaches 3/4 of the prime: 19 deviations here.
    level = math.ceil(math.log2(6 * t * degree))
    # The first prime holds a dot product: n times a key switch's noise of about 2t√n, by far.
    first = math.ceil(math.log2(200 * t * degree**1.5))
    return first, *[level] * depth


def _bfv(degree: int, depth: int, t: int) -> list[tuple[int, ...]]:
    """The same modulus from the fewest primes first; narrower ones need less for special primes."""
    fresh = math.log2(16 * t * fresh_deviation(degree))
    # A square multiplies the noise by 2t·(c₀ + c₁·s)/q. The powers of s add √(depth!), and half a
    # bit a level allows for keys that are noisier than the mean.
    level = math.log2(2 * t * degree / math.sqrt(18)) + 0.5
    chain = depth * level + math.log2(math.factorial(depth)) / 2 + 1
    bits = fresh + max(chain, level + math.log2(2 * degree))
    counts = range(math.ceil(bits / _WIDEST_PRIME), int(bits / _NARROWEST_BFV_PRIME) + 1)
    return [(math.ceil(bits / count),) * count for count in counts]
