"""The exhibits' arithmetic, on made-up records."""

from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from fhe_assay.analysis.claims import Judgement
from fhe_assay.analysis.results import Results, Row
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.workload import catalog

STUDY = catalog.studies()["bridging"]
CLAIMS = {claim.id: claim for group in STUDY.claim_groups for claim in group.items}
GROUPS = {claim.id: group for group in STUDY.claim_groups for claim in group.items}
PROGRAMS = ("fib", "log", "max", "mux", "pks", "sor")


def row(
    variant,
    metrics,
    workload="circuit",
    modelled=(),
    status="ok",
    note="",
    too_deep=False,
    backend="seal",
    threads=1,
    **params,
):
    case = Case(
        study="bridging",
        workload=workload,
        backends=[backend],
        variants=[],
        params=catalog.workload(workload).Params(**params).model_dump(),
        threads=threads,
        rounds=1,
        long_once=False,
        seed=0,
        sources={},
    )
    series = {
        name: Series(
            samples=[[each] for each in (value if isinstance(value, list) else [value])],
            unit=default_unit(name),
            note=note,
            too_deep=too_deep,
            basis="modelled" if name in modelled else "measured",
        )
        for name, value in metrics.items()
    }
    basis = "modelled" if "evaluate_cpu" in modelled else "measured"
    result = VariantResult(status=status, metrics=series, basis=basis)
    return Row(case.identity(), case, variant, result, None, lambda _: [0.14, -0.14] * 15)


def predicted(variant, seconds, workload="circuit", **params):
    """Modelled in three rounds, on a machine that drifts."""
    times = {key: [seconds * x for x in (0.9, 1, 1.1)] for key in ("evaluate_cpu", "predicted_cpu")}
    return row(variant, times, workload, modelled=times, max_seconds=0, **params)


def timed_pair(gain, error, **params):
    """Both sides run once, where the model said `gain`."""
    sides = (("bit-level", gain, gain * error), ("bridged", 1, 1))
    return [
        row(
            variant,
            {"predicted_cpu": model, "evaluate_cpu": clock, "ring_degree": 32768},
            modelled={"predicted_cpu"},
            **params,
        )
        for variant, model, clock in sides
    ]


def results_of(rows):
    return Results("test", "quick", "bridging", rows, CLAIMS, STUDY.facts)


def tabulate(exhibit, *rows):
    return STUDY.exhibits[exhibit].load().tabulate(results_of(rows))


def measure(exhibit, claim, *rows):
    return STUDY.exhibits[exhibit].load().measure(results_of(rows), CLAIMS[claim], "seal")


def verdict(claim, *rows):
    ours = measure(GROUPS[claim].exhibit, claim, *rows)
    return Judgement("bridging", GROUPS[claim], CLAIMS[claim], "seal", ours).verdict


@pytest.mark.parametrize("exhibit", STUDY.exhibits)
def test_an_exhibit_of_nothing_shows_no_number(exhibit):
    cells = [cell for line in tabulate(exhibit).rows for cell in line.values()]
    assert all(isinstance(cell, str) or cell.missing for cell in cells)


def test_the_ladder_takes_geometric_means_of_the_same_cells_and_allows_for_slots():
    rungs = [
        ("bridged", {}, 32, {"mux": 64, "max": 64, "sor": 999}),
        ("bridged-tuned", {"tuning": "constants"}, 32, {"mux": 32, "max": 32, "sor": 999}),
        ("bridged-tuned", {}, 8, {"mux": 16, "max": 1, "sor": 1}),
        ("radix", {"backend": "tfhe-rs"}, 1, {"mux": 8, "max": 8}),
    ]
    rows = [
        row(variant, {"evaluate_cpu": seconds, "slots": slots}, program=program, **more)
        for variant, more, slots, times in rungs
        for program, seconds in times.items()
    ]
    table = tabulate("ladder", *rows)
    for heading, means in {
        "latency over ours": [16, 8, 2],
        "per slot over ours": [4, 2, 16],
        "gain of this step": [2, 8],
    }.items():
        assert [mean.value for mean in table.column(heading)] == pytest.approx(means)
    assert "is slower on MUX-8." in table.caption


