"""What the variants must cost in NTTs, and roughly what they will cost in time and memory."""

import math

from fhe_assay.api import Forecast
from fhe_assay.studies.zinc import leakage
from fhe_assay.studies.zinc.parameters import EncryptParams

# Seconds for one ciphertext of 15 primes at ring degree 32768. Only the forecast uses them.
_SECONDS = {"zinc": 0.022, "symmetric": 0.025, "tuned-public": 0.02, "tuned-symmetric": 0.008}
_VANILLA_SECONDS = 0.052
_PIVOT_SECONDS = 0.002
_CHECK_SECONDS = 0.05


def unavoidable_transforms(scheme: str, variant: str) -> tuple[int, int]:
    """Forward and inverse NTTs for each prime of one ciphertext, once its value is known.

    CKKS and BGV ciphertexts are kept transformed, so each small polynomial drawn takes an NTT.
    BFV's are not, so each product with a key takes an inverse one.
    """
    if variant in ("rache", "pool"):
        return 0, 0
    if variant == "zinc":
        return (0, 0) if scheme == "bfv" else (2, 0)
    if variant in ("symmetric", "tuned-symmetric"):
        return (0, 2) if scheme == "bfv" else (1, 0)
    return (1, 2) if scheme == "bfv" else (3, 0)


def forecast(
    params: EncryptParams, variant: str, count: int, pivots: int, threads: int
) -> Forecast:
    primes, degree = len(params.prime_bits) - 1, params.ring_degree
    size = primes * degree * math.log2(degree) / (15 * 32768 * 15)
    cached = pivots if variant == "rache" else 0
    each = size * (
        _CHECK_SECONDS + (cached * _PIVOT_SECONDS or _SECONDS.get(variant, _VANILLA_SECONDS))
    )
    if variant == "packed":
        timed = count = math.ceil(count / params.slots)
    else:
        timed = min(count, params.sample or count)
    exported = leakage.known_pairs(pivots) + leakage.TARGETS if params.leakage else 0
    tables_bytes = 400 * degree * primes
    return Forecast(
        round_seconds=each * (timed + count * params.whole_file),
        memory_gb=0.1
        + (tables_bytes + params.ciphertext_bytes * (cached + 12 * threads + 24)) / 1e9,
        setup_seconds=size * (0.2 + cached * _VANILLA_SECONDS) + each * (3 + exported),
    )
