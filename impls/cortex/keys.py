"""One secret for both clients, with the conventional one's primes, tables and keys."""

import itertools
from collections.abc import Iterator

import numpy as np
from device import Device, Settings, pointer

from fhe_assay.studies.deflation import ring, wire

# Miller and Rabin's test with these bases is exact below 2^64.
WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def is_prime(odd: int) -> bool:
    twos = ((odd - 1) & (1 - odd)).bit_length() - 1
    for base in WITNESSES:
        powers = [pow(base, (odd - 1) >> shift, odd) for shift in range(1, twos + 1)]
        if powers[-1] != 1 and odd - 1 not in powers:
            return False
    return True


def primes_below_q0(degree: int) -> Iterator[tuple[int, int]]:
    """60-bit primes, each with a primitive 2N-th root of unity."""
    for prime in filter(is_prime, range(ring.Q0 - 2 * degree, 2**59, -2 * degree)):
        candidates = (pow(base, prime // (2 * degree), prime) for base in itertools.count(2))
        yield prime, next(psi for psi in candidates if pow(psi, degree, prime) == prime - 1)


class Keys:
    """`secret` and `public` are by limb, in the NTT domain, and times 2^64."""

    def __init__(self, device: Device, settings: Settings) -> None:
        self.settings = settings
        degree, limbs, packed = 2**settings.log_n, settings.limbs, settings.packed()
        others = itertools.islice(primes_below_q0(degree), limbs - 1)
        self.primes, self.roots = np.array([(ring.Q0, settings.psi), *others], np.uint64).T.copy()
        self.tables = np.zeros(device.host.table_bytes(pointer(packed)), np.uint8)
        self.secret = np.zeros((limbs, degree), np.uint64)
        self.public = np.zeros((limbs, 2, degree), np.uint64)
        work = np.zeros(3 * degree, np.uint64)
        device.host.make_tables(*map(pointer, (packed, self.primes, self.roots, self.tables)))
        device.host.make_keys(*map(pointer, (packed, self.tables, self.secret, self.public, work)))

    def in_wire_form(self, kind: wire.Kind) -> bytes:
        stored = self.public[0] if kind == wire.Kind.PUBLIC_KEY else self.secret[:1]
        plain = ring.multiply(stored, np.array([pow(2, -64, ring.Q0)], np.uint64))
        part = wire.Part(kind, self.settings.log_scale, self.settings.psi, list(plain))
        return wire.write([part])
