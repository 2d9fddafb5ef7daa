"""The bytes that OpenFHE really writes."""

import subprocess
from collections.abc import Callable
from typing import Any

import openfhe


def serialised_bytes(key_or_ciphertext: Any) -> int:
    return len(openfhe.Serialize(key_or_ciphertext, openfhe.BINARY))


def relinearisation_key_bytes(keys: Any) -> int:
    return len(openfhe.SerializeEvalMultKeyString(openfhe.BINARY, keys.secretKey.GetKeyTag()))


def written_bytes(write: Callable[[str], bool]) -> int:
    """For a call that takes a file's name. It gets a pipe, as keys can fill a disk."""
    with subprocess.Popen(["wc", "-c"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as counter:
        assert counter.stdin is not None
        if not write(f"/proc/self/fd/{counter.stdin.fileno()}"):
            raise OSError("OpenFHE could not write to a pipe")
        return int(counter.communicate()[0])
