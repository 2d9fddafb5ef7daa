"""The Bloom filter of the denylist case study, cut into chunks that each fill a plaintext."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log

import numpy as np
from numpy.typing import NDArray

from fhe_assay.circuits.circuit import Integers


@dataclass(frozen=True)
class Layout:
    """As in Listing 10, neighbouring bits of the filter go to different chunks."""

    chunks: int
    slots: int
    slot_bits: int
    hashes: int
    salt: bytes = b""

    @classmethod
    def holding(
        cls, entries: int, false_positive_rate: float, slots: int, slot_bits: int, hashes: int
    ) -> "Layout":
        bits = -hashes * entries / log(1 - false_positive_rate ** (1 / hashes))
        return cls(ceil(bits / (slots * slot_bits)), slots, slot_bits, hashes)

    def build(self, names: Sequence[str]) -> Integers:
        """The filter: a row for each chunk, a column for each slot."""
        words = np.zeros((self.chunks, self.slots), dtype=np.int64)
        chunk, slot, bit = self._places(names)
        np.bitwise_or.at(words, (chunk, slot), 1 << bit)
        return words

    def contains(self, words: Integers, order: Integers, names: Sequence[str]) -> NDArray[np.bool_]:
        """Query a filter whose row i holds the chunk `order[i]`."""
        chunk, slot, bit = self._places(names)
        return np.asarray((words[np.argsort(order)[chunk], slot] >> bit & 1).all(axis=1))

    def _places(self, names: Sequence[str]) -> tuple[Integers, Integers, Integers]:
        salted = (hashlib.shake_128(self.salt + name.encode()) for name in names)
        digests = b"".join(each.digest(8 * self.hashes) for each in salted)
        hashed = np.frombuffer(digests, "<u8").reshape(len(names), self.hashes)
        positions = (hashed % (self.chunks * self.slots * self.slot_bits)).astype(np.int64)
        within, chunk = np.divmod(positions, self.chunks)
        slot, from_top = np.divmod(within, self.slot_bits)
        return chunk, slot, self.slot_bits - 1 - from_top
