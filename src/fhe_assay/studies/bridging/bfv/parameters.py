"""Choosing the smallest 128-bit ring, and the fewest primes, under which a circuit decrypts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2

from fhe_assay.api import modulus_limit
from fhe_assay.circuits.circuit import SOURCES, Circuit, Op
from fhe_assay.studies.bridging.bfv import noise, schedule
from fhe_assay.studies.bridging.bfv.ring import RING_DEGREES, Ring, budget_bits

# The budget that a circuit must be predicted to keep. The exhibit `depth` shows the
# prediction's error, which has to stay well inside it.
MARGIN_BITS = 8

_LARGEST_PRIME_BITS = 60
_LEAST_PRIME_BITS = 20


@dataclass(frozen=True)
class Fit:
    """A circuit scheduled for a ring, and the noise budget that it is predicted to keep."""

    circuit: Circuit
    ring: Ring
    budget_bits: float

    @classmethod
    def of(cls, scheduled: Circuit, ring: Ring) -> "Fit":
        return cls(scheduled, ring, noise.predict_budget(scheduled, ring))

    @property
    def decrypts(self) -> bool:
        return self.budget_bits >= MARGIN_BITS

    @property
    def fails(self) -> bool:
        """A circuit may neither decrypt nor fail for certain."""
        return self.budget_bits <= -MARGIN_BITS


def as_published(circuit: Circuit, degree: int) -> Fit:
    return Fit.of(schedule.eagerly(circuit), Ring.default(degree, circuit.plain_modulus))


def smallest(circuit: Circuit, degrees: Sequence[int] = RING_DEGREES) -> Fit:
    """The cheapest fit that decrypts or, if there is none, that to the largest modulus."""
    sources = [wire for wire, gate in enumerate(circuit.gates) if gate[0] in SOURCES]
    for degree in degrees:
        rings = list(_rings(degree, circuit.plain_modulus))
        gains = noise.gains(circuit, rings[0])
        # The noise of the most sensitive input alone rules out most rings, at no cost.
        least_gain = max(gains[wire] for wire in sources) - log2(len(circuit.outputs)) / 2
        for ring in rings:
            if budget_bits(ring.rounding_noise(ring.levels) + least_gain) >= MARGIN_BITS:
                fit = _shrinking(circuit, ring, gains)
                if fit.decrypts:
                    return fit
    return _shrinking(circuit, max(rings, key=lambda ring: sum(ring.prime_bits[:-1])), gains)


def _rings(degree: int, plain_modulus: int) -> Iterator[Ring]:
    """Fewest primes first, since time grows with their number and not with their size.

    A small key-switching prime leaves more of the modulus to the data. Its extra noise is
    harmless while it stays below that of the product being relinearised.
    """
    limit = modulus_limit(degree)
    least = max(_LEAST_PRIME_BITS, plain_modulus.bit_length() + 1)
    for count in range(1, limit // _LARGEST_PRIME_BITS + 2):
        for bits in range(min(_LARGEST_PRIME_BITS, (limit - least) // count), least, -1):
            special = min(_LARGEST_PRIME_BITS, limit - count * bits)
            yield Ring(degree, plain_modulus, (*[bits] * count, special))
            if special >= bits:
                break


def _shrinking(circuit: Circuit, ring: Ring, gains: list[float]) -> Fit:
    # Each switch gets an equal share of the noise that the results can bear.
    wanted = MARGIN_BITS + 1 + log2(len(circuit.gates)) / 2
    budgets = [budget_bits(ring.rounding_noise(level)) for level in range(ring.levels + 1)]

    def level_for(gain: float) -> int:
        enough = (level for level, budget in enumerate(budgets) if budget - gain >= wanted)
        return next(enough, ring.levels)

    def level_of_product(wire: int) -> int:
        if circuit.gates[wire][0] is Op.MUL_PLAIN:
            return level_for(gains[wire] + ring.plain_product_growth())
        # An operand that was just switched has the noise of a fresh one.
        return level_for(gains[wire] + ring.product_growth(0) + 1)

    return Fit.of(schedule.lazily(circuit, ring.levels, level_of_product, level_for(0)), ring)