def against_radix(**gains):
    return [
        row(variant, {"evaluate_cpu": time, "slots": 1}, backend=backend, program=name, width=4)
        for name, gain in gains.items()
        for variant, backend, time in (
            ("bridged", "seal", 9),
            ("bridged-tuned", "seal", 1),
            ("radix", "tfhe-rs", gain),
        )
    ]


def test_our_gain_is_the_mean_of_the_same_three_cells_or_is_not_given():
    (headline,) = STUDY.improvements
    rows = against_radix(max=0.5, mux=32, sor=0.5, log=16, fib=100)
    whole, partial = (tabulate(headline.exhibit, *each) for each in (rows, rows[3:]))
    assert whole.column(headline.column, **headline.row)[0].value == pytest.approx(2)
    assert partial.column(headline.column, **headline.row)[0].missing
    for caption in (whole.caption, tabulate("ladder", *rows).caption):
        assert "take 2 times as long" in caption
        assert "is slower on MAX-4, SOR-4." in caption


def test_a_radix_record_from_before_the_look_ups_gives_no_gain():
    def stored(new):
        params = {key: value for key, value in new.params.items() if key != "tuning"}
        return replace(new, case=new.case.model_copy(update={"params": params}))

    rows = against_radix(fib=20, mux=3)
    for each, expected in ((rows, [False, False]), (list(map(stored, rows)), [True, False])):
        gains = tabulate("libraries", *each).column("gain over radix")[:2]
        assert [gain.missing for gain in gains] == expected
        assert ("FIB-4" not in tabulate("ladder", *each).distinct("circuit")) == expected[0]


def test_every_claim_has_a_source():
    assert [name for name, claim in CLAIMS.items() if not GROUPS[name].whole(claim).source] == []


@pytest.mark.parametrize(
    ("gain", "errors", "expected"),
    [
        (152, [], "inconclusive"),
        (152, [1.05, 0.95] * 3, "reproduced"),
        (152, [1.2, 0.8] * 3, "inconclusive"),
        (60, [1.05, 0.95] * 3, "differs"),
    ],
)
def test_a_modelled_gain_is_as_sure_as_the_gains_that_were_timed(gain, errors, expected):
    cell = {"program": "log", "width": 16}
    rows = [predicted("bit-level", gain, **cell), predicted("bridged", 1, **cell)]
    for program, error in zip(PROGRAMS, errors, strict=False):
        rows += timed_pair(3, error, program=program, width=4)
    assert verdict("log-speed-up", *rows) == expected


def test_a_cell_shows_its_long_run_and_is_judged_on_what_has_an_interval():
    cell = {"program": "sor", "width": 4}
    rows = [predicted("bit-level", 1.6, **cell), predicted("bridged", 1, **cell)]
    rows += timed_pair(1.6, 1.05, **cell) + timed_pair(3, 0.95, program="mux")
    shown = tabulate("fig4", *rows).rows[1]
    assert (shown["bit-level"].basis, shown["gain from bridging"].basis) == ("measured", "modelled")
    assert (shown["gain as timed"].value, shown["paper's gain"].value) == pytest.approx((1.68, 1.6))
    assert measure("fig4", "sor-speed-up", *rows).interval
    wrong = row("bridged", {}, status="wrong", max_seconds=9, **cell)
    assert verdict("sor-speed-up", *rows, wrong) == "not-run"


def test_one_sample_in_any_cell_leaves_always_faster_open():
    cell = {"program": "sor", "width": 4}
    rows = [predicted("bit-level", 2, **cell), predicted("bridged", 1, **cell)]
    assert verdict("always-faster", *rows) == "reproduced"
    assert verdict("always-faster", *rows, *timed_pair(9, 1, program="mux")) == "inconclusive"


