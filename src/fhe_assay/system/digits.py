"""Bounds in few digits."""

from decimal import ROUND_CEILING, Context


def rounded_up(bound: float) -> str:
    """Three digits that are still a bound."""
    return f"{float(Context(3, ROUND_CEILING).create_decimal(str(bound))):.3g}"
