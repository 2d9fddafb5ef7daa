"""CIFAR-10's images, as a client sends them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fhe_assay.studies.deflation.message import Integers, Reals

SIDE, COLOURS, COUNT = 32, 3, 100
# What the network was trained with. The client takes off the mean, and the first layer divides.
MEAN = np.array([0.485, 0.456, 0.406]).reshape(COLOURS, 1, 1)
DEVIATION = np.array([0.229, 0.224, 0.225]).reshape(COLOURS, 1, 1)


@dataclass(frozen=True)
class Images:
    pixels: Reals
    """By image, colour, row and column; within ±0.6."""
    labels: Integers


def load(path: Path, side: int) -> Images:
    """The middle of each. The file is pinned by checksum, so its layout is known."""
    table = np.loadtxt(path, np.int64, delimiter=",")
    whole = table[:, 1:].reshape(-1, SIDE, SIDE, COLOURS).transpose(0, 3, 1, 2) / 255 - MEAN
    middle = slice((SIDE - side) // 2, (SIDE + side) // 2)
    return Images(whole[..., middle, middle], table[:, 0])


def generate(rng: np.random.Generator, side: int) -> Images:
    """Noise around a colour of each image's own, so that a mean over positions tells them apart."""
    colours, noise = (rng.uniform(-0.25, 0.25, (COUNT, COLOURS, n, n)) for n in (1, side))
    return Images(colours + noise, np.zeros(COUNT, np.int64))
