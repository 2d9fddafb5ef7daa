"""Boosted-Deflation: CKKS clients that encrypt at one prime and leave encoding to the server."""
