"""What the variants must cost in NTTs, and roughly what they will cost in time and memory."""

import math

from fhe_assay.api import Forecast, Model
from fhe_assay.studies.zinc import leakage
from fhe_assay.studies.zinc.parameters import PACKED, EncryptParams


class EncryptCosts(Model):
    """For one ciphertext of 15 primes at ring degree 32768. Only the forecast uses them."""

    vanilla_seconds: float = 0.052
    """Also of each variant that has no cost of its own."""
    zinc_seconds: float = 0.022
    symmetric_seconds: float = 0.025
    tuned_public_seconds: float = 0.02
    tuned_symmetric_seconds: float = 0.008
    pivot_seconds: float = 0.0017
    bgv_digit_seconds: float = 0.008
    """Rache's cost for each set bit under BGV, where adding a plaintext may transform it."""
    check_seconds: float = 0.05
    keygen_seconds: float = 0.2

    def seconds(self, variant: str) -> float:
        own = {
            "zinc": self.zinc_seconds,
            "symmetric": self.symmetric_seconds,
            "tuned-public": self.tuned_public_seconds,
            "packed-tuned": self.tuned_public_seconds,
            "tuned-symmetric": self.tuned_symmetric_seconds,
        }
        return own.get(variant, self.vanilla_seconds)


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
    params: EncryptParams, variant: str, count: int, pivots: int, threads: int, costs: EncryptCosts
) -> Forecast:
    primes, degree = len(params.prime_bits) - 1, params.ring_degree
    size = primes * degree * math.log2(degree) / (15 * 32768 * 15)
    cached = pivots if variant == "rache" else 0
    seconds = cached * costs.pivot_seconds or costs.seconds(variant)
    if params.scheme == "bgv":
        seconds += min(cached, params.plain_modulus.bit_length()) / 2 * costs.bgv_digit_seconds
    each = size * (costs.check_seconds + seconds)
    if variant in PACKED:
        timed = count = math.ceil(count / params.slots)
    else:
        timed = min(count, params.sample or count)
    exported = leakage.known_pairs(pivots) + leakage.TARGETS if params.leakage else 0
    # Beside each pivot lies its plaintext, of up to half the size.
    ciphertexts = 1.5 * cached + 12 * threads + 24
    tables_bytes = 400 * degree * primes
    return Forecast(
        round_seconds=each * (timed + count * params.whole_file),
        memory_gb=0.1 + (tables_bytes + params.ciphertext_bytes * ciphertexts) / 1e9,
        setup_seconds=size * (costs.keygen_seconds + cached * costs.vanilla_seconds)
        + each * (3 + exported),
    )
