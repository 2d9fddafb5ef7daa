"""Watches how many threads of this process's descendants work at the same time.

A thread that waits for a core counts as working, so a busy or one-core machine hides nothing.
"""

import itertools
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

_PERIOD_SECONDS, _LOOKS_A_CENSUS = 0.02, 5
# In clock ticks. Runtimes wake helper threads for a moment, as Go's does around system calls.
_LEAST_WORK = 4


class ThreadWatch:
    def __init__(self, limit: int) -> None:
        self.most_at_once = 0
        """The most threads that did real work during one stretch over the limit."""
        self._limit = limit
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        ticks_at_start: dict[str, int] = {}
        everyone: list[int] = []
        descendants: list[int] = []
        for look in itertools.count():
            if self._done.wait(_PERIOD_SECONDS):
                return
            # Finding descendants reads every process's status, which is too costly for each look.
            if look % _LOOKS_A_CENSUS == 0 and (present := psutil.pids()) != everyone:
                everyone = present
                descendants = [child.pid for child in psutil.Process().children(recursive=True)]
            now = _runnable_threads(descendants)
            over = now if len(now) > self._limit else {}
            ticks_at_start = {key: ticks_at_start.get(key, ticks) for key, ticks in over.items()}
            working = sum(over[key] - ticks_at_start[key] >= _LEAST_WORK for key in over)
            self.most_at_once = max(self.most_at_once, working)


def _runnable_threads(processes: list[int]) -> dict[str, int]:
    """The CPU ticks so far of each thread that runs or waits for a core."""
    found = {}
    for process in processes:
        with suppress(OSError, IndexError):  # It has just ended.
            for task in Path(f"/proc/{process}/task").iterdir():
                fields = (task / "stat").read_bytes().rpartition(b")")[2].split()
                if fields[0] == b"R":
                    found[task.name] = int(fields[11]) + int(fields[12])
    return found
