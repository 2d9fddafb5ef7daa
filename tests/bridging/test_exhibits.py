"""The exhibits' arithmetic, on made-up records."""

import pytest
from matplotlib.figure import Figure

from fhe_assay.analysis.results import Results, Row
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.workload import catalog

STUDY = catalog.studies()["bridging"]
CLAIMS = {claim.id: claim for group in STUDY.claim_groups for claim in group.items}


def row(
    variant,
    metrics,
    workload="circuit",
    modelled=(),
    status="ok",
    note="",
    too_deep=False,
    **params,
):
    case = Case(
        study="bridging",
        workload=workload,
        backends=["seal"],
        variants=[],
        params=catalog.workload(workload).Params(**params).model_dump(),
        threads=1,
        rounds=1,
        long_once=False,
        seed=0,
        sources={},
    )
    series = {
        name: Series(
            samples=[[value]],
            unit=default_unit(name),
            note=note,
            too_deep=too_deep,
            basis="modelled" if name in modelled else "measured",
        )
        for name, value in metrics.items()
    }
    return Row(case.identity(), case, variant, VariantResult(status=status, metrics=series), None)


def tabulate(exhibit, *rows):
    return STUDY.exhibits[exhibit].load().tabulate(Results("test", "quick", "bridging", rows))


def measure(exhibit, claim, *rows):
    results = Results("test", "quick", "bridging", rows)
    return STUDY.exhibits[exhibit].load().measure(results, CLAIMS[claim], "seal")


@pytest.mark.parametrize("exhibit", STUDY.exhibits)
def test_an_exhibit_of_nothing_shows_no_number(exhibit):
    cells = [cell for line in tabulate(exhibit).rows for cell in line.values()]
    assert all(isinstance(cell, str) or cell.missing for cell in cells)


def test_the_gain_from_tuning_is_a_geometric_mean_and_allows_for_slots():
    rows = [
        row(variant, {"evaluate_cpu": seconds, "slots": slots}, program=program)
        for program, tuned_seconds in (("mux", 16), ("max", 1))
        for variant, seconds, slots in (("bridged", 64, 32), ("bridged-tuned", tuned_seconds, 8))
    ]
    mean = tabulate("fig4", *rows).rows[-1]
    assert mean["gain from tuning"].value == pytest.approx(16)
    assert mean["gain from tuning, per slot"].value == pytest.approx(4)


def test_a_wrong_answer_gives_no_gain():
    cell = {"program": "log", "width": 16}
    rows = row("bit-level", {"evaluate_cpu": 9}, **cell), row("bridged", {}, status="wrong", **cell)
    assert measure("fig4", "log-speed-up", *rows).missing


def test_a_time_at_the_full_modulus_is_compared_only_with_another():
    cell = {"program": "sor", "width": 4}
    both = {"evaluate_cpu": 30, "full_modulus_cpu": 30}
    slow = row("bit-level", both, modelled=both, **cell)
    fast = row("bridged", {"evaluate_cpu": 10, "full_modulus_cpu": 20}, **cell)
    assert measure("fig4", "sor-speed-up", slow, fast).value == 1.5


def test_table_3_gives_the_papers_ratios_from_the_papers_times():
    rows = [
        row(variant, {"evaluate_cpu": seconds / n, "repeats": n}, "imputation", ring_degree=degree)
        for variant, degree, n, seconds in (
            ("bit-level", 32768, 8, 5026),
            ("bridged", 32768, 8, 737),
            ("bridged", 8192, 32, 80),
        )
    ]
    for claim in ("imputation-same-ring", "imputation-throughput", "imputation-latency"):
        ours = measure("table3", claim, *rows).value
        assert ours == pytest.approx(CLAIMS[claim].published, rel=0.01)


@pytest.mark.parametrize(("s", "t"), [(4, 17), (7, 129), (8, 65537), (16, 65537)])
def test_the_formulas_of_table_2_give_table_1_except_at_129(s, t):
    conversion = {"to": "bits", "width": s, "plain_modulus": t}
    rows = [row("bridged", {}, "conversion", signed=sign, **conversion) for sign in (False, True)]
    printed = tabulate("table1", *rows).column("paper's multiplications")
    derived = tabulate("table2", *rows).column("by the paper's formula", count="multiplications")
    assert ([x.value for x in printed] == [x.value for x in derived]) == (t != 129)


def test_the_cost_models_error_counts_only_long_circuits():
    times = [(0.5, 0.1), (2.2, 2), (3.2, 4), (10, 10)]
    rows = [
        row("bridged", {"predicted_cpu": p, "evaluate_cpu": m, "ring_degree": 8192}, program="mux")
        for p, m in times
    ]
    *_, median, high = tabulate("cost-model", *rows).column("error")
    assert (median.value, high.value) == pytest.approx((10, 20))


def test_a_figure_crosses_the_bars_that_could_not_decrypt():
    rows = [
        row(
            variant, {"evaluate_cpu": time}, modelled={"evaluate_cpu"}, too_deep=deep, program="mux"
        )
        for variant, time, deep in (("bit-level", 8.25, True), ("bridged", 2, False))
    ]
    STUDY.exhibits["fig4"].load().plot(tabulate("fig4", *rows), figure := Figure())
    crosses = [line for line in figure.axes[0].lines if line.get_marker() == "x"]
    assert [list(line.get_ydata()) for line in crosses] == [[8.25]]
