"""Runs published FHE optimisations on real libraries and sets measured beside published."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fhe_assay.analysis.loading import LoadedRun

__version__ = "0.1.0"


def load(path: str | PathLike[str]) -> LoadedRun:
    """A run as the pandas frames `summary`, `claims` and `samples`.

    `path` is a run's folder, a work folder with one run, or "reference" for the shipped run.
    """
    from fhe_assay.analysis.loading import load_frames  # pandas is slow to import.

    return load_frames(path)
