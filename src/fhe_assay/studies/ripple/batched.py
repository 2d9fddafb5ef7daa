"""Forecasts for the libraries that look up thousands of values in one ciphertext."""

import math
from collections.abc import Callable

from fhe_assay.api import Forecast
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window

# Past these the backends decline at once, so the forecast need not grow.
_MOST_BFV_BITS = 16
_MOST_CKKS_BITS = 12


def _bfv(problem: Problem, variant: str, table_bits: int, values: int) -> Forecast:
    """Products of the index bits' two halves, then a scalar product for each entry."""
    bits = Window.of(problem).signal().bits if variant == "full" else table_bits
    entries, tables = 2 ** min(bits, _MOST_BFV_BITS), 2 if variant == "bior" else 1
    products = (2 + tables) * math.sqrt(entries)
    seconds = 0.06 * products + 0.0005 * tables * entries
    return Forecast(seconds * math.ceil(values / 16384), 0.3 + 0.002 * products, 1)


def _ckks(problem: Problem, variant: str, table_bits: int, values: int) -> Forecast:
    """A functional bootstrap, whose polynomial has a term for each entry."""
    seconds = 2 + 0.5 * math.sqrt(2 ** min(table_bits, _MOST_CKKS_BITS))
    return Forecast(seconds * math.ceil(values / 4096), 2, 5)


BATCHED: dict[str, Callable[[Problem, str, int, int], Forecast]] = {
    "seal": _bfv,
    "seal-hexl": _bfv,
    "openfhe-python": _ckks,
}
