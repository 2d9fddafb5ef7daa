"""The ring and the wire format in Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fhe_assay.studies.deflation import ring, seed, wire
from fhe_assay.studies.deflation.ring import Q0

N = 256
PSI = ring.default_psi(N)
residues = st.integers(0, Q0 - 1) | st.sampled_from([2**30 - 1, 2**30, Q0 - 1])


def uniform(number):
    return np.random.default_rng(number).integers(Q0, size=N, dtype=np.uint64)


def message():
    return [
        wire.Part(wire.Kind.CIPHERTEXT, 54, PSI, [uniform(left), uniform(left + 1)], left)
        for left in (300, 44)
    ]


@given(residues, residues)
def test_products_equal_those_of_python_integers(a, b):
    assert ring.multiply(np.array([a], np.uint64), np.array([b], np.uint64))[0] == a * b % Q0


def test_the_ntt_evaluates_at_the_documented_points_and_inverts():
    x = uniform(0)
    found = ring.ntt(x, PSI)
    for entry, reversed_entry in ((0, 0), (1, 128), (6, 96), (255, 255)):
        point = pow(PSI, 2 * reversed_entry + 1, Q0)
        assert found[entry] == sum(int(c) * pow(point, i, Q0) for i, c in enumerate(x)) % Q0
    assert np.array_equal(ring.inverse_ntt(found, PSI), x)


def test_coefficients_take_sixty_bits_each_and_come_back():
    data = wire.write(message())
    body = int.from_bytes(data[32 : 32 + wire.polynomial_bytes(N)], "little")
    assert [body >> 60 * i & 2**60 - 1 for i in range(N)] == uniform(300).tolist()
    assert wire.write(wire.read(data, wire.Kind.CIPHERTEXT)) == data
    assert 2 * wire.polynomial_bytes(2**16) == 983_040


@pytest.mark.parametrize(
    ("at", "change", "named"),
    [
        (0, b"X", "starts with"),
        (4, b"\3", "version 3"),
        (5, b"\3", "kind 3"),
        (6, b"\x11", r"degree 2\^17"),
        (10, b"\1", "forbids"),
        (24, bytes(8), "root of unity"),
        (32, Q0.to_bytes(8, "little"), "not below the modulus"),
        (3872 + 12, b"\x2d", "ciphertext 1 does not follow"),
        (2 * 3872, b"\0", "7745 bytes"),
    ],
)
def test_each_fault_is_named(at, change, named):
    data = wire.write(message())
    with pytest.raises(wire.WireError, match=named):
        wire.read(data[:at] + change + data[at + len(change) :], wire.Kind.CIPHERTEXT)


@given(st.integers(0, 2 * 3872 - 1) | st.just(3872))
def test_a_file_cut_anywhere_is_refused(length):
    with pytest.raises(wire.WireError):
        wire.read(wire.write(message())[:length], wire.Kind.CIPHERTEXT)


def seeded(first_seed=bytes(32)):
    data = wire.write(message()[1:])
    return data[:4] + b"\2" + data[5:32] + first_seed + data[32 : 32 + wire.polynomial_bytes(N)]


def test_chacha20_gives_the_blocks_of_rfc_8439():
    first, second = (block.tobytes().hex() for block in seed.chacha20(bytes(32), 2))
    assert first.startswith("76b8e0ada0f13d90") and first.endswith("c387b669b2ee6586")
    assert second.startswith("9f07e7be5551387a") and second.endswith("ace10a1f4b794d6f")


def test_a_seed_is_expanded_as_documented():
    key = bytes(range(32))
    (part,) = wire.read(seeded(key), wire.Kind.CIPHERTEXT)
    blocks = seed.chacha20(key, 32).tolist()
    documented = [
        ((blocks[16 + i % 16][i // 16] >> 4 << 32) + blocks[i % 16][i // 16]) % Q0 for i in range(N)
    ]
    assert part.seeded and part.polynomials[1].tolist() == documented
    assert np.array_equal(part.polynomials[0], uniform(44))


def test_only_a_whole_unencoded_ciphertext_may_be_seeded():
    data = seeded()
    for faulty in (data[:40], data[:-1], data + b"\0", data[:9] + b"\1" + data[10:]):
        with pytest.raises(wire.WireError):
            wire.read(faulty, wire.Kind.CIPHERTEXT)
