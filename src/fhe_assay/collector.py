"""Tunes Python's cycle collector for the harness's many short processes."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Imports and traced circuits make many objects and few cycles, so searching is wasted."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Spares the last search, of all that is still alive at exit.
    atexit.register(gc.freeze)
