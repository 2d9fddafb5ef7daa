"""What a workload reports from a round, and the units that metric names imply."""

from collections.abc import Mapping
from dataclasses import dataclass

from fhe_assay.schema.base import Basis, Combine

_UNIT_BY_LAST_WORD = {
    "cpu": "s",
    "wall": "s",
    "seconds": "s",
    "bytes": "B",
    "memory": "B",
    "bits": "bit",
    "cycles": "cycle",
    "ratio": "ratio",
    "mae": "",
    "error": "",
    "sum": "",
    "accuracy": "",
    "scale": "",
}
_COMBINE_BY_NAME: dict[str, Combine] = {"max_error": "max", "peak_memory": "max", "mae": "mean"}


@dataclass(frozen=True)
class Metric:
    """A value with its labels. A plain number stands for a Metric with these defaults."""

    value: float
    unit: str | None = None
    """By default from the name's last word (`_cpu`, `_bytes`, `_bits`, …), else `count`."""
    basis: Basis | None = None
    """By default `measured`, or `simulated` where the case is not timed."""
    combine: Combine | None = None
    """How rounds make one number: by default the median, but the largest `max_error`."""
    note: str = ""
    """Shown wherever the value is."""
    too_deep: bool = False
    """Of a circuit whose answer does not decrypt, or would not if it were run."""


Metrics = Mapping[str, float | Metric]


def default_unit(name: str) -> str:
    return _UNIT_BY_LAST_WORD.get(name.rpartition("_")[2], "count")


def default_combine(name: str) -> Combine:
    return _COMBINE_BY_NAME.get(name, "median")
