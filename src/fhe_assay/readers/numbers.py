"""The numbers that an experiment's `data` names, from any kind of file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fhe_assay.readers.arrays import ARRAYS, read_array
from fhe_assay.readers.columns import Column
from fhe_assay.readers.content import opened
from fhe_assay.readers.remarks import Remarks
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]
    """At least one, all finite, in the file's order."""
    dropped: int
    """Missing cells, and rows left out by `complete_rows`."""
    shape: tuple[int, ...]
    """Of an image or array, before anything was dropped."""
    remarks: Remarks


def read_numbers(path: Path, layout: Layout | None = None) -> Numbers:
    with opened(path) as raw:
        if ARRAYS.match(raw):
            values, incomplete = read_array(raw, layout or Layout(), remarks := Remarks())
        else:
            column = Column(raw, layout or Layout())
            values, incomplete, remarks = column.numbers(), column.incomplete, column.remarks
        kept = values[~np.isnan(values)]
        dropped = values.size - kept.size + incomplete
        if not kept.size:
            cause = f": all {dropped} are missing or in incomplete rows" if dropped else ""
            raise InputError(f"it holds no numbers{cause}. {remarks}".rstrip(". "))
    remarks.add("Rounded to the 53 bits of a double", count=int((abs(kept) >= 2**53).sum()))
    return Numbers(kept, dropped, values.shape, remarks)
