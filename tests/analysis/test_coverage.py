"""Seeded simulations of whole cases, under the stopping rule and settings of a real run."""

import math
import statistics

import numpy as np
import pytest

from fhe_assay.analysis.estimate import from_series
from fhe_assay.planning.expand import PRECISION
from fhe_assay.running import precision
from fhe_assay.schema.record import Series

TRIALS = 1000
TIMES = 1.0, 0.4


def noise(rng, rounds, *, round_sd=0.0, process_sd=0.0, drift_sd=0.0, outliers=0.0):
    """Yields each process's logarithmic noise, by variant and round. Its median is zero."""
    state = rng.normal(0, drift_sd)
    while True:
        drift = []
        for _ in range(rounds):
            # Both variants feel it, and half of it outlasts three rounds.
            state = 0.8 * state + rng.normal(0, 0.6 * drift_sd)
            drift.append(state)
        own = rng.normal(0, round_sd, (2, rounds)) + rng.normal(0, process_sd, (2, 1))
        yield own + drift + math.log(3) * (rng.random((2, rounds)) < outliers)


def measured(processes, affordable, source="case", probe=None):
    times = [[], []]
    for count, found in enumerate(processes, 1):
        for samples, time, errors in zip(times, TIMES, found, strict=True):
            samples.append((time * np.exp(errors)).tolist())
        if precision.ending(PRECISION["standard"], times, count, time_left=count < affordable):
            break
    series = (Series(samples=samples, unit="s", basis="measured") for samples in times)
    return [from_series(each, source, probe_seconds=probe) for each in series]


def score(estimates, truth):
    """The share of intervals that hold it, and their median width as a share of it."""
    intervals = [each.interval for each in estimates]
    held = statistics.fmean(low <= truth <= high for low, high in intervals)
    return held, statistics.median((high - low) / truth for low, high in intervals)


MOCK = {"round_sd": 0.03, "process_sd": 0.1}
EVERYTHING = {"round_sd": 0.05, "process_sd": 0.05, "drift_sd": 0.05, "outliers": 0.03}


@pytest.mark.parametrize(
    ("kind", "rounds", "affordable", "widest_time", "widest_ratio"),
    [
        ({"round_sd": 0.1}, 3, 30, 0.15, 0.15),
        (MOCK, 3, 30, 0.2, 0.15),
        ({"round_sd": 0.01, "process_sd": 0.04}, 3, 30, 0.1, 0.15),
        ({"round_sd": 0.03, "process_sd": 0.03, "drift_sd": 0.05}, 3, 30, 0.15, 0.15),
        ({"round_sd": 0.05, "outliers": 0.05}, 3, 30, 0.1, 0.15),
        (EVERYTHING, 3, 30, 0.15, 0.15),
        # Student's t asks for ±4.3 standard errors from three processes.
        (MOCK, 1, 3, 0.55, 0.8),
        (EVERYTHING, 3, 3, 0.4, 0.5),
    ],
    ids=["rounds", "processes", "early stop", "drift", "outliers", "all", "least", "all, least"],
)
def test_intervals_cover_and_are_narrow(kind, rounds, affordable, widest_time, widest_ratio):
    rng = np.random.default_rng(0)
    cases = [measured(noise(rng, rounds, **kind), affordable) for _ in range(TRIALS)]
    time = score((slow for slow, _ in cases), TIMES[0])
    ratio = score((fast / slow for slow, fast in cases), TIMES[1] / TIMES[0])
    print(f"time: {time[0]:.1%} held, {time[1]:.1%} wide; ratio: {ratio[0]:.1%}, {ratio[1]:.1%}")
    assert min(time[0], ratio[0]) >= 0.93
    assert time[1] <= widest_time
    assert ratio[1] <= widest_ratio


@pytest.mark.parametrize(
    ("process_sd", "between_sd", "felt_by_probe", "widest"),
    [
        (0.04, 0.04, None, 0.3),
        (0.04, 0.04, 1, 0.35),
        (0.01, 0.04, 1, 0.2),
        (0.01, 0.15, 0.7, 0.5),
        (0.01, 0, 1, 0.15),
    ],
    ids=["no probe on record", "as processes", "steady processes", "dull probe", "no drift"],
)
def test_a_ratio_between_cases_covers_though_the_machine_drifts_between_them(
    process_sd, between_sd, felt_by_probe, widest
):
    rng = np.random.default_rng(0)

    def case(name):
        pace = rng.normal(0, between_sd)  # None of it is visible within the case.
        probe = felt_by_probe and math.exp(felt_by_probe * pace + rng.normal(0, 0.01))
        processes = (each + pace for each in noise(rng, 3, round_sd=0.02, process_sd=process_sd))
        return measured(processes, 30, name, probe)[0]

    held, width = score((case("one") / case("other") for _ in range(TRIALS)), 1)
    print(f"{held:.1%} held, {width:.1%} wide")
    assert held >= 0.93
    assert width <= widest
