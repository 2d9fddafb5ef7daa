"""Two ways to read a ciphertext without any key, given some ciphertexts of known values.

Each check answers only where it sees the structure that it looks for, which a sound ciphertext
shows by chance less than once in 2^128. So one right answer is a break. No answer proves nothing.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fhe_assay.studies.zinc.parameters import Encoding

TARGETS = 8
DIGITS = 8
"""The bits of a value, known or secret."""
_SPARE_PAIRS = 16
_SPARE_COEFFICIENTS = 24

Limbs = Sequence[Sequence[int]]
"""The leading coefficients of a ciphertext's first polynomial, modulo each prime."""


@dataclass(frozen=True)
class Knowledge:
    """What an eavesdropper has: public parameters, and ciphertexts whose values are known."""

    encoding: Encoding
    moduli: Sequence[int]
    pairs: Sequence[tuple[int, Limbs]]


def known_pairs(pivots: int) -> int:
    """Rache's span has a dimension for each pivot and digit; spare pairs let chance fill it."""
    return pivots + DIGITS + _SPARE_PAIRS


def coefficients_needed(pivots: int) -> int:
    """More than the known pairs, or they would span every ciphertext."""
    return known_pairs(pivots) + _SPARE_COEFFICIENTS


def by_difference(knowledge: Knowledge, targets: Sequence[Limbs]) -> list[int | None]:
    """Where two ciphertexts share a mask, their difference is a plaintext with a little noise."""
    q = math.prod(knowledge.moduli)
    weights = [q // p * pow(q // p, -1, p) for p in knowledge.moduli]
    known_value, known = knowledge.pairs[0]

    def guess(target: Limbs) -> int | None:
        constant, *noise = (
            centred(
                sum(w * (a[i] - b[i]) for w, a, b in zip(weights, target, known, strict=True)), q
            )
            for i in range(len(known[0]))
        )
        if any(abs(term) > q >> 4 for term in noise):
            return None
        return known_value + _decode(constant, q, knowledge.encoding)

    return [guess(target) for target in targets]


def by_span(knowledge: Knowledge, targets: Sequence[Limbs]) -> list[int | None]:
    """Finds the digits with which a ciphertext is a linear combination of the known ones.

    Digits and not values, since BFV rounds each digit's plaintext by itself.
    """
    p = max(knowledge.moduli)
    limb = knowledge.moduli.index(p)
    # Rows in echelon form, by their leading place. A row is coefficients, then digits.
    basis: dict[int, list[int]] = {}

    def outside_span(coefficients: Sequence[int], value: int) -> tuple[int, ...]:
        row = [*coefficients, *(value >> i & 1 for i in range(DIGITS))]
        for place, other in basis.items():
            factor = row[place]
            row = [(a - factor * b) % p for a, b in zip(row, other, strict=True)]
        return tuple(row)

    for value, limbs in knowledge.pairs:
        rest = outside_span(limbs[limb], value)
        if any(rest):
            lead = next(place for place, entry in enumerate(rest) if entry)
            inverse = pow(rest[lead], -1, p)
            basis[lead] = [entry * inverse % p for entry in rest]

    # For each value, the rest that its digits cancel.
    zeros = [0] * len(knowledge.pairs[0][1][limb])
    values = {outside_span(zeros, 0): 0}
    for power in (2**i for i in range(DIGITS)):
        digit = outside_span(zeros, power)
        values |= {
            tuple((a - b) % p for a, b in zip(rest, digit, strict=True)): value + power
            for rest, value in values.items()
        }
    return [values.get(outside_span(target[limb], 0)) for target in targets]


CHECKS: dict[str, Callable[[Knowledge, Sequence[Limbs]], list[int | None]]] = {
    "difference": by_difference,
    "span": by_span,
}


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def _decode(coefficient: int, q: int, encoding: Encoding) -> int:
    t = encoding.params.plain_modulus
    if encoding.params.scheme == "bgv":
        return centred(coefficient, t)
    if encoding.params.scheme == "bfv":
        return (coefficient * t + q // 2) // q
    return (coefficient + (1 << encoding.scale_bits - 1)) >> encoding.scale_bits
