import pytest

from fhe_assay.schema.protocol import ClaimedKey, RlweKey, SymmetricKey
from fhe_assay.workload.security import judge_keys, modulus_limit


def rlwe(log_n, bits, **more):
    return RlweKey(ring_degree=2**log_n, modulus_bits=bits, **more)


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ([], ""),
        ([rlwe(15, 868)], "128-bit"),
        ([rlwe(15, 869)], "128-bit-2018"),
        ([rlwe(15, 881)], "128-bit-2018"),
        ([rlwe(15, 882)], "below-128"),
        ([rlwe(16, 1748)], "below-128"),
        ([rlwe(10, 600)], "toy"),
        ([rlwe(8, 20)], "toy"),
        ([rlwe(13, 100, error_stddev=0)], "below-128"),
        ([rlwe(16, 1481, secret="sparse", hamming_weight=192)], "128-bit"),
        # The dense rows would pass each of these.
        ([rlwe(16, 1482, secret="sparse", hamming_weight=192)], "below-128"),
        ([rlwe(16, 1400, hamming_weight=191)], "below-128"),
        ([rlwe(16, 100, secret="sparse")], "below-128"),
        ([rlwe(16, 1400), rlwe(16, 400, secret="sparse", hamming_weight=32)], "below-128"),
        ([rlwe(16, 60), SymmetricKey(label="Trivium", key_bits=80)], "below-128"),
        ([rlwe(16, 60), ClaimedKey(label="WoP-PBS", claim="123 bits")], "library-claimed"),
    ],
)
def test_the_worst_key_decides(keys, verdict):
    assert judge_keys(keys)[0] == verdict


@pytest.mark.parametrize(
    ("log_n", "weight", "limit"),
    [(12, 32, 19), (15, 32, 164), (14, 128, 333), (13, 300, 197), (15, 512, 829), (16, 5000, 1714)],
)
def test_each_weight_has_its_limit_at_each_degree(log_n, weight, limit):
    assert modulus_limit(2**log_n, weight) == limit


@pytest.mark.parametrize("log_n", range(9, 19))
def test_a_lighter_secret_never_allows_more(log_n):
    limits = [modulus_limit(2**log_n, weight) for weight in (*range(1, 1100), None)]
    assert limits == sorted(limits)


def test_a_sparse_key_past_the_last_column_is_said_to_be_uncovered():
    verdict, why = judge_keys([rlwe(17, 2300, secret="sparse", hamming_weight=192)])
    assert (verdict, why.endswith("which no table covers")) == ("below-128", True)
