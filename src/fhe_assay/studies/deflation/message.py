"""The values that a client sends: drawn or read, scaled into ±1, and in fixed point."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.api import InputError, Metric, Task, Vetted, Wrong
from fhe_assay.readers import read_numbers

Reals = NDArray[np.float64]
Integers = NDArray[np.int64]

# Keeps squares and their scales inside a double.
_LARGEST = 1e100
# Draws of a round that keep to the data's own values.
_UNSHIFTED_ATTEMPTS = 4


@dataclass(frozen=True)
class Message:
    values: Reals
    """Within ±1, which is what a server can bootstrap."""
    scale: float = 1
    """What the data was divided by."""


def covering_scale(bound: float) -> float:
    """The least power of two that is not below `bound`: dividing by it loses no digit."""
    if bound == 0:
        return 1
    mantissa, exponent = math.frexp(bound)
    return math.ldexp(1, exponent - (mantissa == 0.5))


def to_fixed(values: Reals, fraction_bits: int) -> Integers:
    return np.asarray(np.rint(np.ldexp(values, fraction_bits)), np.int64)


class Source:
    """An experiment's `data`, or else `count` uniform values that differ from round to round."""

    def __init__(self, task: Task[Any]) -> None:
        self._task = task
        self._data: Reals | None = None
        self.count: int = task.params.count or task.params.ring_degree
        self.metrics: dict[str, float | Metric] = {}
        if task.data and task.data_at_hand:
            numbers = read_numbers(task.data_file(), task.data)
            data = numbers.values
            if not np.all(np.abs(data) <= _LARGEST):
                raise InputError(Vetted(f"data: every value must be a number within ±{_LARGEST:g}"))
            self._data = data[: task.params.count]
            self.count = len(self._data)
            self.metrics = {"input_count": self.count, "input_sum": math.fsum(self._data)}
            self.metrics["input_dropped"] = numbers.dropped
            numbers.remarks.leave_out("as values beyond `count`", count=data.size - self.count)
            self.metrics |= numbers.remarks.metrics()

    def draw(self, round_number: int, attempt: int = 0) -> Message:
        """Later rounds rotate the data. Later attempts also shift it, around the range."""
        rng = self._task.rng("values", round_number, attempt)
        if self._data is None:
            return Message(rng.uniform(-1, 1, self.count))
        scale = covering_scale(float(np.abs(self._data).max()))
        values = np.roll(self._data / scale, rng.integers(self.count) if round_number else 0)
        if attempt >= _UNSHIFTED_ATTEMPTS:
            values = (values + rng.uniform(0, 2)) % 2 - 1
        return Message(values, scale)


def accuracy(
    found: Reals, expected: Reals, bound: float, scale: float = 1
) -> dict[str, float | Metric]:
    """Errors in the data's units, and bits on the scaled values. Raises Wrong past `bound`."""
    errors = np.abs(found - expected)
    worst, mean = float(errors.max()), float(errors.mean())
    finest = np.finfo(np.float64).eps
    metrics: dict[str, float | Metric] = {
        "max_error": worst * scale,
        "mae": mean * scale,
        "precision_bits": Metric(-math.log2(max(worst, finest)), combine="min"),
        "mean_precision_bits": -math.log2(max(mean, finest)),
    }
    if not worst <= bound:
        place = f"value {errors.argmax()} is off by"
        raise Wrong(
            Vetted(
                f"{place} more than is allowed, which is {bound:.3g} of the range",
                f"{place} {worst * scale:.3g}, and at most {bound * scale:.3g} is allowed",
            ),
            metrics,
        )
    return metrics
