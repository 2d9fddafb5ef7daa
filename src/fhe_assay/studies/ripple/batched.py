"""Costs and forecasts for the schemes that look up thousands of values in one ciphertext."""

import math
from dataclasses import dataclass

import numpy as np
from pydantic import Field

from fhe_assay.api import Forecast, Model, modulus_limit
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.tables import KnotTable, StepTable, Table

MOST_BFV_INDEX_BITS = 16
_BFV_RING_DEGREES = (8192, 16384, 32768)
_PRIME_BITS, _LEAST_PLAIN_BITS, _SPARE_NOISE_BITS = 60, 20, 18
# In the unit of cost.py, for one prime of 16384 coefficients, from a profile of SEAL 4.1.
_TENSOR, _RELINEARISATION, _SCALAR = 0.3, 0.02, 0.0055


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


@dataclass(frozen=True)
class BfvPlan:
    """For one ciphertext of each index bit."""

    slots: int
    modulus_bits: int
    units: float
    memory_gb: float


def bfv_plan(table: Table) -> BfvPlan | None:
    """The smallest 128-bit ring that is predicted to hold the table's noise; None if none does."""
    plain_bits, bits = table.output_bits + 1, table.index_bits
    columns: list[Codes | Reals]
    if isinstance(table, KnotTable):
        plain_bits += table.low_bits + table.extra_bits
        columns = [np.ldexp(table.knots[:-1], table.low_bits), np.diff(table.knots)]
    elif isinstance(table, StepTable):
        columns = [table.entries]
    else:
        return None
    if bits > MOST_BFV_INDEX_BITS or plain_bits >= _PRIME_BITS:
        return None
    plain_bits = max(plain_bits, _LEAST_PLAIN_BITS)
    terms = [_multilinear(column, bits).clip(max=2.0 ** (plain_bits - 1)) for column in columns]
    halves = (bits + 1) // 2, bits // 2
    depth = (halves[0] - 1).bit_length() + (bits > 1)
    for degree in _BFV_RING_DEGREES:
        level = plain_bits + degree.bit_length() - 1
        scaling = max(math.log2(1 + t @ t) / 2 + at * level for at, t in enumerate(terms))
        needed = plain_bits + _SPARE_NOISE_BITS + depth * level + math.ceil(scaling)
        primes = math.ceil(needed / _PRIME_BITS)
        modulus_bits = (primes + 1) * max(math.ceil(needed / primes), plain_bits + 1)
        if modulus_bits <= modulus_limit(degree):
            powers = sum((1 << half) - half - 1 for half in halves)
            rows = sum(t.reshape(1 << halves[1], -1)[1:, 1:].any(axis=1).sum() for t in terms)
            units = (powers + rows + len(terms)) * _TENSOR
            units += (powers + 2 * len(terms)) * _RELINEARISATION * (primes + 2)
            units += sum(map(np.count_nonzero, terms)) * _SCALAR
            size = primes * degree / 16384
            memory_gb = 0.1 + (powers + bits + 4 * primes) * 16 * degree * primes / 1e9
            return BfvPlan(degree, modulus_bits, float(size * units), memory_gb)
    return None


def _multilinear(entries: Codes | Reals, bits: int) -> Reals:
    """The magnitudes of the table's coefficients as a polynomial in the index bits."""
    terms = entries.astype(np.float64)
    for bit in range(bits):
        pairs = terms.reshape(-1, 2, 1 << bit)
        pairs[:, 1] -= pairs[:, 0]
    return np.abs(terms)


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
