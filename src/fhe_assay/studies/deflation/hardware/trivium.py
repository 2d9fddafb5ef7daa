"""The cores' stream ciphers, in the bit order of eSTREAM's vectors: Trivium (De Cannière and
Preneel), and Kreyvium (Canteaut and others), its variant with a key of 128 bits."""

import itertools
from collections.abc import Iterator
from typing import ClassVar

_WORD = 2**64 - 1


class Trivium:
    """A keystream, from a seed that is a key followed by an IV of the same length."""

    SEED_BYTES: ClassVar = 20
    BLOCK_WORDS: ClassVar = 1
    """The words of the stream that the core keeps or drops together when it expands pk1."""

    def __init__(self, seed: bytes) -> None:
        if len(seed) != self.SEED_BYTES:
            name = type(self).__name__
            raise ValueError(f"a {name} seed has {self.SEED_BYTES} bytes, not {len(seed)}")
        half = self.SEED_BYTES // 2
        key, iv = int.from_bytes(seed[:half], "little"), int.from_bytes(seed[half:], "little")
        self._registers, self._feeds = self._load(key, iv), self._feed(key, iv)
        self.words(4 * 288 // 64)

    @staticmethod
    def _load(key: int, iv: int) -> tuple[int, int, int]:
        """Cell s_k of the register that ends at s_e is bit e − k of an integer."""
        return key << (93 - 80), iv << (177 - 173), 0b111

    @staticmethod
    def _feed(key: int, iv: int) -> Iterator[tuple[int, int]]:
        """The bits of the key and of the IV that enter each 64 steps."""
        return itertools.repeat((0, 0))

    def words(self, count: int) -> list[int]:
        """The next 64·count bits, each word's earliest bit lowest."""
        a, b, c = self._registers
        stream = []
        for key, iv in itertools.islice(self._feeds, count):
            t1 = a >> (93 - 66) ^ a
            t2 = b >> (177 - 162) ^ b
            t3 = c >> (288 - 243) ^ c ^ key
            stream.append((t1 ^ t2 ^ t3) & _WORD)
            t1 ^= (a >> (93 - 91) & a >> (93 - 92)) ^ b >> (177 - 171) ^ iv
            t2 ^= (b >> (177 - 175) & b >> (177 - 176)) ^ c >> (288 - 264)
            t3 ^= (c >> (288 - 286) & c >> (288 - 287)) ^ a >> (93 - 69)
            a = (a | (t3 & _WORD) << 93) >> 64
            b = (b | (t1 & _WORD) << 84) >> 64
            c = (c | (t2 & _WORD) << 111) >> 64
        self._registers = (a, b, c)
        return stream


class Kreyvium(Trivium):
    SEED_BYTES: ClassVar = 32
    BLOCK_WORDS: ClassVar = 2

    @staticmethod
    def _load(key: int, iv: int) -> tuple[int, int, int]:
        """The IV fills s_94 to s_221, and ones the rest but for s_288."""
        return key >> (128 - 93), iv >> (128 - 84), iv % 2**44 << (288 - 221) | 2**67 - 2

    @staticmethod
    def _feed(key: int, iv: int) -> Iterator[tuple[int, int]]:
        key, iv = (int(f"{each:0128b}"[::-1], 2) for each in (key, iv))
        return itertools.cycle([(key & _WORD, iv & _WORD), (key >> 64, iv >> 64)])
