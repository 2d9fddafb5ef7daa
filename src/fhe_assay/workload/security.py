"""Security verdicts from the keys that a backend reports; docs/method.md gives the sources."""

import typing
from collections.abc import Iterable

from fhe_assay.schema.base import Security
from fhe_assay.schema.protocol import ClaimedKey, Key, RlweKey, SymmetricKey

_BEST_TO_WORST: tuple[Security, ...] = typing.get_args(Security)
UNSAFE: tuple[Security, ...] = ("below-128", "toy", "broken")

# Largest log2 of the modulus for 128-bit classical security, by log2 of the ring degree.
_DENSE_2024 = {10: 26, 11: 53, 12: 106, 13: 214, 14: 430, 15: 868, 16: 1747, 17: 3523}
_DENSE_2018 = {10: 27, 11: 54, 12: 109, 13: 218, 14: 438, 15: 881}
_SPARSE_BY_WEIGHT = {
    32: {12: 19, 13: 37, 14: 77, 15: 164, 16: 349},
    64: {12: 58, 13: 113, 14: 229, 15: 468, 16: 961},
    128: {12: 86, 13: 167, 14: 333, 15: 669, 16: 1351},
    192: {12: 96, 13: 187, 14: 370, 15: 739, 16: 1481},
    256: {12: 101, 13: 197, 14: 388, 15: 774, 16: 1553},
    512: {12: 106, 13: 209, 14: 416, 15: 829, 16: 1659},
    1024: {12: 111, 13: 214, 14: 426, 15: 854, 16: 1714},
}
_LARGEST_SPARSE_DEGREE = 2**16
# The tables assume 3.19; a binomial of 20 coin pairs, the nearest below, has 3.16.
_LEAST_STDDEV = 3.15


def worst(verdicts: Iterable[Security]) -> Security:
    return max(verdicts, key=_BEST_TO_WORST.index, default="")


def modulus_limit(ring_degree: int, hamming_weight: int | None = None) -> int:
    """The most modulus bits for `128-bit`, from the nearest table entry that is no stronger."""
    dense = _lookup(_DENSE_2024, ring_degree)
    if hamming_weight is None:
        return dense
    rows = (row for weight, row in _SPARSE_BY_WEIGHT.items() if weight <= hamming_weight)
    return min(dense, max((_lookup(row, ring_degree) for row in rows), default=0))


def judge_keys(keys: Iterable[Key]) -> tuple[Security, str]:
    """The worst verdict on any key, with the reasons for it."""
    judged = [_judge(key) for key in keys]
    verdict = worst(verdict for verdict, _ in judged)
    return verdict, "; ".join(dict.fromkeys(why for each, why in judged if each == verdict))


def _lookup(table: dict[int, int], ring_degree: int) -> int:
    return max((bits for log_n, bits in table.items() if 2**log_n <= ring_degree), default=0)


def _judge(key: Key) -> tuple[Security, str]:
    if isinstance(key, ClaimedKey):
        return "library-claimed", f"{key.label}: {key.claim}"
    if isinstance(key, SymmetricKey):
        verdict: Security = "128-bit" if key.key_bits >= 128 else "below-128"
        return verdict, f"{key.label} has a key of {key.key_bits} bits"
    return _judge_rlwe(key)


def _judge_rlwe(key: RlweKey) -> tuple[Security, str]:
    dense = key.secret != "sparse" and key.hamming_weight is None
    limit = modulus_limit(key.ring_degree, None if dense else key.hamming_weight or 0)
    weight = "" if dense else f", weight {key.hamming_weight or 'not stated'}"
    facts = f"{key.label}: {key.modulus_bits:.4g}-bit modulus at n={key.ring_degree}{weight}"
    if key.modulus_bits > 2 * modulus_limit(key.ring_degree):
        return "toy", f"{facts}, over twice the limit"
    if key.error_stddev < _LEAST_STDDEV:
        return "below-128", f"{facts}, but errors of deviation {key.error_stddev:g}, not 3.2"
    if key.modulus_bits <= limit:
        return "128-bit", f"{facts} (limit {limit})"
    if dense and key.modulus_bits <= _lookup(_DENSE_2018, key.ring_degree):
        return "128-bit-2018", f"{facts}, within the 2018 limit but over 2024's {limit}"
    if not limit or (not dense and key.ring_degree > _LARGEST_SPARSE_DEGREE):
        return "below-128", f"{facts}, which no table covers"
    return "below-128", f"{facts} (limit {limit})"
