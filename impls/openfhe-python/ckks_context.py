"""CKKS parameters for functional bootstrapping that reach 128 bits, and the keys that they give.

OpenFHE holds every secret to the limits of a dense one, so its own security level is of no use.
"""

import json
from dataclasses import dataclass
from math import ceil, log2
from typing import Any

import openfhe
from assay_backend import Call

LEVEL_BUDGET = [3, 3]
HERMITE_ORDER = 1
SPECIAL_PRIME_BITS = 60
ERROR_STDDEV = 3.19
# Under SPARSE_ENCAPSULATED the main secret has weight 192, and so this limit at a degree of 2^16.
_MAIN_LIMIT = 1481
# It raises the modulus under a second, lighter key, used at one prime and 66 bits more.
_RAISING_WEIGHT, _RAISING_EXTRA_BITS = 32, 66
_MOST_SPARSE_INDEX_BITS = 8


@dataclass(frozen=True)
class Plan:
    index_bits: int
    ring_degree: int
    sparse: bool
    prime_bits: int

    @property
    def terms(self) -> list[complex]:
        """Of a table's polynomial, only the degree matters to the keys."""
        return [1j] * (1 << self.index_bits)

    @property
    def depth(self) -> int:
        shape = self.terms, len(self.terms), HERMITE_ORDER
        return int(openfhe.CryptoContext.GetFBTDepth(LEVEL_BUDGET, *shape, self._secret))

    @property
    def _secret(self) -> Any:
        kinds = openfhe.SecretKeyDist
        return kinds.SPARSE_ENCAPSULATED if self.sparse else kinds.UNIFORM_TERNARY

    @property
    def _digits(self) -> int:
        """The special primes must cover one digit of key switching; more digits cost more."""
        if not self.sparse:
            return 3
        limbs = self.depth + 1
        special = (_MAIN_LIMIT - limbs * self.prime_bits) // SPECIAL_PRIME_BITS
        return max(3, ceil(limbs / ((special * SPECIAL_PRIME_BITS - 1) // self.prime_bits)))

    def context(self) -> Any:
        parameters = openfhe.CCParamsCKKSRNS()
        parameters.SetSecurityLevel(openfhe.SecurityLevel.HEStd_NotSet)
        parameters.SetRingDim(self.ring_degree)
        parameters.SetSecretKeyDist(self._secret)
        parameters.SetMultiplicativeDepth(self.depth)
        parameters.SetScalingTechnique(openfhe.ScalingTechnique.FIXEDMANUAL)
        parameters.SetScalingModSize(self.prime_bits)
        parameters.SetFirstModSize(self.prime_bits)
        parameters.SetNumLargeDigits(self._digits)
        return enabled_context(parameters)

    def report_keys(self, call: Call, secret: Any, switching_key_bytes: int) -> None:
        degree = self.ring_degree
        # The wheel does not tell the special primes, but a key's size shows how many there are.
        special = switching_key_bytes // (2 * self._digits * 8 * degree) - (self.depth + 1)
        ordinary = openfhe.SchemeletRLWEMP.GetElementParams(secret).GetModulus()
        bits = log2(ordinary) + special * SPECIAL_PRIME_BITS
        weight = hamming_weight(secret)
        # A uniform ternary secret has a weight near two thirds of the degree.
        dense = not self.sparse and 2 * weight > degree
        kind = {} if dense else {"secret": "sparse", "hamming_weight": weight}
        call.rlwe_key(degree, bits, error_stddev=ERROR_STDDEV, **kind)
        if self.sparse:
            call.rlwe_key(
                degree,
                self.prime_bits + _RAISING_EXTRA_BITS,
                label="key for raising the modulus",
                secret="sparse",
                hamming_weight=_RAISING_WEIGHT,
                error_stddev=ERROR_STDDEV,
            )


def enabled_context(parameters: Any) -> Any:
    context = openfhe.GenCryptoContext(parameters)
    for feature in ("PKE", "KEYSWITCH", "LEVELEDSHE", "ADVANCEDSHE", "FHE"):
        context.Enable(getattr(openfhe.PKESchemeFeature, feature))
    return context


def choose(index_bits: int, ring_degree: int | None) -> Plan:
    """A given ring degree changes nothing else, so that a toy ring runs the secure one's chain."""
    if index_bits <= _MOST_SPARSE_INDEX_BITS:
        # At 50 bits the special primes lose one of their four, and the keys grow by a quarter.
        return Plan(index_bits, ring_degree or 1 << 16, sparse=True, prime_bits=49)
    # A larger table needs a ring of 2^17, where only a dense secret has a published limit.
    return Plan(index_bits, ring_degree or 1 << 17, sparse=False, prime_bits=59)


def hamming_weight(secret: Any) -> int:
    """Counted in the key. For a ternary s it is the constant term of s(X)·s(1/X)."""
    stored = json.loads(openfhe.Serialize(secret, openfhe.JSON))["value0"]["ptr_wrapper"]["data"]
    limb = stored["s"]["v"][0]["v"]["ptr_wrapper"]["data"]
    values, prime = limb["v"], limb["m"]["v"]
    # The limb holds s at each root in bit-reversed order, which backwards lists their inverses.
    total = sum(a * b for a, b in zip(values, reversed(values), strict=True))
    return int(total * pow(len(values), -1, prime) % prime)
