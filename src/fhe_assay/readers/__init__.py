"""Reads data files as people save them. Built-in datasets and users' files take the same path."""

from fhe_assay.readers.names import read_names
from fhe_assay.readers.numbers import read_numbers

__all__ = ["read_names", "read_numbers"]
