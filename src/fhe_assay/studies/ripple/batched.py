"""Forecasts for the schemes that look up thousands of values in one ciphertext."""

import math

from pydantic import Field

from fhe_assay.api import Forecast, Model


class BatchedCosts(Model):
    most_index_bits: int = Field(16, le=64)
    """Past this the backend declines at once, so the forecast need not grow."""
    # BFV and BGV, for one ciphertext.
    slots: int = 16384
    product_seconds: float = 0.06
    product_gb: float = 0.003
    entry_seconds: float = 0.0007
    # CKKS, for each 1024 of the ring degree.
    refresh_seconds: float = 0.8
    term_seconds: float = 0.00125
    ring_gb: float = 0.15
    ring_keygen_seconds: float = 0.6


def bfv_forecast(index_bits: int, tables: int, values: int, costs: BatchedCosts) -> Forecast:
    """Products of the index bits' two halves, then a scalar product for each entry."""
    entries = 2 ** min(index_bits, costs.most_index_bits)
    products = (2 + tables) * math.sqrt(entries)
    seconds = costs.product_seconds * products + costs.entry_seconds * tables * entries
    return Forecast(seconds * math.ceil(values / costs.slots), 0.3 + costs.product_gb * products, 1)


def ckks_forecast(
    index_bits: int, ring_degree: int | None, values: int, costs: BatchedCosts
) -> Forecast:
    """A functional bootstrap, whose polynomial has a term for each entry."""
    degree = ring_degree or (1 << 16 if index_bits <= 8 else 1 << 17)
    size, entries = degree / 1024, 2 ** min(index_bits, costs.most_index_bits)
    seconds = size * (costs.refresh_seconds + entries * costs.term_seconds)
    return Forecast(
        round_seconds=seconds * math.ceil(values / degree),
        memory_gb=0.2 + costs.ring_gb * size,
        setup_seconds=1 + costs.ring_keygen_seconds * size,
    )
