"""The operands of each operation, its answer in the clear, and how near a result must be."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.studies.primitives import sign
from fhe_assay.studies.primitives.noise import LOOSEST_TOLERANCE
from fhe_assay.studies.primitives.ring import Ring

TFHE_TERMS = 4
"""The length of a dot product, where a ciphertext holds one value."""
# The time follows the scalar's set bits. This one has half, at even and odd places alike.
# Its top bit is set too, or at a small width it would be 1.
_TFHE_SCALAR = 0x9999_9999_9999_9999
_TABLE_ENTRIES = 4

Array = NDArray[Any]


@dataclass(frozen=True)
class Problem:
    a: Array
    b: Array
    answer: Array
    tolerance: float = 0
    modulus: int = 0
    """Of integer answers."""


def on_reals(
    ring: Ring, variant: str, repeats: int, width: int, rng: np.random.Generator
) -> Problem:
    a, b = rng.uniform(-1, 1, (2, ring.slots))
    noise = ring.noise
    match variant:
        case "add":
            return Problem(a, b, a + repeats * b, (1 + repeats) * noise.fresh)
        case "rotate":
            return Problem(a, b, np.roll(a, -1), noise.rotation)
        case "dot-product":
            return Problem(a, b, np.full(ring.slots, a @ b), noise.dot_product)
        case "compare":
            x, y = rng.integers(2**width, size=(2, ring.slots))
            # Every other pair is equal or adjacent: the hardest, and rare by chance.
            y[::2] = np.clip(x[::2] + rng.integers(-1, 2, ring.slots // 2), 0, 2**width - 1)
            signs = np.where(x < y, 1.0, -1.0)
            return Problem(x / 2**width, (y - 0.5) / 2**width, signs, sign.TOLERANCE)
        case "bootstrap":
            return Problem(a, b, a, LOOSEST_TOLERANCE)
    return Problem(a, b, a * b, noise.product)


def on_residues(ring: Ring, variant: str, repeats: int, rng: np.random.Generator) -> Problem:
    t = ring.plain_modulus
    a, b = rng.integers(t, size=(2, ring.slots))
    answers = {
        "add": a + repeats * b,
        "rotate": np.roll(a.reshape(2, -1), -1, axis=1).ravel(),
        "dot-product": np.full(ring.slots, (a * b % t).sum()),
    }
    answer = answers.get(variant, a * b) % t
    return Problem(a.astype(np.float64), b.astype(np.float64), answer, modulus=t)


def on_words(variant: str, width: int, rng: np.random.Generator) -> Problem:
    modulus, count = 2**width, TFHE_TERMS if variant == "dot-product" else 1
    a, b = rng.integers(modulus, size=(2, count), dtype=np.uint64).tolist()
    match variant:
        case "add":
            answer = a[0] + b[0]
        case "compare":
            answer = a[0] < b[0]
        case "bootstrap":
            # No entry is its own index, so a ciphertext that came back untouched is wrong.
            entries = np.arange(_TABLE_ENTRIES)
            b = ((entries + rng.integers(1, _TABLE_ENTRIES, entries.size)) % entries.size).tolist()
            a, modulus = [int(rng.choice(entries))], _TABLE_ENTRIES
            answer = b[a[0]]
        case _:
            if variant == "multiply-plain":
                b = [_TFHE_SCALAR % modulus | modulus // 2]
            answer = sum(x * y for x, y in zip(a, b, strict=True))
    words = [np.array(each, np.uint64) for each in (a, b, [answer % modulus])]
    return Problem(words[0], words[1], words[2], modulus=modulus)


def chain(ring: Ring, bootstrapped: bool, rng: np.random.Generator) -> Problem:
    """`depth` products in a row. Integers are squared, which is the worst for their noise."""
    if t := ring.plain_modulus:
        answer = rng.integers(t, size=ring.slots)
        start = answer.astype(np.float64)
        for _ in range(ring.depth):
            answer = answer * answer % t
        return Problem(start, start, answer, modulus=t)
    # Squares would double the error at each level. These factors keep half of a value.
    a = rng.uniform(-1, 1, ring.slots)
    b = rng.choice([-1, 1], ring.slots) * rng.uniform(0.5, 1, ring.slots) ** (1 / ring.depth)
    return Problem(a, b, a * b**ring.depth, ring.noise.chain + LOOSEST_TOLERANCE * bootstrapped)
