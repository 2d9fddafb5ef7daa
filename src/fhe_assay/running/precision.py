"""When a case has been measured enough. Only its own times and the clock have a say."""

import statistics
from collections.abc import Iterable, Sequence

from fhe_assay.records import spread
from fhe_assay.schema.record import Ending

LEAST_PROCESSES, MOST_PROCESSES = 3, 30
# To stop at the first narrow interval would favour those that are narrow by luck.
_CONFIRMING_PROCESSES = 2

Samples = Sequence[Sequence[float]]


def ending(
    precision: float, times: Iterable[Samples], processes: int, *, time_left: bool
) -> Ending | None:
    """Why no further process is started; None if one is. `times` has a series for each variant."""
    if processes < LEAST_PROCESSES:
        return None
    confirmed = processes - _CONFIRMING_PROCESSES >= LEAST_PROCESSES
    last = processes >= MOST_PROCESSES or not time_left
    counts = (processes,) if last else (processes, processes - _CONFIRMING_PROCESSES)
    if (last or confirmed) and all(
        _within(samples[:count], precision) for samples in times for count in counts
    ):
        return "precision"
    return "budget" if last else None


def _within(samples: Samples, precision: float) -> bool:
    if len(samples) < LEAST_PROCESSES:
        return False
    found = spread.of_samples(samples, "", drifting=True)
    median = statistics.median(each for process in samples for each in process)
    return median * (1 - precision) <= found.low and found.high <= median * (1 + precision)
