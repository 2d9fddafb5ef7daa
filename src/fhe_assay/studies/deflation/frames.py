"""Video frames cut from a photograph, and their packing of several pixels to a value."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fhe_assay.studies.deflation.message import Reals

Pixels = NDArray[np.uint8]
RESOLUTIONS = {"qqvga": (160, 120), "qvga": (320, 240), "vga": (640, 480)}


def pan(photograph: Pixels, resolution: str, count: int) -> Pixels:
    """Frames of a camera that tilts from the top of the photograph to its foot."""
    image, size = Image.fromarray(photograph), RESOLUTIONS[resolution]
    height = min(image.height, image.width * size[1] / size[0])
    tops = np.linspace(0, image.height - height, count)
    return np.array([image.resize(size, box=(0, y, image.width, y + height)) for y in tops])


def pack(pixels: Pixels, to_a_value: int) -> Reals:
    """Pixels as the base-256 digits of numbers in ±1."""
    digits = np.pad(pixels.ravel(), (0, -pixels.size % to_a_value)).reshape(-1, to_a_value)
    whole = digits @ 256 ** np.arange(to_a_value, dtype=np.int64)
    return np.asarray(np.ldexp(whole, 1 - 8 * to_a_value) - 1, np.float64)


def unpack(values: Reals, to_a_value: int, count: int) -> Pixels:
    whole = np.rint(np.ldexp(values + 1, 8 * to_a_value - 1)).astype(np.int64)
    return (whole[:, None] >> 8 * np.arange(to_a_value)).astype(np.uint8).ravel()[:count]
