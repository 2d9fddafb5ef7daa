"""Reads data files as people save them. Built-in datasets and users' files take the same path."""

from fhe_assay.readers.columns import Columns, read_columns
from fhe_assay.readers.names import read_names
from fhe_assay.readers.numbers import Numbers, read_numbers
from fhe_assay.readers.text import read_lines, read_text

__all__ = [
    "Columns",
    "Numbers",
    "read_columns",
    "read_lines",
    "read_names",
    "read_numbers",
    "read_text",
]
