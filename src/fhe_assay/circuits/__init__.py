"""Secure types whose operations trace an arithmetic circuit. See docs/circuits.md."""

from fhe_assay.circuits.circuit import FORMAT_VERSION, Circuit, Counts, Op
from fhe_assay.circuits.context import Style, WordType
from fhe_assay.circuits.errors import CircuitTooLargeError, ProgramError
from fhe_assay.circuits.functions import product, select, total
from fhe_assay.circuits.integers import SecureBool, SecureInt, SecureUint, Word
from fhe_assay.circuits.modular import PublicMod, SecureMod
from fhe_assay.circuits.program import Input, Program, Traced

__all__ = [
    "FORMAT_VERSION",
    "Circuit",
    "CircuitTooLargeError",
    "Counts",
    "Input",
    "Op",
    "Program",
    "ProgramError",
    "PublicMod",
    "SecureBool",
    "SecureInt",
    "SecureMod",
    "SecureUint",
    "Style",
    "Traced",
    "Word",
    "WordType",
    "product",
    "select",
    "total",
]
