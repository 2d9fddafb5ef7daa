import numpy as np
import pytest

from fhe_assay.analysis.claims import Judgement
from fhe_assay.analysis.estimate import from_series, missing
from fhe_assay.schema.record import Series
from fhe_assay.schema.study import Claim, ClaimGroup, Rule


def estimate(samples, seed="case", basis="measured"):
    return from_series(Series(samples=samples, unit="s", basis=basis), seed)


def test_the_interval_covers_the_true_median_about_19_times_in_20():
    rng = np.random.default_rng(0)
    draws = (estimate([rng.lognormal(0, 0.2, 15).tolist()], str(i)) for i in range(400))
    covered = np.mean([low <= 1 <= high for low, high in (each.interval for each in draws)])
    assert 0.9 <= covered <= 0.99


def test_differences_between_processes_widen_the_interval():
    low, high = estimate([[1.0] * 9, [2.0] * 9, [3.0] * 9]).interval
    assert (low, high) == (1, 3)


def test_a_ratio_within_a_case_is_paired_by_round():
    drifting = np.linspace(1, 2, 9)
    ratio = estimate([(0.4 * drifting).tolist()]) / estimate([drifting.tolist()])
    assert ratio.interval == pytest.approx((0.4, 0.4))


def test_one_sample_has_no_interval_and_a_model_taints_a_ratio():
    assert estimate([[1.0]]).interval is None
    assert (estimate([[1.0]]) / estimate([[2.0]], basis="modelled")).basis == "modelled"


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [
        (estimate([[0.95, 1.0, 1.05]]), "reproduced"),
        (estimate([[1.05, 1.09, 1.3]]), "inconclusive"),
        (estimate([[1.2, 1.3, 1.4]]), "differs"),
        (estimate([[1.0]]) / missing("its baseline was wrong"), "not-run"),
    ],
)
def test_a_claim_is_judged_on_the_whole_interval(ours, verdict):
    claim = Claim(id="c", statement="", published=1)
    group = ClaimGroup(exhibit="table1", rule=Rule(within=0.1, reason="a test"), items=[claim])
    assert Judgement("toy", group, claim, "toy", ours).verdict == verdict
