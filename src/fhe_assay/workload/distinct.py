"""Inputs whose right answers differ from round to round, so that no stored answer passes."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fhe_assay.system.errors import Vetted
from fhe_assay.workload.contract import Skip

T = TypeVar("T")

_ATTEMPTS = 64
_BLOCKS = 4096


class DistinctRounds(Generic[T]):
    """Call it with a round's number for that round's input.

    It takes the first `draw(round_number, attempt)` whose `answer` could not pass for that of an
    earlier round, nor for zeros, under a check that allows `tolerance`. Where the answers run
    out, as those of one bit do, they come round again. Where all are alike it raises Skip.
    """

    def __init__(
        self, draw: Callable[[int, int], T], answer: Callable[[T], ArrayLike], tolerance: float = 0
    ) -> None:
        self._draw, self._answer, self._tolerance = draw, answer, tolerance
        self._attempts: list[int] = []
        self._used: list[NDArray[np.float64]] = [np.zeros(1)]

    def __call__(self, round_number: int) -> T:
        # Even a single round must be one of at least two that differ.
        while len(self._attempts) <= max(round_number, 1):
            if not self._choose():
                self._used = self._used[-1:]
                if not self._choose():
                    raise Skip(
                        Vetted(
                            "every input tried has the same answer, within the tolerance, so no "
                            "check could tell a backend that ignores its input"
                        )
                    )
        return self._draw(round_number, self._attempts[round_number])

    def _choose(self) -> bool:
        for attempt in range(_ATTEMPTS):
            answer = _outline(self._answer(self._draw(len(self._attempts), attempt)))
            if all(np.abs(answer - used).max() > 2 * self._tolerance for used in self._used):
                self._attempts.append(attempt)
                self._used.append(answer)
                return True
        return False


def _outline(answer: ArrayLike) -> NDArray[np.float64]:
    """The first, least and greatest of each block: answers are at least as far apart as these."""
    whole = np.ravel(answer).astype(np.float64)
    starts = np.arange(0, len(whole), 1 + len(whole) // _BLOCKS)
    extremes = (extreme.reduceat(whole, starts) for extreme in (np.minimum, np.maximum))
    return np.concatenate([whole[starts], *extremes])
