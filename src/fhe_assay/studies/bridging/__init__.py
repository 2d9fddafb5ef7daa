"""Chielle et al.: bit-level and modular arithmetic in one program."""
