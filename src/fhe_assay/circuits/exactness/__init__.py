"""Proving that no value of a program wraps on its way to a result. See docs/circuits.md."""

from fhe_assay.circuits.exactness.verdict import Objection, objection

__all__ = ["Objection", "objection"]
