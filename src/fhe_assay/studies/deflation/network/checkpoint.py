"""Reads a checkpoint in PyTorch's older format, without torch and without running its code."""

import hashlib
import io
import pickle
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np

from fhe_assay.api import InputError
from fhe_assay.studies.deflation.message import Reals

_SHA256 = "12fca82f0bebc4135bf1f32f6e3710e61d5108578464b84fd6d7f5c1b04036c8"
_HEADERS = 3


def _tensor(storage: str, offset: int, shape: list[int], strides: list[int]) -> tuple[Any, ...]:
    return storage, shape


_ALLOWED = {
    ("collections", "OrderedDict"): OrderedDict,
    ("torch", "FloatStorage"): None,
    ("torch._utils", "_rebuild_tensor"): _tensor,
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise InputError(f"the checkpoint asks for {module}.{name}, which is not allowed")
        return _ALLOWED[module, name]

    def persistent_load(self, reference: tuple[Any, ...]) -> Any:
        return reference[2]


def load(path: Path) -> dict[str, Reals]:
    """Only the one file that was looked at is unpickled, wherever a dataset points."""
    content = path.read_bytes()
    if (found := hashlib.sha256(content).hexdigest()) != _SHA256:
        raise InputError(f"{path.name} has the SHA-256 {found}, and ResNet-20's is {_SHA256}")
    return read_tensors(content)


def read_tensors(content: bytes) -> dict[str, Reals]:
    """Pickles, and then each storage as a count and its floats. Tensors fill theirs, by rows."""
    stream = io.BytesIO(content)
    *_, checkpoint, keys = (_Unpickler(stream).load() for _ in range(_HEADERS + 2))
    storages = {}
    for key in keys:
        count = int.from_bytes(stream.read(8), "little")
        storages[key] = np.frombuffer(stream.read(4 * count), "<f4").astype(np.float64)
    return {
        name.removeprefix("module."): storages[key].reshape(shape)
        for name, (key, shape) in checkpoint["state_dict"].items()
    }
