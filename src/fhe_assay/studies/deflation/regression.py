"""Logistic regression in the clear, step for step as a server runs it under encryption."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval

from fhe_assay.studies.deflation.digits import Digits
from fhe_assay.studies.deflation.message import Reals

SAMPLE_SLOTS = 256
CUBIC_RANGE = 8


def signed_samples(digits: Digits, mean: Reals) -> Reals:
    """z = sign · (pixels − mean, 1), padded to 256 slots. A right answer has ⟨z, w⟩ > 0."""
    features = np.column_stack([digits.pixels - mean, np.ones(len(digits.signs))])
    return np.pad(features * digits.signs[:, None], ((0, 0), (0, SAMPLE_SLOTS - len(mean) - 1)))


def step_polynomial(learning_rate: float, batch: int) -> Reals:
    """A sample's share of a step, by its margin: the least-squares cubic of sigmoid(−t) on ±8."""
    margins = np.linspace(-CUBIC_RANGE, CUBIC_RANGE, 1025)
    odd_part = polyfit(margins, 1 / (1 + np.exp(margins)) - 0.5, [1, 3])
    return np.asarray(np.r_[0.5, odd_part[1:]] * learning_rate / batch)


@dataclass(frozen=True)
class Descent:
    weights: Reals
    largest_weight: float
    """At any step."""


def descend(batches: Reals, polynomial: Reals) -> Descent:
    weights, largest = np.zeros(SAMPLE_SLOTS), 0.0
    for batch in batches:
        with np.errstate(all="ignore"):  # A diverging descent is reported by its size.
            weights = weights + polyval(batch @ weights, polynomial) @ batch
        largest = max(largest, float(np.nan_to_num(np.abs(weights), nan=np.inf).max()))
    return Descent(weights, largest)


def share_right(samples: Reals, weights: Reals) -> float:
    return float(np.mean(samples @ weights > 0))
