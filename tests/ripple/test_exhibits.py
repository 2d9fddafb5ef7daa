"""Claims and captions, on made-up records whose right answers are known."""

from dataclasses import replace

import pytest

from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.figure import render
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.ripple.exhibits import fig5, fig6, frontier, table1, tuning
from fhe_assay.workload import catalog

STUDY = catalog.stored_study("ripple", own=False)
CLAIMS = {c.id: group.whole(c) for group in STUDY.claim_groups for c in group.items}
WORD = {"domain": (-128, 128), "table_bits": 12}


def by_process(value):
    return [[each] for each in value] if isinstance(value, list) else [[value]] * 3


def case(workload, metrics, backend="tfhe-rs", threads=2, security="128-bit", **params):
    """`metrics` are by variant; a plain number is its time."""
    described = Case(
        study="ripple",
        workload=workload,
        backends=[backend],
        variants=list(metrics),
        params=catalog.workload(workload).Params(**params).model_dump(mode="json"),
        threads=threads,
        rounds=1,
        long_once=False,
        seed=0,
        sources={},
    )
    rows = []
    for variant, given in metrics.items():
        values = (
            given if isinstance(given, dict) else {"evaluate_cpu": given, "evaluate_wall": given}
        )
        series = {
            name: Series(samples=by_process(value), unit=default_unit(name), basis="measured")
            for name, value in values.items()
        }
        result = VariantResult(status="ok", metrics=series).model_copy(
            update={"security": security}
        )
        rows.append(Row(described.identity(), described, variant, result, None))
    return rows


def results(*cases):
    rows = [row for rows in cases for row in rows]
    return Results("run", "quick", "ripple", rows, CLAIMS, STUDY.facts)


def judged(exhibit, claim, *cases):
    return exhibit.measure(results(*cases), CLAIMS[claim], "tfhe-rs")


@pytest.mark.parametrize(
    ("claim", "threads", "ratio"),
    [
        ("erf-24-full", 2, 4),
        ("erf-24-full", 1, None),
        ("sigmoid-24-full", 2, 8),
    ],
)
def test_a_claim_on_time_needs_its_threads_and_the_authors_protocol(claim, threads, ratio):
    params = {"function": claim.split("-")[0], "threads": threads, **WORD}
    theirs = case("lookup", {"paper-full": 8, "paper-haar": 2, "paper-bior": 6}, **params)
    ours = judged(table1, f"table1-time-{claim}", theirs)
    assert ours.value == ratio if ratio else "threads" in ours.notes[0]
    plain = case("lookup", {"full": 8, "haar": 2, "bior": 6}, **params)
    assert judged(table1, f"table1-time-{claim}", plain).missing


@pytest.mark.parametrize(("haar_wall", "expected"), [(2, (4, 4)), (3.2, (2.5, 4))])
def test_lookups_that_do_not_overlap_here_widen_a_ratio_to_haar(haar_wall, expected):
    haar = {
        "evaluate_cpu": [3.99, 4, 4.01],
        "evaluate_wall": [haar_wall + d for d in (-0.01, 0, 0.01)],
    }
    times = {"paper-full": [8.01, 8, 7.99], "paper-haar": haar}
    cases = case("lookup", times, function="erf", threads=2, **WORD)
    ours = judged(table1, "table1-time-erf-24-full", cases)
    assert (ours.value, *ours.interval) == pytest.approx((expected[0], *expected), rel=0.03)


def test_the_rows_of_one_width_share_their_ratio_of_times():
    cases = [
        case("lookup", {"paper-full": full, "paper-haar": 2}, function=name, threads=2, **WORD)
        for name, full in (("erf", 4), ("tanh", 16))
    ]
    assert judged(table1, "table1-time-erf-24-full", *cases).value == pytest.approx(4)


@pytest.mark.parametrize(
    ("threads", "factor", "holds"),
    [(2, 1, None), (48, 1.24, True), (48, 1.26, False), (48, 0.74, False)],
)
def test_one_row_that_is_off_fails_the_claim_on_biorthogonal_times(threads, factor, holds):
    cases = []
    for row, seconds in STUDY.facts["table1_seconds"].items():
        function, word = row.split("-")
        bior = seconds["bior"] * (factor if row == "erf-32" else 1)
        times = {"paper-haar": seconds["haar"], "paper-bior": bior}
        params = {"domain": (1, 2), "table_bits": 4, "precision_bits": {"24": 16, "32": 20}[word]}
        cases.append(case("lookup", times, threads=threads, function=function, **params))
    ours = judged(table1, "table1-time-bior", *cases)
    assert (None if ours.missing else ours.value >= 1) == holds
    assert len(table1.tabulate(results(*cases)).column("paper's ratio", method="bior")) == 14


