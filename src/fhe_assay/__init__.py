"""Runs published FHE optimisations on real libraries and sets measured beside published."""

__version__ = "0.1.0"
