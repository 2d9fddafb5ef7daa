"""`heir`: the bits of the programs that a backend has Google's HEIR compile.

HEIR's integer mode has only native words, and no comparison. So a sum takes the next such word,
the client takes a distance's root, as with the paper's rivals, and the sigmoid is an odd cubic:
the cheapest curve there is, and far less accurate than any table.
"""

from dataclasses import dataclass

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.problem import Problem

WORDS = (16, 32)


def native_bits(word_bits: int) -> int | None:
    return next((bits for bits in WORDS if bits >= word_bits), None)


@dataclass(frozen=True)
class Cubic:
    """Of a sum that fills its word. A result counts 2^(word_bits − 2) to one, from −1/2."""

    word_bits: int
    first: int
    third: int

    @classmethod
    def fit(cls, sigmoid: Problem, reach: float, word_bits: int) -> "Cubic":
        """By least squares, on the inputs within `reach` of zero, the middle of the domain."""
        half, x = word_bits // 2, np.linspace(-reach, reach, 1001)
        t = x / sigmoid.domain[1] * 2.0 ** (half - 1)
        terms = np.column_stack([t, -(t**3) / 4.0 ** (half - 2)])
        wanted = (sigmoid(x) - 0.5) * 2.0 ** (word_bits - 2)
        first, third = np.linalg.lstsq(terms, wanted)[0]
        return cls(word_bits, round(first), round(third))

    def evaluate(self, totals: Codes) -> Codes:
        half, word = self.word_bits // 2, 1 << self.word_bits
        t = (totals >> half) - (1 << half - 1)
        square = t * t >> half - 2
        gradient = self.first - (square * self.third % word >> half - 2)
        return np.asarray((t * gradient + word // 4) % word)

    def decode(self, results: Codes) -> Reals:
        return results / 2.0 ** (self.word_bits - 2) - 0.5
