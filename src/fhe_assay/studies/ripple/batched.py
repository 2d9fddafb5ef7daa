"""Forecasts for the libraries that look up thousands of values in one ciphertext."""

import math

from fhe_assay.api import Forecast

BFV_BACKENDS = ("seal", "seal-hexl")
CKKS_BACKEND = "openfhe-python"
# Past these the backends decline at once, so the forecast need not grow.
_MOST_BFV_BITS = 16
_MOST_CKKS_BITS = 12


def bfv_forecast(index_bits: int, tables: int, values: int) -> Forecast:
    """Products of the index bits' two halves, then a scalar product for each entry."""
    entries = 2 ** min(index_bits, _MOST_BFV_BITS)
    products = (2 + tables) * math.sqrt(entries)
    seconds = 0.06 * products + 0.0007 * tables * entries
    return Forecast(seconds * math.ceil(values / 16384), 0.3 + 0.003 * products, 1)


def ckks_forecast(index_bits: int, ring_degree: int | None, values: int) -> Forecast:
    """A functional bootstrap, whose polynomial has a term for each entry."""
    degree = ring_degree or (1 << 16 if index_bits <= 8 else 1 << 17)
    size, entries = degree / 1024, 2 ** min(index_bits, _MOST_CKKS_BITS)
    seconds = size * (0.8 + entries / 800)
    return Forecast(seconds * math.ceil(values / degree), 0.2 + 0.15 * size, 1 + 0.6 * size)
