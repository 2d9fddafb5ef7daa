"""Numbers from NumPy files and images."""

import io
import math
import warnings
from pathlib import Path

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from fhe_assay.errors import InputError
from fhe_assay.readers.content import check_count, refusal

_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"P5\n", b"P6\n")


def is_npy(raw: bytes) -> bool:
    return raw.startswith(npy.MAGIC_PREFIX)


def is_image(raw: bytes) -> bool:
    bitmap = raw.startswith(b"BM") and raw[6:10] == bytes(4)
    return raw.startswith(_IMAGES) or bitmap or (raw[:4], raw[8:12]) == (b"RIFF", b"WEBP")


def parse_npy(path: Path, raw: bytes) -> NDArray[np.float64]:
    stream = io.BytesIO(raw)
    try:
        old = npy.read_magic(stream) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
        if dtype.kind not in "biuf":
            raise refusal(path, f"it holds values of type {dtype}, not real numbers")
        check_count(path, math.prod(shape))
        return np.asarray(np.load(io.BytesIO(raw), allow_pickle=False), dtype=np.float64)
    except InputError:
        raise
    except Exception as error:  # The header is Python source, and fails in as many ways.
        raise refusal(path, f"the .npy file is damaged or cut short ({error})") from None


def parse_image(path: Path, raw: bytes) -> NDArray[np.float64]:
    """Rows of pixels as a viewer shows them: one value for grey, three for colour, no alpha."""
    from PIL import Image, ImageOps  # Seldom needed.

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(raw)) as stored:
            grey = Image.getmodebase(stored.mode) == "L"
            check_count(path, stored.width * stored.height * (1 if grey else 3))
            if getattr(stored, "n_frames", 1) > 1 and stored.format != "MPO":
                raise refusal(path, "the image has several frames; save one, or all as .npy")
            image = ImageOps.exif_transpose(stored)
            deep = image.mode.startswith(("I", "F"))
            pixels = np.asarray(image if deep else image.convert("L" if grey else "RGB"))
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise refusal(path, f"the image cannot be read ({error})") from None
    if pixels.ndim == 3 and (pixels == pixels[..., :1]).all():
        pixels = pixels[..., 0]
    return pixels.astype(np.float64)
