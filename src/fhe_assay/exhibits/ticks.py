"""Tick labels in plain text, which is quicker to set than mathtext and leaves labels literal."""

import math
from collections.abc import Iterable

from matplotlib.axis import Axis
from matplotlib.ticker import (
    AutoLocator,
    FuncFormatter,
    LogFormatter,
    LogLocator,
    MaxNLocator,
    NullLocator,
    ScalarFormatter,
)

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_WRITTEN_OUT = (1e-3, 1e4)


def drop_minor(axis: Axis) -> None:
    """Those of a logarithmic axis are clutter, and would take most of the time to draw it."""
    if isinstance(axis.get_minor_formatter(), LogFormatter):
        axis.set_minor_locator(NullLocator())


def label_plainly(axis: Axis) -> None:
    """Replace matplotlib's labels for powers; those that the exhibit chose stay."""
    if isinstance(axis.get_major_formatter(), ScalarFormatter):
        # Else the power of ten would stand apart, as "1e7" in a corner.
        if not 1e-4 < max(map(abs, axis.get_view_interval())) < 1e6:
            axis.set_major_formatter(FuncFormatter(lambda tick, _: _power(tick, 10)))
        return
    if not isinstance(axis.get_major_formatter(), LogFormatter):
        return
    base = getattr(axis.get_transform(), "base", 10)
    low, high = sorted(map(float, axis.get_view_interval()))
    if isinstance(axis.get_major_locator(), LogLocator) and base == 10:
        # A narrow range holds too few powers of ten to be read by them.
        if high < 3 * low:
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        elif high < 100 * low:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    shown = [abs(tick) for tick in axis.get_majorticklocs() if tick and low <= tick <= high]
    as_powers = any(not _WRITTEN_OUT[0] <= tick <= _WRITTEN_OUT[1] for tick in shown)
    axis.set_major_formatter(
        FuncFormatter(lambda tick, _: _power(tick, base) if as_powers else _decimal(tick))
    )


def keep_whole(axis: Axis, values: Iterable[float]) -> None:
    """No tick at 1.5 threads: an axis of whole numbers gets whole ticks."""
    if type(axis.get_major_locator()) is AutoLocator and all(v % 1 == 0 for v in values):
        axis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]


def _decimal(tick: float) -> str:
    return f"{tick:g}".replace("-", "−")


def _power(tick: float, base: float) -> str:
    if not tick:
        return "0"
    exponent = math.floor(math.log(abs(tick), base) + 1e-9)
    factor = _decimal(round(tick / base**exponent, 4))
    lead = {"1": "", "−1": "−"}.get(factor, f"{factor}×")
    return f"{lead}{base:g}{str(exponent).translate(_RAISED)}"
