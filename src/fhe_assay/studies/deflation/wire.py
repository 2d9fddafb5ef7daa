"""Reads and writes the key and ciphertext files of docs/wire-format.md, at their first limb."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from fhe_assay.studies.deflation.ring import Q0, Residues
from fhe_assay.studies.deflation.seed import SEED_BYTES, expand

_MAGIC, _VERSION, _SEEDED_VERSION = b"BDFL", 1, 2
_HEADER = struct.Struct("<4s6BHI2Q")
HEADER_BYTES = _HEADER.size


class WireError(ValueError):
    """The bytes are not what the format allows."""


class Kind(IntEnum):
    CIPHERTEXT = 1
    PUBLIC_KEY = 2
    SECRET_KEY = 3


@dataclass(frozen=True)
class Part:
    """A key, or one ciphertext of a message."""

    kind: Kind
    log_scale: int
    psi: int
    polynomials: Sequence[Residues]
    values: int = 0
    """Of the message, in this ciphertext and all that follow."""
    in_slots: bool = False
    limbs: int = 1
    """As read; `write` writes only the first."""
    seeded: bool = False
    """As read; `write` writes c1 in full."""


def polynomial_bytes(ring_degree: int, bits: int = 60) -> int:
    return ring_degree * bits // 8


def write(parts: Sequence[Part]) -> bytes:
    chunks = []
    for part in parts:
        log_n = len(part.polynomials[0]).bit_length() - 1
        shape = (part.kind, log_n, part.log_scale, 1, part.in_slots, 0, part.values)
        chunks.append(_HEADER.pack(_MAGIC, _VERSION, *shape, Q0, part.psi))
        chunks += map(_pack, part.polynomials)
    return b"".join(chunks)


def read(data: bytes, kind: Kind) -> list[Part]:
    """All parts of one key or message. Limbs after the first are measured and dropped."""
    first, size = _read_part(data, 0, kind)
    degree = len(first.polynomials[0])
    count = max(1, -(-first.values // degree))
    if len(data) != count * size:
        raise WireError(f"it has {len(data)} bytes, and its header says {count * size}")
    parts = [first] + [_read_part(data, i * size, kind)[0] for i in range(1, count)]
    for i, part in enumerate(parts):
        start = i * size
        same = data[start : start + 12] == data[:12] and part.psi == first.psi
        if not same or part.values != first.values - i * degree:
            raise WireError(f"the header of ciphertext {i} does not follow from the first")
    return parts


def _read_part(data: bytes, start: int, kind: Kind) -> tuple[Part, int]:
    if len(data) < start + HEADER_BYTES:
        raise WireError(f"it has {len(data)} bytes, too few for a header")
    magic, version, found, log_n, log_scale, limbs, encoding, reserved, values, modulus, psi = (
        _HEADER.unpack_from(data, start)
    )
    if magic != _MAGIC or version not in (_VERSION, _SEEDED_VERSION):
        raise WireError(
            f"it starts with {magic!r} and version {version}, not {_MAGIC!r} and 1 or 2"
        )
    if found != kind:
        raise WireError(f"it is of kind {found}, not {kind.value} ({kind.name.lower()})")
    if not 8 <= log_n <= 16 or log_scale > 58 or modulus != Q0:
        raise WireError(
            f"degree 2^{log_n}, scale 2^{log_scale} or modulus {modulus} is not allowed"
        )
    if not limbs or encoding > 1 or reserved or (kind != Kind.CIPHERTEXT and (values or encoding)):
        raise WireError("a header field has a value that the format forbids")
    seeded = version == _SEEDED_VERSION
    if seeded and (kind != Kind.CIPHERTEXT or limbs != 1 or encoding):
        raise WireError("version 2 is only for unencoded ciphertexts of one limb")
    degree = 2**log_n
    if psi >= Q0 or pow(psi, degree, Q0) != Q0 - 1:
        raise WireError(f"psi ({psi}) is not a primitive 2N-th root of unity")
    body = start + HEADER_BYTES + 8 * (limbs - 1)
    bits = 60 + sum(
        int.from_bytes(data[at : at + 8], "little").bit_length()
        for at in range(start + HEADER_BYTES, body, 8)
    )
    body += SEED_BYTES * seeded
    count, each = 1 if kind == Kind.SECRET_KEY or seeded else 2, polynomial_bytes(degree)
    end = body + count * polynomial_bytes(degree, bits)
    if len(data) < end:
        raise WireError(f"it has {len(data)} bytes, and its header says at least {end}")
    polynomials = [_unpack(data[body + i * each : body + (i + 1) * each]) for i in range(count)]
    polynomials += [expand(data[body - SEED_BYTES : body], degree)] if seeded else []
    part = Part(kind, log_scale, psi, polynomials, values, bool(encoding), limbs, seeded)
    return part, end - start


def _pack(polynomial: Residues) -> bytes:
    first, second = polynomial[0::2], polynomial[1::2]
    words = np.stack([first | second << np.uint64(60), second >> np.uint64(4)], axis=1)
    return words.astype("<u8").view(np.uint8)[:, :15].tobytes()


def _unpack(data: bytes) -> Residues:
    pairs = np.frombuffer(data, np.uint8).reshape(-1, 15)
    first, second = (pairs[:, at : at + 8].copy().view("<u8") for at in (0, 7))
    polynomial = np.hstack([first & np.uint64(2**60 - 1), second >> np.uint64(4)]).ravel()
    if polynomial.max() >= Q0:
        raise WireError("a coefficient is not below the modulus")
    return polynomial
