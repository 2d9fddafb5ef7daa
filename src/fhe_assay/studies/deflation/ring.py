"""The ring Z_q0[X] / (X^N + 1) in the clear, with the NTT that every client and server shares."""

import numpy as np
from numpy.typing import NDArray

Q0 = 2**60 - 2**18 + 1
_PSI_AT_2_16 = 56809027156372148

Residues = NDArray[np.uint64]


def default_psi(ring_degree: int) -> int:
    """The primitive 2N-th root of unity that Lattigo uses."""
    return pow(_PSI_AT_2_16, 2**16 // ring_degree, Q0)


def bit_reversal(length: int) -> NDArray[np.intp]:
    bits = length.bit_length() - 1
    return np.arange(length).reshape((2,) * bits).transpose().ravel()


def residues(integers: NDArray[np.int64]) -> Residues:
    return (integers % Q0).astype(np.uint64)


def centred(values: Residues) -> NDArray[np.int64]:
    signed = values.astype(np.int64)
    return np.where(signed > Q0 // 2, signed - Q0, signed)


def add(a: Residues, b: Residues) -> Residues:
    return (a + b) % np.uint64(Q0)


def subtract(a: Residues, b: Residues) -> Residues:
    return add(a, np.uint64(Q0) - b)


def multiply(a: Residues, b: Residues) -> Residues:
    """By Horner's rule on 30-bit halves, so that nothing passes 64 bits."""
    (a1, a0), (b1, b0) = np.divmod(a, 2**30), np.divmod(b, 2**30)
    return add(_times_2_30(_times_2_30(a1 * b1) + a1 * b0 + a0 * b1), a0 * b0)


def ntt(coefficients: Residues, psi: int) -> Residues:
    """Algorithm 3: Cooley-Tukey, with its output in bit-reversed order."""
    roots, x = _roots(len(coefficients), psi), coefficients
    for layer in range(len(coefficients).bit_length() - 1):
        pairs = x.reshape(2**layer, 2, -1)
        twisted = multiply(pairs[:, 1], roots[2**layer : 2 ** (layer + 1), None])
        x = np.stack([add(pairs[:, 0], twisted), subtract(pairs[:, 0], twisted)], axis=1)
    return x.ravel()


def inverse_ntt(evaluations: Residues, psi: int) -> Residues:
    degree = len(evaluations)
    roots, x = _roots(degree, pow(psi, -1, Q0)), evaluations
    for layer in reversed(range(degree.bit_length() - 1)):
        top, bottom = x.reshape(2**layer, 2, -1).swapaxes(0, 1)
        twisted = multiply(subtract(top, bottom), roots[2**layer : 2 ** (layer + 1), None])
        x = np.stack([add(top, bottom), twisted], axis=1)
    return multiply(x.ravel(), np.array([pow(degree, -1, Q0)], np.uint64))


def decrypt(c0: Residues, c1: Residues, secret: Residues, psi: int) -> NDArray[np.int64]:
    """Algorithm 5 up to the division by Δ: the scaled message plus its noise."""
    return centred(inverse_ntt(add(c0, multiply(c1, secret)), psi))


def _times_2_30(x: Residues) -> Residues:
    high, low = np.divmod(x, 2**30)
    return add(low << np.uint64(30), high * np.uint64(2**18 - 1))


def _roots(degree: int, psi: int) -> Residues:
    powers = np.ones(1, np.uint64)
    while len(powers) < degree:
        step = np.array([pow(psi, len(powers), Q0)], np.uint64)
        powers = np.concatenate([powers, multiply(powers, step)])
    return powers[bit_reversal(degree)]