@pytest.mark.parametrize(("too_deep", "expected"), [((), "reproduced"), (("sor",), "differs")])
def test_the_cells_that_cannot_decrypt_are_counted_only_if_all_are_there(too_deep, expected):
    rows = [
        predicted("bridged", 1, program=program, width=width, too_deep=program in too_deep)
        for program in PROGRAMS
        for width in (4, 8, 16)
    ]
    assert measure("fig4", "bridged-cells-decrypt", *rows).value == 3 * len(too_deep)
    assert verdict("bridged-cells-decrypt", *rows) == expected
    assert verdict("bridged-cells-decrypt", *rows[1:]) == "not-run"


def test_the_denylist_gives_both_widths():
    rows = [
        predicted(variant, seconds, "denylist", narrow_index=narrow)
        for narrow, gain in ((False, 3.8), (True, 10.6))
        for variant, seconds in (("bit-level", gain), ("bridged", 1))
    ]
    caption = tabulate("fig6", *rows).caption
    assert "3.80 (modelled) with a word-wide index and 10.6 (modelled) with a narrow" in caption


@pytest.mark.parametrize(("threads", "expected"), [(1, "not-run"), (24, "differs")])
def test_a_gain_on_24_threads_is_decided_only_on_24(threads, expected):
    def side(variant, degree, seconds):
        times = [seconds * x for x in (0.99, 1, 1.01)]
        clocks = dict.fromkeys(("evaluate_cpu", "evaluate_wall"), times)
        return row(variant, clocks, "imputation", ring_degree=degree, threads=threads)

    rows = side("bit-level", 32768, 50), side("bridged", 8192, 1)
    assert verdict("imputation-latency", *rows) == expected
    assert verdict("imputation-two-orders", *rows) == expected


def test_only_a_batch_that_ran_shows_that_the_small_ring_holds_it():
    ran = row("bridged", {"noise_budget_bits": 33}, "imputation", ring_degree=8192)
    assert verdict("imputation-small-ring", ran) == "reproduced"
    modelled = predicted("bridged", 1, "imputation", ring_degree=8192)
    assert verdict("imputation-small-ring", modelled) == "not-run"


def test_a_measured_batch_calibrates_the_bit_level_time():
    rows = [predicted("bit-level", 70, "imputation"), predicted("bridged", 10, "imputation")]
    rows += [row("bridged", {"evaluate_cpu": 12}, "imputation"), *timed_pair(3, 1.1, program="mux")]
    times = tabulate("table3", *rows).column("time")
    assert [time.value for time in times] == pytest.approx([84, 12])
    assert [time.basis for time in times] == ["modelled", "measured"]


def test_no_claim_is_judged_on_our_own_conversion():
    cell = {"to": "bits", "signed": True, "width": 16}
    ours = row("bridged", {"multiplications": 2097152}, "conversion", **cell)
    papers = row("bridged", {"multiplications": 4194370}, "conversion", as_published=True, **cell)
    assert verdict("modular-to-signed", ours) == "not-run"
    assert verdict("modular-to-signed", ours, papers) == "reproduced"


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
    def side(variant, degree, batches, seconds):
        clocks = dict.fromkeys(("evaluate_cpu", "evaluate_wall"), seconds / batches)
        metrics = clocks | {"repeats": batches}
        return row(variant, metrics, "imputation", ring_degree=degree, threads=24)

    rows = side("bit-level", 32768, 8, 5026), side("bridged", 32768, 8, 737)
    rows += (side("bridged", 8192, 32, 80),)
    gains = [gain.value for gain in tabulate("table3", *rows).column("gain")]
    assert gains == pytest.approx([6.82, 62.8], rel=0.01)
    for claim in ("imputation-throughput", "imputation-latency"):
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
    crosses = [line for line in figure.axes[0].lines if line.get_marker() == "X"]
    (bar,) = (bar for bar in figure.axes[0].patches if bar.get_height() == 8.25)
    assert [list(line.get_xdata()) for line in crosses] == [pytest.approx([bar.get_center()[0]])]
