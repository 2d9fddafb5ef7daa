"""Decrypts a client's upload in the harness, so that a round trip alone need not be trusted."""

import math

import numpy as np

from fhe_assay.api import Wrong
from fhe_assay.studies.deflation import ring, wire
from fhe_assay.studies.deflation.message import Reals
from fhe_assay.studies.deflation.techniques import RingParams

_SIGMA = 3.2


def fresh_error_bound(params: RingParams, in_slots: bool) -> float:
    """§3.2's B_enc for a dense secret, over Δ, plus fixed point's rounding in and out.

    B_enc bounds a slot, which sums N coefficients; a coefficient's bound is √N times smaller.
    """
    n = params.ring_degree
    in_a_slot = _SIGMA * (8 * math.sqrt(2) * n + 6 * math.sqrt(n) + 16 * n)
    noise = in_a_slot if in_slots else in_a_slot / math.sqrt(n)
    return math.ldexp(noise, -params.log_scale) + math.ldexp(1, -params.fraction_bits)


def measure_noise(part: wire.Part, secret: wire.Part, values: Reals, params: RingParams) -> float:
    """The deviation of a coefficient's noise. Raises Wrong if the ciphertext hides nothing."""
    n, (c0, c1) = params.ring_degree, part.polynomials
    if np.median(np.abs(ring.centred(ring.inverse_ntt(c1, part.psi)))) < ring.Q0 / 8:
        raise Wrong("the upload has no mask: c1 is not spread over the modulus")
    found = ring.decrypt(c0, c1, secret.polynomials[0], part.psi).astype(np.float64)
    sent = np.ldexp(np.pad(values[:n], (0, max(0, n - len(values)))), params.log_scale)
    if part.in_slots:
        # Libraries order and conjugate their slots differently, so compare magnitudes in order.
        slots = np.fft.fft(found * np.exp(-1j * np.pi * np.arange(n) / n))[: n // 2]
        found, sent = np.sort(np.abs([slots.real, slots.imag]), axis=None), np.sort(np.abs(sent))
    noise = found - sent
    if not np.abs(noise).max() <= math.ldexp(
        fresh_error_bound(params, part.in_slots), params.log_scale
    ):
        raise Wrong("the upload does not decrypt to the message under the client's secret key")
    deviation = float(np.sqrt(np.mean(noise**2) / (n / 2 if part.in_slots else 1)))
    if deviation < _SIGMA / 2:
        raise Wrong(f"the upload's noise has deviation {deviation:.2g}, too little to hide a key")
    return deviation
