"""The key-less checks, on first components made in cleartext arithmetic."""

import math
import random
from fractions import Fraction

import pytest

from fhe_assay.studies.zinc import leakage
from fhe_assay.studies.zinc.parameters import Encoding, EncryptParams

MODULI = (2**61 - 1, 2**31 - 1)
Q = math.prod(MODULI)
PIVOTS = 9
TERMS = leakage.coefficients_needed(PIVOTS)
SECRETS = [0, 1, 77, 255]


class Encryptor:
    """To anyone without the key, a first component is a uniform mask plus the message."""

    def __init__(self, scheme):
        self.encoding = Encoding(EncryptParams(scheme=scheme), PIVOTS, 30)
        t = self.encoding.params.plain_modulus
        self.scale = {"ckks": 2**30, "bfv": Fraction(Q, t), "bgv": 1}[scheme]
        self.error_scale = t if scheme == "bgv" else 1
        self.random = random.Random(0)
        self.zero = self.vanilla(0)
        self.pivots = [self.vanilla(2**i) for i in range(PIVOTS)]

    def vanilla(self, value):
        return self._masked([self.random.randrange(Q) for _ in range(TERMS)], value)

    def zinc(self, value):
        errors = (self.error_scale * self.random.randint(-21, 21) for _ in range(TERMS))
        return self._masked([z + e for z, e in zip(self.zero, errors, strict=True)], value)

    def rache(self, value):
        constant, *rest = self._randomised([0] * PIVOTS)
        return [constant + sum(round(self.scale * (value & 2**i)) for i in range(PIVOTS)), *rest]

    def rache_with_encrypted_digits(self, value):
        return self._randomised([value >> i & 1 for i in range(PIVOTS)])

    def _randomised(self, digits):
        coins = [0, *(self.random.getrandbits(1) for _ in range(PIVOTS - 1)), 0]
        weights = [digit + coins[i] - 2 * coins[i + 1] for i, digit in enumerate(digits)]
        zeros = self.random.randint(1, 2)
        return [
            zeros * zero + sum(w * pivot[i] for w, pivot in zip(weights, self.pivots, strict=True))
            for i, zero in enumerate(self.zero)
        ]

    def _masked(self, mask, value):
        return [mask[0] + round(self.scale * value), *mask[1:]]


@pytest.mark.parametrize("scheme", ["ckks", "bfv", "bgv"])
@pytest.mark.parametrize(
    ("variant", "broken_by"),
    [
        ("vanilla", None),
        ("zinc", "difference"),
        ("rache", "span"),
        ("rache_with_encrypted_digits", "span"),
    ],
)
def test_each_check_reads_only_the_variant_that_it_is_for(scheme, variant, broken_by):
    encryptor = Encryptor(scheme)

    def limbs(value):
        terms = getattr(encryptor, variant)(value)
        return [[term % p for term in terms] for p in MODULI]

    known = [
        encryptor.random.randrange(2**leakage.DIGITS) for _ in range(leakage.known_pairs(PIVOTS))
    ]
    knowledge = leakage.Knowledge(encryptor.encoding, MODULI, [(v, limbs(v)) for v in known])
    for name, check in leakage.CHECKS.items():
        guesses = check(knowledge, [limbs(secret) for secret in SECRETS])
        assert guesses == (SECRETS if name == broken_by else [None] * len(SECRETS))
