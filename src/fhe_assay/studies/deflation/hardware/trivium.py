"""The Trivium stream cipher (De Cannière and Preneel), in the bit order of eSTREAM's vectors."""

SEED_BYTES = 20
_WORD = 2**64 - 1


class Trivium:
    """A keystream, from a seed that is a 10-byte key followed by a 10-byte IV."""

    def __init__(self, seed: bytes) -> None:
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a Trivium seed has {SEED_BYTES} bytes, not {len(seed)}")
        key, iv = int.from_bytes(seed[:10], "little"), int.from_bytes(seed[10:], "little")
        # Cell s_k of the register that ends at s_e is bit e − k of an integer.
        self._registers = (key << (93 - 80), iv << (177 - 173), 0b111)
        self.words(4 * 288 // 64)

    def words(self, count: int) -> list[int]:
        """The next 64·count bits, each word's earliest bit lowest."""
        a, b, c = self._registers
        stream = []
        for _ in range(count):
            t1 = a >> (93 - 66) ^ a
            t2 = b >> (177 - 162) ^ b
            t3 = c >> (288 - 243) ^ c
            stream.append((t1 ^ t2 ^ t3) & _WORD)
            t1 ^= (a >> (93 - 91) & a >> (93 - 92)) ^ b >> (177 - 171)
            t2 ^= (b >> (177 - 175) & b >> (177 - 176)) ^ c >> (288 - 264)
            t3 ^= (c >> (288 - 286) & c >> (288 - 287)) ^ a >> (93 - 69)
            a = (a | (t3 & _WORD) << 93) >> 64
            b = (b | (t1 & _WORD) << 84) >> 64
            c = (c | (t2 & _WORD) << 111) >> 64
        self._registers = (a, b, c)
        return stream
