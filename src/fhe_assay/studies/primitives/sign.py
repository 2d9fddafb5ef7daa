"""The composite minimax polynomial with which CKKS compares, after Lee, Lee, No and Kim."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from fhe_assay.studies.primitives.noise import Noise

TOLERANCE = 1 / 4
"""What the last stage leaves, once noise has narrowed the gaps as far as `Sign.bears` allows."""
# The highest degree that every library evaluates in four levels.
_DEGREE, _STAGE_LEVELS = 13, 4
_LAST_ERROR = 1 / 16
# Past ±1 the next polynomial would explode, so a stage leaves this much room for noise.
_MARGIN = 1 / 64
_EXCHANGES = 12


@dataclass(frozen=True)
class Sign:
    stages: tuple[tuple[float, ...], ...]
    """Chebyshev coefficients on [-1, 1], applied in this order."""
    gaps: tuple[float, ...]
    """The least magnitude of each stage's input, and then of the result."""

    @property
    def levels(self) -> int:
        return _STAGE_LEVELS * len(self.stages)

    def bears(self, noise: Noise) -> bool:
        """No gap may lose over an eighth. Markov's inequality bounds what a stage does to noise."""
        after_stage = _DEGREE**2 * (noise.fresh + noise.drift)
        return 2 * noise.fresh <= self.gaps[0] / 8 and after_stage <= min(self.gaps[1] / 8, _MARGIN)


@cache
def sign_for(width: int) -> Sign:
    """For differences of two fractions of `width` bits, one of them offset by half a unit."""
    stages, gaps = [], [2.0 ** -(width + 1)]
    while True:
        coefficients, error = _minimax(gaps[-1])
        shrink = 1 if error <= _LAST_ERROR else (1 - _MARGIN) / (1 + error)
        stages.append(tuple((coefficients * shrink).tolist()))
        gaps.append((1 - error) * shrink)
        if error <= _LAST_ERROR:
            return Sign(tuple(stages), tuple(gaps))


def _minimax(gap: float) -> tuple[np.ndarray, float]:
    """Remez's exchange for the odd polynomial nearest to 1 on [gap, 1], and its error."""
    terms = _DEGREE // 2 + 1
    angles = np.linspace(0, np.pi / 2, terms + 1)
    points = np.hypot(gap * np.cos(angles), np.sin(angles))
    coefficients = np.zeros(_DEGREE + 1)
    for _ in range(_EXCHANGES):
        basis = chebyshev.chebvander(points, _DEGREE)[:, 1::2]
        system = np.column_stack([basis, (-1.0) ** np.arange(terms + 1)])
        coefficients[1::2] = np.linalg.solve(system, np.ones(terms + 1))[:-1]
        turns = np.sort(chebyshev.chebroots(chebyshev.chebder(coefficients)).real)
        points = np.array([gap, *turns[terms - 1 :], 1])
    return coefficients, float(np.abs(chebyshev.chebval(points, coefficients) - 1).max())
