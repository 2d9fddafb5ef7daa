"""Zinc and Rache, which encrypt from cached ciphertexts, and the alternatives to them."""
