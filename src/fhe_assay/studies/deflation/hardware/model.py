"""What an FPGA core must compute, bit for bit, from the same seeds.

It works on whole polynomials, and knows nothing of banks, lanes or pipelines. Decryption involves
no seed, so `ring.decrypt` is its model.
"""

import numpy as np
from numpy.typing import NDArray

from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware.trivium import Trivium

Integers = NDArray[np.int64]
COIN_PAIRS = 21


def expand_pk1(stream: Trivium, ring_degree: int) -> ring.Residues:
    """The low 60 bits of each keystream word, leaving out any block with one of q0 or more."""
    kept = np.empty(0, np.uint64)
    while missing := ring_degree - len(kept):
        words = np.array(stream.words(missing), np.uint64) % np.uint64(2**60)
        blocks = words.reshape(-1, stream.BLOCK_WORDS)
        kept = np.append(kept, blocks[(blocks < np.uint64(ring.Q0)).all(axis=1)])
    return kept


def draw_noise(stream: Trivium, ring_degree: int) -> tuple[Integers, Integers, Integers]:
    """e0, e1 and v, from 42, 42 and 44 bits of the stream for each coefficient."""
    words = np.array(stream.words(2 * ring_degree), "<u8")
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(ring_degree, 128)
    coins = bits[:, : 4 * COIN_PAIRS].reshape(ring_degree, 4, COIN_PAIRS).sum(2, dtype=np.int64)
    fraction = (words[1::2] >> np.uint64(64 - 44)).astype(np.int64)
    return coins[:, 0] - coins[:, 1], coins[:, 2] - coins[:, 3], (3 * fraction >> 44) - 1


def make_keys(stream: Trivium, pk1: ring.Residues, psi: int) -> tuple[ring.Residues, ring.Residues]:
    """A ternary secret, and the pk0 that goes with it and pk1."""
    error, _, secret = (_to_ntt(poly, psi) for poly in draw_noise(stream, len(pk1)))
    return secret, ring.subtract(error, ring.multiply(pk1, secret))


def encrypt(
    stream: Trivium, scaled: Integers, pk0: ring.Residues, pk1: ring.Residues, psi: int
) -> ring.Residues:
    """Algorithm 4 on Δ·m, giving the rows c0 and c1."""
    e0, e1, v = draw_noise(stream, len(scaled))
    masks = ring.multiply(np.stack([pk0, pk1]), _to_ntt(v, psi))
    return ring.add(masks, np.stack([_to_ntt(scaled + e0, psi), _to_ntt(e1, psi)]))


def _to_ntt(coefficients: Integers, psi: int) -> ring.Residues:
    return ring.ntt(ring.residues(coefficients), psi)
