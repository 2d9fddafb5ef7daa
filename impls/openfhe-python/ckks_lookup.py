"""Ripple's one-lookup tables by CKKS functional bootstrapping, on a ring of values at once.

The client encrypts each input's index as a coefficient. Entries are cut into limbs, all of which
come from one multi-value bootstrap. docs/ripple.md has the steps.
"""

from math import log2
from typing import Any

import numpy as np
import openfhe
from assay_backend import Call, Decline, Runner
from numpy.typing import NDArray
from openfhe import SchemeletRLWEMP as Rlwe
from sizes import relinearisation_key_bytes, serialised_bytes

# The table is a polynomial with a term for each entry, and precision runs out past this.
MOST_INDEX_BITS = 12
LIMB_BITS = 8
_SPECIAL_PRIME_BITS = 60
# OpenFHE raises the modulus under a second, sparse key, used at one prime and 66 bits more.
_SPARSE_WEIGHT, _SPARSE_EXTRA_BITS = 32, 66
# Encrypting at a larger modulus and switching down leaves only the rounding as noise.
_FRESH_MODULUS = 1 << 80
_LEVEL_BUDGET = [3, 3]
_KEY_DIGITS = 3
_HERMITE_ORDER = 1
# Brings a limb's Hermite coefficients down to about one.
_HERMITE_SCALE = 1 << (LIMB_BITS - 2)
_LEAST_TERM = 2.0**-20
_SECRET = openfhe.SecretKeyDist.SPARSE_ENCAPSULATED


def setup(call: Call) -> Runner:
    table_bits = call.params["table_bits"]
    if table_bits > MOST_INDEX_BITS:
        raise Decline(
            f"the index takes {table_bits} bits; "
            f"the limit on functional bootstrapping is {MOST_INDEX_BITS}"
        )
    # The library has another interface for tables of two entries.
    index_bits = max(table_bits, 2)
    with call.timed("keygen"):
        scheme = Scheme(index_bits, call.params.get("ring_degree"))
    scheme.describe(call)
    tables: dict[str, Table] = {}

    def run(request: Call) -> None:
        if request.step == "load":
            tables[request.variant] = Table(request, index_bits)
        elif request.step != "run":
            raise ValueError(f"step '{request.step}' is unknown")
        elif request.variant not in tables:
            raise ValueError(f"no table is loaded for '{request.variant}'")
        else:
            scheme.look_up(tables[request.variant], request)

    return run


class Table:
    def __init__(self, load: Call, index_bits: int) -> None:
        if load.args["reduction"]:
            raise Decline("symmetry and tails need a comparison, which is not written for CKKS")
        self.low_bits: int = load.args["table"]["low_bits"]
        self.index_bits, self.size = index_bits, 1 << index_bits
        entries = np.resize(load.array("entries"), self.size)
        with load.timed("setup"):
            self.limbs = [
                _interpolate(entries >> place & (1 << LIMB_BITS) - 1)
                for place in range(0, load.args["table"]["output_bits"], LIMB_BITS)
            ]


def _interpolate(limb: NDArray[np.int64]) -> list[complex]:
    entry = limb.tolist().__getitem__
    terms = openfhe.GetHermiteTrigCoefficients(entry, len(limb), _HERMITE_ORDER, _HERMITE_SCALE)
    # OpenFHE drops leading zeros, and then fails on a constant limb or on limbs of unequal
    # degree. A last term too small to change a rounded result keeps the degree whole.
    terms += [0j] * (len(limb) - len(terms))
    return [*terms[:-1], terms[-1] if abs(terms[-1]) > _LEAST_TERM else _LEAST_TERM]


