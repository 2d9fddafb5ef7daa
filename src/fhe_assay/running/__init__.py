"""Runs one case: backend processes, rounds and the record."""
