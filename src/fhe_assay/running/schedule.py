"""How often each variant of a job runs, and so how long and how large the job is."""

from collections.abc import Mapping
from typing import NamedTuple

from fhe_assay.running.precision import LEAST_PROCESSES, MOST_PROCESSES
from fhe_assay.schema.plan import Job, Needs

METHOD = 2
"""Part of every case's identity. Raise it with any change to the harness that can move a number."""
LONG_SECONDS = 20
# The median of three sheds an outlier. Where rounds are long, more processes are the better buy.
_SHORT_ROUNDS, _SHORT_SHARE_OF_BUDGET = 3, 1 / 20


class Block(NamedTuple):
    """The numbers from which one process's requests draw their inputs; no two are alike."""

    rounds: range
    warm_up: int

    def control(self, number: int) -> int:
        """The noise control has inputs of its own, or a backend could repeat its last answer."""
        return self.warm_up + 1 + self.rounds.index(number)


def runs_once(job: Job, variant: str) -> bool:
    """Without warm-up, because nothing is timed, or a round is too long to be repeated."""
    affordable = (job.case.budget or 0) / (2 * LEAST_PROCESSES)
    long = job.variants[variant].round_seconds > max(LONG_SECONDS, affordable)
    return not job.timed or (job.case.long_once and long)


def blocks(job: Job, variants: list[str]) -> list[Block]:
    """One for each process that these variants may take. Processes differ more than rounds do."""
    case = job.case
    repeated = [job.variants[v].round_seconds for v in variants if not runs_once(job, v)]
    if not repeated:
        sizes = [1]
    elif case.budget is None or job.answers_only:
        count = 1 if job.answers_only else min(LEAST_PROCESSES, case.rounds)
        sizes = [(case.rounds + n) // count for n in range(count)]
    else:
        short = sum(repeated) <= _SHORT_SHARE_OF_BUDGET * case.budget
        sizes = [_SHORT_ROUNDS if short else 1] * MOST_PROCESSES
    found, start = [], 0
    for size in sizes:
        # The warm-up's offset is odd, for answers of one bit, which take turns.
        found.append(Block(range(start, start + size), start + (size | 1)))
        start = found[-1].warm_up + 1 + size
    return found


def forecast_seconds(job: Job) -> float:
    """A case that is measured to a precision may end sooner."""
    once = [n.round_seconds for v, n in job.variants.items() if runs_once(job, v)]
    again = {v: needs for v, needs in job.variants.items() if not runs_once(job, v)}
    repeated = [needs.round_seconds for needs in again.values()]
    setup = sum(_by_group(again, "setup_seconds"))
    processes = [
        setup + sum(repeated) * (len(rounds) + 1) + min(repeated, default=0) * len(rounds)
        for rounds, _ in blocks(job, list(job.variants))
    ]
    seconds = max(sum(processes[:LEAST_PROCESSES]), min(sum(processes), job.case.budget or 0))
    return seconds + sum(once) + sum(_by_group(job.variants, "setup_seconds")) - setup


def forecast_memory_gb(variants: Mapping[str, Needs], *, interleaved: bool) -> float:
    peaks = _by_group(variants, "memory_gb")
    return sum(peaks) if interleaved else max(peaks, default=0)


def _by_group(variants: Mapping[str, Needs], need: str) -> list[float]:
    """Variants that share processes need as much as the neediest of them."""
    largest: dict[str, float] = {}
    for needs in variants.values():
        largest[needs.group] = max(largest.get(needs.group, 0), getattr(needs, need))
    return list(largest.values())
