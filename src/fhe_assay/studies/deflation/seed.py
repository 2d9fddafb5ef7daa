"""Expands the seed that stands for a ciphertext's second polynomial (docs/wire-format.md)."""

import numpy as np
from numpy.typing import NDArray

from fhe_assay.studies.deflation.ring import Q0, Residues

SEED_BYTES = 32
_LANES = 16


def expand(seed: bytes, ring_degree: int) -> Residues:
    blocks = chacha20(seed, 2 * ring_degree // _LANES).astype(np.uint64)
    low, high = blocks.reshape(-1, 2, _LANES, _LANES).transpose(1, 0, 3, 2).reshape(2, -1)
    return np.asarray((high >> np.uint64(4) << np.uint64(32) | low) % np.uint64(Q0))


def chacha20(key: bytes, blocks: int) -> NDArray[np.uint32]:
    """The first blocks of RFC 8439's stream with a nonce of zero, a row of 16 words each."""
    start = np.frombuffer(b"expand 32-byte k" + key + bytes(16), "<u4")[:, None].repeat(blocks, 1)
    start[12] = np.arange(blocks)
    a, b, c, d = start.reshape(4, 4, blocks).copy()
    for turn in (1, -1) * 10:
        for first, second in ((16, 12), (8, 7)):
            a += b
            d = _rotated(d ^ a, first)
            c += d
            b = _rotated(b ^ c, second)
        # From columns to diagonals, and back.
        b, c, d = (np.roll(row, -turn * steps, 0) for steps, row in enumerate((b, c, d), 1))
    return np.asarray(np.concatenate([a, b, c, d]) + start).T


def _rotated(words: NDArray[np.uint32], bits: int) -> NDArray[np.uint32]:
    return words << np.uint32(bits) | words >> np.uint32(32 - bits)
