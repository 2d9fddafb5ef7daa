"""Numbers from NumPy files and images."""

import io
import math
import re
import warnings
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from fhe_assay.readers.content import MAX_VALUES, check_count, damaged_if_failing
from fhe_assay.readers.remarks import Remarks
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError

ARRAYS = re.compile(
    rb"(?s)\x93NUMPY|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|P[56]\n|BM....\0{4}|RIFF....WEBP"
)


def read_array(raw: bytes, layout: Layout, remarks: Remarks) -> tuple[NDArray[np.float64], int]:
    """The values, NaN where missing, and how many rows `complete_rows` left out."""
    stored = _npy(raw) if raw.startswith(npy.MAGIC_PREFIX) else _pixels(raw, remarks)
    array, column = np.array(stored, np.float64, ndmin=1), layout.column
    if column is not None and not (array.ndim == 2 and column in range(array.shape[1] + 1)):
        remedy = "leave `column` out, or give a position in a two-dimensional array"
        raise InputError(f"an array of shape {array.shape} has no column {column!r}; {remedy}")
    array[np.isin(array, layout.missing_numbers)], rows = np.nan, len(array)
    if layout.complete_rows and array.ndim == 2:
        array = array[~np.isnan(array).any(axis=1)]
    array = array[:, column - 1] if isinstance(column, int) else array
    if (infinite := np.argwhere(np.isinf(array))).size:
        raise InputError(f"the value at index {infinite[0].tolist()} is infinite")
    return array, rows - len(array)


def _npy(raw: bytes) -> NDArray[Any]:
    with damaged_if_failing("the .npy file is damaged or cut short"):
        old = npy.read_magic(stream := io.BytesIO(raw)) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
        if dtype.kind not in "biuf":
            raise InputError(f"it holds values of type {dtype}, not real numbers")
        check_count(math.prod(shape))
        return np.asarray(np.load(io.BytesIO(raw), allow_pickle=False))


def _pixels(raw: bytes, remarks: Remarks) -> NDArray[Any]:
    """Rows of pixels as a viewer shows them: one value for grey, three for colour."""
    from PIL import Image, ImageOps  # Seldom needed.

    problem = "the image is damaged, cut short or of an unknown kind"
    with warnings.catch_warnings(action="ignore"), damaged_if_failing(problem):
        try:
            stored = Image.open(io.BytesIO(raw))
        except Image.DecompressionBombError:
            check_count(MAX_VALUES + 1)
        grey, deep = Image.getmodebase(stored.mode) == "L", stored.mode.startswith(("I", "F"))
        check_count(stored.width * stored.height * (1 if grey else 3))
        if getattr(stored, "n_frames", 1) > 1 and stored.format != "MPO":
            raise InputError("the image has several frames; save one, or all as .npy")
        # Pillow cuts deep colour to 8 bits, and stretches a PPM's range.
        if re.search("'ppm'" if deep else "'ppm'|;16[BLN]", str(stored.tile)):
            raise InputError("its samples cannot be read at their depth; save them as .npy")
        remarks.leave_out("as transparency channels", count=stored.has_transparency_data)
        image = ImageOps.exif_transpose(stored)
        pixels = np.asarray(image if deep else image.convert("L" if grey else "RGB"))
    return pixels[..., 0] if pixels.ndim == 3 and (pixels == pixels[..., :1]).all() else pixels