@pytest.mark.parametrize(
    ("threads", "full", "small_bior", "holds"),
    [(2, 13.3, 3, None), (48, 13.3, 3, True), (48, 17, 3, False), (48, 13.3, 1, False)],
)
def test_the_claim_on_fig6s_times_needs_every_ratio_and_order(threads, full, small_bior, holds):
    eight = STUDY.facts["fig6_seconds"]["values"] | {"paper-full": full}
    ours = judged(
        fig6,
        "fig6-times",
        case("logistic", eight, threads=threads, attributes=8),
        case(
            "logistic", {"paper-full": 2, "paper-bior": small_bior}, threads=threads, word_bits=16
        ),
        case("logistic", {"paper-full": 9, "paper-bior": 4}, threads=threads),
    )
    assert (None if ours.missing else ours.value >= 1) == holds


def test_heirs_bar_for_logistic_regression_comes_with_its_handicap():
    table = fig6.tabulate(results(case("logistic", {"paper-haar": 2, "heir": 5}, word_bits=16)))
    assert "heir 2.5. Our program for heir handicaps it" in table.caption


@pytest.mark.parametrize(
    ("claim", "rival", "threads", "ratio"),
    [
        ("fig5-32-haar", "heir", 2, 3),
        ("fig5-32-haar", "gates", 2, None),
        ("fig5-32-haar", "heir", 1, None),
        ("fig5-bior", "heir", 2, None),
        ("fig5-bior", "heir", 48, 1.5),
    ],
)
def test_only_heir_on_enough_threads_decides_a_claim_on_the_distance(claim, rival, threads, ratio):
    cases = (
        case(
            "distance", {rival: 6, "paper-haar": 2, "paper-bior": bior}, threads=threads, elements=n
        )
        for n, bior in ((32, 3), (64, 4))
    )
    ours = judged(fig5, claim, *cases)
    assert (None if ours.missing else ours.value) == ratio


def test_the_distance_is_judged_on_all_its_terms_and_its_root():
    times = {"heir": {"term_wall": 3}, "paper-haar": {"term_wall": 1, "function_wall": 16}}
    ratio = judged(fig5, "fig5-32-haar", case("distance", times, measured_elements=2))
    assert (ratio.value, ratio.basis) == (2, "modelled")


def test_terms_timed_at_one_length_count_at_the_other():
    def terms(elements, heir):
        times = {"heir": {"term_wall": heir}, "paper-haar": {"term_wall": 1, "function_wall": 32}}
        return case("distance", times, elements=elements, measured_elements=2)

    cases = terms(32, 3), terms(64, 12)
    assert judged(fig5, "fig5-32-haar", *cases).value == pytest.approx(3)
    assert judged(fig5, "fig5-64-haar", *cases).value == pytest.approx(4)


def test_a_sum_timed_whole_gives_the_scaled_up_ones_their_interval():
    def scaled(elements, seconds):
        (row,) = case("distance", {"heir": seconds}, elements=elements, measured_elements=2)
        metrics = {
            name: series.model_copy(update={"basis": "modelled"})
            for name, series in row.result.metrics.items()
        }
        return [replace(row, result=row.result.model_copy(update={"metrics": metrics}))]

    def at_64(*cases):
        table = fig5.tabulate(results(scaled(32, 100), scaled(64, 200), *cases))
        return table.column("CPU", case="64 elements")[0]

    assert at_64().interval is None
    near, far = (at_64(case("distance", {"heir": whole}, elements=32)) for whole in (101, 110))
    assert near.value == far.value == 200
    assert far.interval[0] < near.interval[0] < 200 < near.interval[1] < far.interval[1]


def test_the_headline_is_over_the_fastest_stock_table():
    times = {"full": 12, "haar": 9, "bior-slope": 6, "haar-tuned": 3, "bior-fused": 2}
    series = case("lookup", {"polynomial": 0.1}, backend="lattigo", function="x", **WORD)
    table = tuning.tabulate(results(case("lookup", times, function="x", **WORD), series))
    assert "0.05 times the speed of a polynomial" in table.caption
    assert render(tuning.plot, table)[0]["svg"]
    assert [gain.value for gain in table.column("gain over the best stock table")] == [3]
    assert "3 times the speed of the best stock one, and 6 times" in table.caption


def test_the_frontier_names_the_crossover_and_leaves_out_what_is_not_secure():
    def point(variant, seconds, error, slots=None, **more):
        metrics = {"evaluate_cpu": seconds, "max_error": error} | (
            {"slots": slots} if slots else {}
        )
        return case("lookup", {variant: metrics}, function="tanh", **WORD, **more)

    table = frontier.tabulate(
        results(
            point("haar-tuned", 0.5, 1e-5),
            point("polynomial", 0.1, 1e-2, 8192, backend="lattigo"),
            point("polynomial", 40, 1e-6, 8192, backend="seal"),
            point("haar", 0.01, 1e-9, 512, backend="openfhe-python", security="toy"),
        )
    )
    assert [time.value for time in table.column("4,096 values")] == [2048, 0.1, 40, 0.08]
    assert "64 values, a polynomial down to 0.01, then a table down to 1e-05, then" in table.caption
    assert "for 4,096 values, a polynomial down to 1e-06." in table.caption
    assert render(frontier.plot, table)[0]["svg"]
