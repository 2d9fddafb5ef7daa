"""Turns study files and options into the cases of a run."""
