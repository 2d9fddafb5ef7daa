"""The bytes that OpenFHE really writes."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import openfhe


def serialised_bytes(key_or_ciphertext: Any) -> int:
    return len(openfhe.Serialize(key_or_ciphertext, openfhe.BINARY))


def relinearisation_key_bytes(keys: Any) -> int:
    return len(openfhe.SerializeEvalMultKeyString(openfhe.BINARY, keys.secretKey.GetKeyTag()))


def written_bytes(write: Callable[[str], bool]) -> int:
    """For a call that takes a file's name. Keys can fill a disk, so the kernel only counts them."""
    before = _written_so_far()
    if not write(os.devnull) or _written_so_far() == before:
        raise OSError("the bytes that OpenFHE writes could not be counted")
    return _written_so_far() - before


def _written_so_far() -> int:
    counters = dict(line.split(":") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counters["wchar"])
