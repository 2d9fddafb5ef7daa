"""Draws tables, figures and the report."""
