import pytest

from fhe_assay.cli.forecast import Forecast
from fhe_assay.schema.plan import Plan, Slot


def forecast(share=1):
    slot = Slot.model_construct(seconds=99.75, share=share)
    plan = Plan.model_construct(slots=dict.fromkeys("abcd", slot), targets={})
    return Forecast(plan, cores=2)


def test_cases_that_share_the_machine_count_by_their_share():
    assert (forecast().cases_left, forecast(share=0.5).cases_left) == (400, 200)


def test_the_time_left_follows_the_pace_so_far():
    slow = forecast()
    for case_id in "abc":
        slow.case_ended(case_id, 200)
    assert slow.cases_left == slow.of("case", "d") == pytest.approx(200, rel=0.05)


def test_a_case_that_did_not_run_says_nothing_of_the_pace():
    skipping = forecast()
    skipping.case_ended("a", None)
    assert skipping.cases_left == 300
