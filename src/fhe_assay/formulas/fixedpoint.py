"""Fixed-point numbers as unsigned codes: code c stands for (origin + c) / 2^precision_bits."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Codes = NDArray[np.int64]


@dataclass(frozen=True)
class Grid:
    """`count` consecutive fixed-point numbers, of which the first is `origin` steps from zero."""

    origin: int
    count: int
    precision_bits: int

    @classmethod
    def covering(cls, low: float, high: float, precision_bits: int) -> "Grid":
        """Every number of this precision in [low, high)."""
        origin, end = (math.ceil(math.ldexp(x, precision_bits)) for x in (low, high))
        return cls(origin, end - origin, precision_bits)

    @property
    def bits(self) -> int:
        """The width of a code."""
        return max(1, (self.count - 1).bit_length())

    @property
    def step(self) -> float:
        return math.ldexp(1.0, -self.precision_bits)

    def decode(self, codes: ArrayLike) -> NDArray[np.float64]:
        return (np.asarray(codes, dtype=np.float64) + self.origin) * self.step

    def nearest(self, x: float) -> int:
        """The code that x would have if the grid had no ends."""
        return round(x / self.step) - self.origin

    def encode(self, x: ArrayLike) -> Codes:
        """The nearest codes. A number outside the grid is an error, never a wrapped code."""
        numbers = np.asarray(x, dtype=np.float64)
        codes = np.rint(numbers / self.step) - self.origin
        outside = ~((codes >= 0) & (codes < self.count))
        if outside.any():
            low, high = self.decode([0, self.count])
            raise ValueError(f"{numbers[outside].flat[0]:g} is outside [{low:g}, {high:g})")
        return np.asarray(codes, dtype=np.int64)

    def codes_within(self, low: float, high: float) -> range:
        """The codes of the numbers in [low, high)."""
        part = Grid.covering(low, high, self.precision_bits)
        first = part.origin - self.origin
        return range(max(first, 0), min(first + part.count, self.count))
