"""The numbers that an experiment's `data` names, from any kind of file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fhe_assay.readers.arrays import is_image, is_npy, parse_image, parse_npy
from fhe_assay.readers.columns import parse_columns
from fhe_assay.readers.content import read_bytes, refusal
from fhe_assay.schema.data import Layout


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]
    """At least one, all finite, in the file's order."""
    dropped: int = 0
    """Missing cells, and rows left out by `complete_rows`."""
    shape: tuple[int, ...] = ()
    """Of an image or array, before anything was dropped."""


def read_numbers(path: Path, layout: Layout | None = None) -> Numbers:
    layout = layout or Layout()
    raw = read_bytes(path)
    if is_npy(raw) or is_image(raw):
        array = parse_npy(path, raw) if is_npy(raw) else parse_image(path, raw)
        values, incomplete = _from_array(path, array, layout)
    else:
        columns = parse_columns(path, raw, [layout.column], layout)
        values, incomplete = columns.numbers(layout.column), columns.incomplete
    kept = values[~np.isnan(values)]
    dropped = values.size - kept.size + incomplete
    if not kept.size:
        cause = f": all {dropped} are missing or in incomplete rows" if dropped else ""
        raise refusal(path, f"it holds no numbers{cause}")
    return Numbers(kept, dropped, values.shape)


def _from_array(
    path: Path, array: NDArray[np.float64], layout: Layout
) -> tuple[NDArray[np.float64], int]:
    array = np.atleast_1d(np.where(np.isin(array, layout.missing_numbers), np.nan, array))
    rows, column = len(array), layout.column
    if column is not None and not (
        isinstance(column, int) and array.ndim == 2 and column <= array.shape[1]
    ):
        raise refusal(
            path,
            f"an array of shape {array.shape} has no column {column!r}; "
            "leave `column` out, or give a position in a two-dimensional array",
        )
    if layout.complete_rows and array.ndim == 2:
        array = array[~np.isnan(array).any(axis=1)]
    incomplete = rows - len(array)
    if isinstance(column, int):
        array = array[:, column - 1]
    if (infinite := np.argwhere(np.isinf(array))).size:
        raise refusal(path, f"the value at index {infinite[0].tolist()} is infinite")
    return array, incomplete
