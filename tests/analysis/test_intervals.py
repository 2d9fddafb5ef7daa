import math

import numpy as np
import pytest
from scipy import stats

from fhe_assay.analysis.claims import Judgement
from fhe_assay.analysis.estimate import from_series, greatest, least, missing
from fhe_assay.analysis.model_error import log_errors
from fhe_assay.analysis.results import Row
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.schema.study import Claim, ClaimGroup, Rule


def series(samples, basis="measured"):
    return Series(samples=samples, unit="s", basis=basis)


def estimate(samples, source="case", basis="measured"):
    return from_series(series(samples, basis), source)


def one_each(*times, source="case"):
    return estimate([[time] for time in times], source)


def test_a_paired_ratio_has_students_interval_of_its_logarithms():
    fast, slow = np.array([1.0, 1.3, 0.9]), np.array([2.1, 2.5, 2.0])
    expected = np.exp(stats.ttest_1samp(np.log(fast / slow), 0).confidence_interval())
    assert (one_each(*fast) / one_each(*slow)).interval == pytest.approx(expected)


def test_more_rounds_do_not_hide_that_processes_differ():
    assert estimate([[1.0] * 99, [2.0] * 99, [3.0] * 99]).interval == one_each(1, 2, 3).interval


def test_drift_cancels_within_a_case_and_not_between_two():
    drifting = np.linspace(1, 2, 9)
    assert (one_each(*0.4 * drifting) / one_each(*drifting)).interval == pytest.approx((0.4, 0.4))
    low, high = (one_each(*0.4 * drifting) / one_each(*drifting, source="other")).interval
    assert low < 0.3 and high > 0.5


def test_one_sample_has_no_interval_and_a_model_taints_a_ratio():
    assert estimate([[1.0]]).interval is None
    assert (one_each(1, 2, 3) / estimate([[1.0]], "other")).interval is None
    assert (estimate([[1.0]]) / estimate([[2.0]], basis="modelled")).basis == "modelled"


def test_a_noisy_member_widens_the_interval_of_an_extreme():
    sure, noisy = one_each(2, 2.01, 1.99), one_each(1, 1.5, 0.7, source="other")
    assert greatest([sure, noisy]).value == 2
    assert greatest([sure, noisy]).interval[1] == noisy.interval[1] > 2.5
    assert least([sure, noisy * 3]).interval[0] == pytest.approx(3 * noisy.interval[0])


def modelled(errors):
    case = Case.model_construct(backends=("toy",), threads=1)
    metrics = {"evaluate_cpu": series([[99.9], [100], [100.1]], "modelled")}
    result = VariantResult(status="ok", metrics=metrics)
    return Row("case", case, "slow", result, None, lambda _: errors).metric("evaluate_cpu")


def test_a_modelled_time_takes_its_models_error_from_what_was_also_measured():
    def checked(measured, basis="measured"):
        times = {"evaluate_cpu": series([[measured]], basis), "predicted_cpu": series([[10]])}
        return VariantResult(status="ok", metrics=times)

    errors = log_errors([checked(12), checked(10 / 1.2), checked(12), checked(50, "modelled")])
    factor = 1.2 ** stats.t.ppf(0.975, 3)
    assert errors == pytest.approx([math.log(1.2), -math.log(1.2), math.log(1.2)])
    assert modelled(errors).interval == pytest.approx((100 / factor, 100 * factor), rel=1e-3)


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [
        (one_each(0.98, 1.0, 1.02), "reproduced"),
        (one_each(1.05, 1.09, 1.3), "inconclusive"),
        (one_each(1.28, 1.3, 1.32), "differs"),
        (one_each(1), "inconclusive"),
        (one_each(50), "inconclusive"),
        (modelled([]), "inconclusive"),
        (one_each(50, 50.1, 50.2).modelled("scaled up").unchecked(), "inconclusive"),
        (one_each(1) / missing("its baseline was wrong"), "not-run"),
    ],
)
def test_a_claim_is_judged_on_the_whole_interval(ours, verdict):
    claim = Claim(id="c", statement="", published=1)
    group = ClaimGroup(exhibit="table1", rule=Rule(within=0.1, reason="a test"), items=[claim])
    assert Judgement("toy", group, claim, "toy", ours).verdict == verdict
