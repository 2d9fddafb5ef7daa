"""Comparing a circuit's results with those of the plain function."""

import numpy as np

from fhe_assay.api import Vetted, Wrong
from fhe_assay.circuits import Traced
from fhe_assay.circuits.circuit import Integers
from fhe_assay.studies.bridging.job import Sample


def check_in_clear(traced: Traced, sample: Sample, columns: int | None = None) -> Integers:
    """The results of the circuit, run unencrypted on the first columns, if they are right."""
    results = traced.evaluate({name: array[..., :columns] for name, array in sample.values.items()})
    if fault := mismatch(results, sample.expected[:, :columns]):
        raise Wrong(
            f"the circuit gives {fault} as on plain integers: some value does not fit its type and "
            "wraps; narrow the inputs with `low` and `high`, mask with &, or raise the width"
        )
    return results


def mismatch(found: Integers, expected: Integers) -> Vetted | None:
    """The first difference, or nothing. The expected columns repeat across the slots."""
    if len(found) != len(expected):
        return Vetted(f"{len(found)} results, not {len(expected)}")
    tiled = expected[:, np.arange(found.shape[1]) % expected.shape[1]]
    if not len(wrong := np.argwhere(found != tiled)):
        return None
    row, slot = wrong[0]
    place = f"for result {row} in slot {slot}"
    return Vetted(f"a wrong value {place}", f"{found[row, slot]} {place}, not {tiled[row, slot]}")
