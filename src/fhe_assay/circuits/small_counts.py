"""Small counters, held so that any function of the count needs no multiplication."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from fhe_assay.circuits.builder import ONE, ZERO, Builder, Wire

# The weights in `apply` reach 2^(count − 1), and the noise grows with them.
MAX_COUNT = 8


@dataclass(frozen=True)
class SmallCount:
    """A sum v of a few bits, as the binomial coefficients C(v, 0), C(v, 1), ..."""

    binomials: tuple[Wire, ...]

    @classmethod
    def of_bit(cls, bit: Wire) -> "SmallCount":
        return cls((ONE,) if bit == ZERO else (ONE, bit))

    @property
    def largest(self) -> int:
        return len(self.binomials) - 1

    def plus(self, other: "SmallCount", builder: Builder) -> "SmallCount":
        """Vandermonde's identity: one level of multiplications."""
        sums = [ZERO] * (self.largest + other.largest + 1)
        for i, x in enumerate(self.binomials):
            for j, y in enumerate(other.binomials):
                sums[i + j] = builder.add(sums[i + j], builder.mul(x, y))
        return SmallCount(tuple(sums))

    def apply(self, function: Callable[[int], int], builder: Builder) -> Wire:
        """Newton's forward-difference formula for `function(v)`."""
        differences = [function(count) for count in range(self.largest + 1)]
        result = ZERO
        for binomial in self.binomials:
            result = builder.add(result, builder.mul(binomial, builder.public(differences[0])))
            differences = [after - before for before, after in pairwise(differences)]
        return result

    def bit(self, place: int, builder: Builder) -> Wire:
        return self.apply(lambda count: count >> place & 1, builder)
