"""Roughly what an operation takes: for the forecast, and for how often a round repeats it."""

import math

from fhe_assay.api import Forecast, Model
from fhe_assay.studies.primitives.parameters import OperationParams
from fhe_assay.studies.primitives.problems import TFHE_TERMS
from fhe_assay.studies.primitives.ring import Ring, ring_of
from fhe_assay.studies.primitives.sign import sign_for

_ROUND_SECONDS, _MOST_REPEATS = 0.02, 100
MOST_BOOTSTRAP_DIGITS = 7
"""A bootstrap has dozens of keys, which grow with the digits. More would pass the forecast."""


class OperationCosts(Model):
    transform_seconds: float = 2e-4
    """An NTT of one prime at ring degree 2^14."""
    refresh_seconds: float = 0.5
    """A CKKS bootstrap, for each 1024 of the ring degree; so are the next two."""
    refresh_keygen_seconds: float = 2
    refresh_gb: float = 0.2
    bootstrap_seconds: float = 0.02
    """One of TFHE; the next two are for its keys."""
    bootstrap_keygen_seconds: float = 2
    bootstrap_gb: float = 0.5


def repeats(params: OperationParams, variant: str) -> int:
    """The same on every backend, and enough that reading the clock does not count."""
    ring = ring_of(params)
    if ring is None:
        return 4 if variant == "bootstrap" else 1
    seconds = _ring_seconds(params, ring, variant, OperationCosts())
    return min(_MOST_REPEATS, math.ceil(_ROUND_SECONDS / seconds))


def forecast(
    params: OperationParams, variant: str, threads: int, costs: OperationCosts
) -> Forecast:
    ring, count = ring_of(params), repeats(params, variant)
    if ring is None:
        seconds = count * _bootstraps(params.width, variant) * costs.bootstrap_seconds
        return Forecast(seconds, costs.bootstrap_gb, costs.bootstrap_keygen_seconds)
    calls = 1 if variant == "bootstrap" else 1 + count * (1 + (threads > 1))
    primes, transform = len(ring.modulus_bits), _transform_seconds(ring, costs)
    seconds = _ring_seconds(params, ring, variant, costs) * calls
    seconds += 40 * primes * transform  # Encrypting, measuring sizes and decrypting.
    if variant == "bootstrap":
        size = ring.degree / 1024 * max(1, (params.digits or 0) / MOST_BOOTSTRAP_DIGITS)
        return Forecast(seconds, 0.2 + size * costs.refresh_gb, size * costs.refresh_keygen_seconds)
    keys = 2 + (math.log2(ring.degree) if variant == "dot-product" else 1)
    polynomials = 2 * keys * primes * (primes + 1)
    # Each level has its own tables, and the keys are held twice while they are measured.
    words = ring.degree * (2 * polynomials + 4 * primes**2 + 100 * primes * threads)
    return Forecast(seconds, 0.2 + 8 * words / 1e9, 0.2 + 3 * polynomials * transform)


def _transform_seconds(ring: Ring, costs: OperationCosts) -> float:
    return costs.transform_seconds * ring.degree * math.log2(ring.degree) / (2**14 * 14)


def _ring_seconds(
    params: OperationParams, ring: Ring, variant: str, costs: OperationCosts
) -> float:
    if variant == "bootstrap":
        return costs.refresh_seconds * ring.degree / 1024
    primes = len(ring.modulus_bits)
    key_switch = 1.5 * (primes + 1) * (primes + 2)
    multiply = key_switch + primes * (25 if params.scheme == "bfv" else 4)
    transforms = {
        "add": primes / 8,
        "multiply-plain": primes,
        "rotate": key_switch,
        "dot-product": multiply + math.log2(ring.slots) * key_switch,
    }.get(variant, multiply)
    if variant == "compare":
        transforms *= sign_for(params.width).levels
    return transforms * _transform_seconds(ring, costs)


def _bootstraps(width: int, variant: str) -> float:
    blocks = math.ceil(width / 2)
    multiply = 1.7 * blocks**2
    counts = {
        "add": 2 * blocks,
        "compare": blocks,
        "multiply-plain": multiply / 2,
        "dot-product": TFHE_TERMS * multiply + 4 * blocks,
        "bootstrap": 1,
    }
    return counts.get(variant, multiply)
