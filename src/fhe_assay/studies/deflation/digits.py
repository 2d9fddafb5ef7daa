"""MNIST's threes and eights, pooled to 14 by 14 as in §6.1."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fhe_assay.studies.deflation.message import Reals

FEATURES = 14 * 14
TRAINING_IMAGES = {"mnist": 11_982, "mnist-5k": 800}
_IDX_IMAGE_HEADER, _IDX_LABEL_HEADER = 16, 8
_HELD_OUT_ONE_IN = 5


@dataclass(frozen=True)
class Digits:
    pixels: Reals
    """One image a row, from 0 to 1."""
    signs: Reals
    """+1 for a three, −1 for an eight."""


def load(files: Mapping[str, Path]) -> tuple[Digits, Digits]:
    """The training and test sets. The files are pinned by checksum, so their layout is known."""
    if len(files) == 1:
        return _split_table(*files.values())
    training, test = (
        _select(
            np.fromfile(files[f"{part}-images-idx3-ubyte"], np.uint8, offset=_IDX_IMAGE_HEADER),
            np.fromfile(files[f"{part}-labels-idx1-ubyte"], np.uint8, offset=_IDX_LABEL_HEADER),
        )
        for part in ("train", "t10k")
    )
    return training, test


@functools.cache
def _split_table(path: Path) -> tuple[Digits, Digits]:
    table = np.loadtxt(path, np.uint8, delimiter=",")
    held_out = np.arange(len(table)) % _HELD_OUT_ONE_IN == 0
    training, test = table[~held_out], table[held_out]
    return _select(training[:, :-1], training[:, -1]), _select(test[:, :-1], test[:, -1])


def _select(images: NDArray[np.uint8], labels: NDArray[np.uint8]) -> Digits:
    kept = np.isin(labels, (3, 8))
    pooled = images.reshape(-1, 14, 2, 14, 2)[kept].mean(axis=(2, 4)) / 255
    return Digits(pooled.reshape(-1, FEATURES), np.where(labels[kept] == 3, 1.0, -1.0))
