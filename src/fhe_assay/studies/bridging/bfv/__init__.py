"""Fitting a circuit to BFV: its noise, its parameters and its cost."""
