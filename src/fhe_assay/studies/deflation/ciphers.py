"""The symmetric ciphers of hybrid encryption, each with a test vector of its designers."""

from dataclasses import dataclass

PRODUCT_NOISE_BITS = 31
"""About what a product takes of the noise budget, at Pasta's BFV parameters."""


@dataclass(frozen=True)
class Cipher:
    title: str
    block_values: int
    """The 16-bit values in one block of key stream."""
    key: list[int]
    nonce: list[int]
    plain: list[int]
    encrypted: list[int]
    """With `key`, `nonce` and `plain`, in Pasta's words or else in bytes."""
    value_bytes: float = 2

    def further_bytes(self, values: float, held: float) -> float:
        """What a message of `held` values grows by to hold `values`; its header is sent once."""
        return (values - held) * self.value_bytes


def _numbers(digits: str, width: int) -> list[int]:
    joined = "".join(digits.split())
    return [int(joined[start : start + width], 16) for start in range(0, len(joined), width)]


# The first vector of each instance in the designers' hybrid-HE-framework; four words of its texts.
_PASTA_KEY = _numbers(
    """7a30cfe23bbb6ab7de0bc36c1c3919e0e09c4441c5600fd4c611a3fdd4081b17fa0254eaafeb193bb6fa
    9e80e2533f49c8a5c6a4badfbcfcecbd6ccd4f10f1d67da979bd8e84b7747435920686d470d443835d65
    b01558fef0d1c700dc402cea96db6c8408ef2abc3fdfddaf28c7ded4bb8820cd75c3caf7a8ffeadd1c02
    83b1a439e2db9baa2c09b5bac7f5161ce94dbf6f70f1f574784b8cdb852927c910bc79ca1ff1219a0130
    ff7712fb3ca6d27d5747fa9107664f2702546e8de071804e8b0e8e594cd8485fbde0308212251b5fa83e
    794a51049c19fdcf36fe1e41003886e870462c0749537869e9c1af86503a0f31535cc2cb73b928e33c2b
    cb900c338fe768d39a8c08e09fe8f10738ecb01407eb6335afccd55ca816fa075864dc8f7720deef95db
    7cbe834e9adcbab8f8f7b21aca981a6c7e4a454578a7ba5300409bc5bc7a401c0c300000318d2e9565ed
    374990b31e23be04b6128c0c6ea38489a52cadedfd13bd31c22532f56aaca504d07ebb328174bd8b3454
    407568033df591a0d4819f045c54d54f03449ffc02621fbf461c19855896fedf97ceb38d492f376441ad
    2849f9279268bafd572733bc3249892122dab2dce42d55faa65473f08df181490d1bac47f3043634168b
    0c599f7d596cd164dc4938ffa4957d5a02d46c6cea769af5bea68eeafbb69e45e9dbd106e7fd4ddf8bb8
    a3a43bcd36d95acf""",
    4,
)
_PASTA_NONCE, _PASTA_ENCRYPTED = [123456789], _numbers("1c4f e3e4 8fe2 d7db", 4)
_PASTA_WORD_BYTES = 17 / 8

CIPHERS = {
    "pasta-3": Cipher(
        "Pasta with 3 rounds on 128 words modulo 65537, into BFV",
        128,
        _PASTA_KEY,
        _PASTA_NONCE,
        _numbers("a562 f020 9ae9 4070", 4),
        _PASTA_ENCRYPTED,
        _PASTA_WORD_BYTES,
    ),
    "pasta-4": Cipher(
        "Pasta with 4 rounds on 32 words modulo 65537, into BFV",
        32,
        _PASTA_KEY[:56] + _numbers("2c47 3132 101e b302 76e1 0261 1272 6938", 4),
        _PASTA_NONCE,
        _numbers("a5b9 8782 ec78 4b44", 4),
        _PASTA_ENCRYPTED,
        _PASTA_WORD_BYTES,
    ),
    "kreyvium": Cipher(
        "Kreyvium, into TFHE",
        1,
        _numbers("0053a6f94c9ff24598eb000000000000", 2),
        _numbers("0d74db42a91077de45ac000000000000", 2),
        [0] * 8,
        _numbers("d1f0303482061111", 2),
    ),
    # NIST SP 800-38A, F.5.1.
    "aes": Cipher(
        "AES-128 in counter mode, into TFHE",
        8,
        _numbers("2b7e151628aed2a6abf7158809cf4f3c", 2),
        _numbers("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", 2),
        _numbers("6bc1bee22e409f96e93d7e117393172a ae2d8a571e03ac9c9eb76fac45af8e51", 2),
        _numbers("874d6191b620e3261bef6864990db6ce 9806f66b7970fdff8617187bb9fffdff", 2),
    ),
}
