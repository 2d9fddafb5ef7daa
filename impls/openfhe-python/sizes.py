"""The bytes that OpenFHE really writes."""

from typing import Any

import openfhe


def serialised_bytes(key_or_ciphertext: Any) -> int:
    return len(openfhe.Serialize(key_or_ciphertext, openfhe.BINARY))


def relinearisation_key_bytes(keys: Any) -> int:
    return len(openfhe.SerializeEvalMultKeyString(openfhe.BINARY, keys.secretKey.GetKeyTag()))
