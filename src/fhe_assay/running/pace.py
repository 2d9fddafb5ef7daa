"""Times one fixed piece of work, so that cases can tell whether they met the machine alike."""

import functools
import statistics
import time

import numpy as np
from numpy.typing import NDArray

# Two megabytes of products and shifts: like a ciphertext, too much for the nearest cache.
_WORDS, _PASSES, _REPEATS = 2**17, 16, 3


@functools.cache
def _operands() -> NDArray[np.uint64]:
    return np.arange(1, 2 * _WORDS + 1, dtype=np.uint64).reshape(2, _WORDS)


def probe_seconds() -> float:
    source, target = _operands()
    times = []
    for _ in range(_REPEATS):
        started = time.thread_time()
        for _ in range(_PASSES):
            np.multiply(source, source, out=target)
            np.right_shift(target, 3, out=target)
            np.add(target, source, out=target)
        times.append(time.thread_time() - started)
    return statistics.median(times)
