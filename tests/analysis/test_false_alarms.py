"""Seeded simulations of `compare` on a study of 20 cases, at the default threshold."""

import statistics

import numpy as np
import pytest

from fhe_assay.analysis.comparison import Pair, ratios
from fhe_assay.analysis.results import Row
from fhe_assay.planning.expand import PRECISION
from fhe_assay.running import precision
from fhe_assay.schema.record import Case, Series, VariantResult

CASES, THRESHOLD = 20, 0.1
CASE = Case.model_construct(backends=("toy",), threads=1)


def row(rng, seconds, round_sd, process_sd, rounds, affordable):
    samples = []
    while not precision.ending(
        PRECISION["quick"], [samples], len(samples), time_left=len(samples) < affordable
    ):
        noise = rng.normal(0, process_sd) + rng.normal(0, round_sd, rounds)
        samples.append((seconds * np.exp(noise)).tolist())
    metrics = {"encrypt_cpu": Series(samples=samples, unit="s", basis="measured")}
    return Row("case", CASE, "only", VariantResult(status="ok", metrics=metrics), None)


def outcomes(rng, slowdown, *noise):
    """Only the first case is slowed."""
    after = [slowdown] + [1] * (CASES - 1)
    pairs = [Pair(row(rng, 1, *noise), row(rng, seconds, *noise)) for seconds in after]
    return [each.outcome for each in ratios(pairs, THRESHOLD)]


@pytest.mark.parametrize(
    "noise",
    [(0.25, 0, 1, 3), (0.03, 0.1, 3, 3), (0.03, 0.1, 3, 10)],
    ids=["three rounds", "three processes", "ten processes"],
)
def test_runs_of_one_distribution_seldom_raise_an_alarm(noise):
    rng = np.random.default_rng(0)
    found = [{"regression", "improvement"} & set(outcomes(rng, 1, *noise)) for _ in range(200)]
    print(f"{statistics.fmean(map(bool, found)):.1%} of studies")
    assert statistics.fmean(map(bool, found)) <= 1 / 20


@pytest.mark.parametrize("noise", [(0.03, 0.03, 3, 10), (0.03, 0.1, 3, 20)], ids=["quiet", "noisy"])
def test_a_slowdown_of_30_percent_is_found(noise):
    rng = np.random.default_rng(0)
    found = statistics.fmean(outcomes(rng, 1.3, *noise)[0] == "regression" for _ in range(30))
    print(f"found in {found:.0%}")
    assert found >= 0.9


def test_a_slowdown_that_few_processes_cannot_show_is_not_called_the_same():
    rng = np.random.default_rng(0)
    found = {outcomes(rng, 1.3, 0.03, 0.1, 3, 3)[0] for _ in range(100)}
    assert found == {"regression", "unclear"}


def outcome_of(metric, before, after, unit=""):
    case = Case.model_construct(backends=("toy",), threads=1, seed=0)
    series = (
        Series(samples=each, unit=unit, basis="measured", combine="median" if unit else "mean")
        for each in (before, after)
    )
    results = (VariantResult(status="ok", metrics={metric: each}) for each in series)
    (found,) = ratios([Pair(*(Row("case", case, "only", r, None) for r in results))], THRESHOLD)
    return found.outcome


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [(3e-5, 1.3e-4, "unclear"), (1e-3, 0.2, "regression"), (1, 2.5, "regression")],
)
def test_one_sample_is_judged_only_if_it_is_long(before, after, outcome):
    assert outcome_of("encrypt_cpu", [[before]], [[after]], "s") == outcome


@pytest.mark.parametrize(
    ("after", "outcome"), [([[0], [6e-14], [0]], "changed"), ([[1], [2], [1]], "regression")]
)
def test_an_error_that_was_zero_by_luck_raises_no_alarm(after, outcome):
    assert outcome_of("mae", [[0], [0], [0]], after) == outcome