class Scheme:
    def __init__(self, index_bits: int, ring_degree: int | None) -> None:
        # Of a table's polynomial, only the degree matters to the keys.
        terms = [1j] * (1 << index_bits)
        self._depth = openfhe.CryptoContext.GetFBTDepth(
            _LEVEL_BUDGET, terms, len(terms), _HERMITE_ORDER, _SECRET
        )
        # 50 bits are the most that a secure ring of 2^16 has room for; a larger table needs more.
        self._prime_bits = min(50 + 3 * max(index_bits - 8, 0), 59)
        self._modulus = 1 << self._prime_bits
        context = self._context = _context(self._depth, self._prime_bits, ring_degree)
        keys = self._keys = context.KeyGen()
        self._degree = context.GetRingDimension()
        slots = self._slots = self._degree // 2
        moduli = len(terms), 1 << LIMB_BITS, self._modulus
        context.EvalFBTSetup(terms, slots, *moduli, keys.publicKey, [0, 0], _LEVEL_BUDGET)
        context.EvalBootstrapKeyGen(keys.secretKey, slots)
        context.EvalMultKeyGen(keys.secretKey)
        self._ring = Rlwe.GetElementParams(keys.secretKey, self._depth)

    def describe(self, call: Call) -> None:
        one_key = relinearisation_key_bytes(self._keys)
        # The wheel does not tell the special primes, but a key's size shows how many there are.
        special = one_key // (2 * _KEY_DIGITS * 8 * self._degree) - (self._depth + 1)
        ordinary = Rlwe.GetElementParams(self._keys.secretKey).GetModulus()
        bits = log2(ordinary) + special * _SPECIAL_PRIME_BITS
        call.rlwe_key(self._degree, bits, error_stddev=3.19)
        call.rlwe_key(
            self._degree,
            self._prime_bits + _SPARSE_EXTRA_BITS,
            label="key for raising the modulus",
            secret="sparse",
            hamming_weight=_SPARSE_WEIGHT,
        )
        tag = self._keys.secretKey.GetKeyTag()
        rotations = len(self._context.GetExistingEvalAutomorphismKeyIndices(tag))
        call.metrics |= {"key_bytes": (1 + rotations) * one_key, "slots": self._degree}

    def look_up(self, table: Table, call: Call) -> None:
        indices = call.array("codes") >> table.low_bits
        call.metrics |= {"upload_bytes": 0, "download_bytes": 0}
        batches = np.split(indices, range(self._degree, len(indices), self._degree))
        call.output("results", np.concatenate([self._batch(table, b, call) for b in batches]))

    def _batch(self, table: Table, indices: NDArray[np.int64], call: Call) -> NDArray[np.int64]:
        context, keys, ring = self._context, self._keys, self._ring
        with call.timed("encrypt"):
            values = np.resize(indices, self._degree).tolist()
            fresh = Rlwe.EncryptCoeff(values, _FRESH_MODULUS, table.size, keys.secretKey, ring)
            Rlwe.ModSwitch(fresh, self._modulus, _FRESH_MODULUS)
            upload = Rlwe.ConvertRLWEToCKKS(
                context, fresh, keys.publicKey, self._modulus, self._slots, self._depth
            )
        with call.timed("evaluate"):
            powers = context.EvalMVBPrecompute(
                upload, table.limbs[0], table.index_bits, ring.GetModulus(), _HERMITE_ORDER
            )
            answers = [
                context.EvalMVB(powers, limb, table.index_bits, _HERMITE_SCALE, 0, _HERMITE_ORDER)
                for limb in table.limbs
            ]
        call.metrics["upload_bytes"] += serialised_bytes(upload)
        call.metrics["download_bytes"] += sum(map(serialised_bytes, answers))
        results = np.zeros(self._degree, dtype=np.int64)
        with call.timed("decrypt"):
            for answer in reversed(answers):
                parts = Rlwe.ConvertCKKSToRLWE(answer, self._modulus)
                limb = Rlwe.DecryptCoeff(
                    parts,
                    self._modulus,
                    1 << LIMB_BITS,
                    keys.secretKey,
                    ring,
                    self._slots,
                    self._degree,
                )
                results = results << LIMB_BITS | np.array(limb) % (1 << LIMB_BITS)
        return results[: len(indices)]


def _context(depth: int, prime_bits: int, ring_degree: int | None) -> Any:
    """Without a ring degree, OpenFHE picks the least that it holds to be secure."""
    parameters = openfhe.CCParamsCKKSRNS()
    if ring_degree:
        parameters.SetSecurityLevel(openfhe.SecurityLevel.HEStd_NotSet)
        parameters.SetRingDim(ring_degree)
    parameters.SetSecretKeyDist(_SECRET)
    parameters.SetMultiplicativeDepth(depth)
    parameters.SetScalingTechnique(openfhe.ScalingTechnique.FIXEDMANUAL)
    parameters.SetScalingModSize(prime_bits)
    parameters.SetFirstModSize(prime_bits)
    parameters.SetNumLargeDigits(_KEY_DIGITS)
    context = openfhe.GenCryptoContext(parameters)
    for feature in ("PKE", "KEYSWITCH", "LEVELEDSHE", "ADVANCEDSHE", "FHE"):
        context.Enable(getattr(openfhe.PKESchemeFeature, feature))
    return context
