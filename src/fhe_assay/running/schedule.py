"""How often each variant of a job runs, and so how long and how large the job is."""

from collections.abc import Mapping

from fhe_assay.schema.plan import Job, Needs

METHOD = 1
"""Part of every case's identity. Raise it with any change to the harness that can move a number."""
LONG_SECONDS = 20
_CHEAP_SECONDS = 5
_FRESH_PROCESSES = 3


def runs_once(job: Job, variant: str) -> bool:
    """Without warm-up, because nothing is timed or one round is long."""
    long = job.variants[variant].round_seconds > LONG_SECONDS
    return not job.timed or (job.case.long_once and long)


def rounds_by_process(job: Job) -> list[range]:
    """A cheap job spreads its rounds over fresh processes, which differ more than rounds do."""
    one_pass = _by_group(job.variants, "setup_seconds")
    one_pass += [needs.round_seconds for needs in job.variants.values()]
    rounds = job.case.rounds
    spread = sum(one_pass) <= _CHEAP_SECONDS and not job.answers_only
    count = min(_FRESH_PROCESSES, rounds) if spread else 1
    return [range(rounds * n // count, rounds * (n + 1) // count) for n in range(count)]


def warm_up_number(job: Job, process: int) -> int:
    """No round's number. The offset is odd, for answers of one bit, which take turns."""
    return (job.case.rounds | 1) + process


def control_number(job: Job, round_number: int) -> int:
    """The noise control has inputs of its own, or a backend could repeat its last answer."""
    return warm_up_number(job, _FRESH_PROCESSES) + round_number


def forecast_seconds(job: Job) -> float:
    processes = len(rounds_by_process(job))
    once = [n.round_seconds for v, n in job.variants.items() if runs_once(job, v)]
    repeated = [n.round_seconds for v, n in job.variants.items() if not runs_once(job, v)]
    setup = sum(_by_group(job.variants, "setup_seconds")) * processes
    control = min(repeated, default=0) * job.case.rounds
    return setup + sum(once) + sum(repeated) * (job.case.rounds + processes) + control


def forecast_memory_gb(variants: Mapping[str, Needs], *, interleaved: bool) -> float:
    peaks = _by_group(variants, "memory_gb")
    return sum(peaks) if interleaved else max(peaks, default=0)


def _by_group(variants: Mapping[str, Needs], need: str) -> list[float]:
    """Variants that share processes need as much as the neediest of them."""
    largest: dict[str, float] = {}
    for needs in variants.values():
        largest[needs.group] = max(largest.get(needs.group, 0), getattr(needs, need))
    return list(largest.values())
