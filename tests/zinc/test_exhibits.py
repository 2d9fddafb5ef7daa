"""Exhibits and claims, on made-up records of the study's own experiments."""

from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from fhe_assay.analysis import declared
from fhe_assay.analysis.results import Results, Row
from fhe_assay.exhibits.declared import Declared
from fhe_assay.exhibits.scorecard_entries import worded_improvement
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.zinc.exhibits import alternatives, libraries, table2
from fhe_assay.studies.zinc.parameters import EncryptParams
from fhe_assay.workload import catalog

STUDY = catalog.stored_study("zinc", own=False)
CLAIMS = {c.id: group.whole(c) for group in STUDY.claim_groups for c in group.items}
table1, threads = (Declared(name, STUDY.exhibits[name]) for name in ("table1", "threads"))


def case(seconds, dataset=None, threads=1, errors=None, **params):
    """The rows of one case in which each variant took the given time."""
    described = Case(
        study="zinc",
        workload="encrypt",
        backends=["seal"],
        variants=list(seconds),
        params=EncryptParams(**params).model_dump(),
        data={"dataset": dataset} if dataset else None,
        threads=threads,
        rounds=1,
        long_once=False,
        seed=0,
        sources={},
    )
    rows = []
    for variant, time in seconds.items():
        series = Series(samples=[[time]] * 3, unit="s", basis="measured")
        names = ("encrypt_cpu", "encrypt_wall", "total_cpu", "max_error", "upload_bytes")
        metrics = dict.fromkeys(names, series)
        if errors:
            metrics["max_error"] = Series(samples=[[errors[variant]]], unit="", basis="measured")
        result = VariantResult(status="ok", metrics=metrics)
        rows.append(Row(described.identity(), described, variant, result, None))
    return rows


def results(*cases):
    return Results(
        "run", "quick", "zinc", [row for rows in cases for row in rows], CLAIMS, STUDY.facts
    )


DATASETS = results(
    case({"vanilla": 10, "rache": 8, "zinc": 4}, "hg38", pivots=32),
    case({"vanilla": 20, "rache": 5, "zinc": 16}, "hg38", pivots=9),
    case({"vanilla": 10, "rache": 15, "zinc": 6}, "bitcoin", pivots=33),
)


@pytest.mark.parametrize(
    ("claim", "ours"),
    [
        ("zinc-hg38", 0.4),
        ("rache-hg38", 0.8),
        ("rache-hg38-9-pivots", 0.25),
        ("rache-9-pivots-over-zinc", 5 / 16),
        ("factor-of-two", 0.6),
        ("factor-of-two-over-rache", 0.5),
    ],
)
def test_a_claim_of_table_2_reads_its_own_cases(claim, ours):
    measure = declared.measure if CLAIMS[claim].metric else table2.measure
    assert measure(DATASETS, CLAIMS[claim], "seal").value == pytest.approx(ours)


def test_the_papers_tables_are_judged_with_its_compiler():
    tables = [group for group in STUDY.claim_groups if group.exhibit in ("table1", "table2")]
    deciding = {tuple(CLAIMS[claim.id].decided_on) for group in tables for claim in group.items}
    assert deciding == {("seal-gcc",)}


def test_a_dataset_that_did_not_run_gives_no_value():
    assert declared.measure(DATASETS, CLAIMS["zinc-covid19"], "seal") is None


def test_the_claimed_ratios_follow_from_the_papers_seconds():
    both = {"vanilla": 1, "rache": 1, "zinc": 1}
    sizes = {"covid19": 32, "bitcoin": 33, "hg38": 32}
    table = table2.tabulate(results(*(case(both, name, pivots=n) for name, n in sizes.items())))
    for name, pivots in sizes.items():
        for variant in ("rache", "zinc"):
            (ratio,) = table.column(
                "ratio, paper", data=f"{name}, {pivots} pivots", variant=variant
            )
            assert ratio.value == pytest.approx(CLAIMS[f"{variant}-{name}"].published, abs=5e-4)


def test_every_claim_names_its_source():
    assert [name for name, claim in CLAIMS.items() if not claim.source] == []


def test_a_tuned_gain_reaches_the_scorecard_with_its_error_and_zincs_lead_under_bfv():
    seconds = {"vanilla": 10, "tuned-public": 4, "tuned-symmetric": 2}
    errors = {"vanilla": 2, "tuned-public": 14, "tuned-symmetric": 1}
    table = alternatives.tabulate(
        results(
            case(seconds, errors=errors, ring_degree=32768),
            case(
                {"zinc": 2, "tuned-public": 9, "tuned-symmetric": 3},
                scheme="bfv",
                ring_degree=32768,
            ),
        )
    )
    remarks = {
        each.id: effect.remarks
        for each in STUDY.improvements
        for effect in worded_improvement(each, table).effects
    }
    assert remarks == {
        "over-symmetric": ["not part of this run"],
        "tuned-public": [
            "tuned-public has 7 times vanilla's largest error",
            "under BFV, Zinc (which leaks) is 4.5 times as fast as tuned-public",
        ],
        "tuned-symmetric": [
            "under BFV, Zinc (which leaks) is 1.5 times as fast as tuned-symmetric"
        ],
    }


def test_our_gain_is_a_speed_up_over_the_librarys_secret_key_encryption():
    seconds = {"vanilla": 10, "symmetric": 6, "tuned-symmetric": 2}
    table = alternatives.tabulate(results(case(seconds, ring_degree=32768)))
    (gain,) = (each for each in STUDY.improvements if each.id == "over-symmetric")
    (effect,) = worded_improvement(gain, table).effects
    assert [float(end.text) for end in effect.ends] == [3]


def test_table_1_sets_ours_beside_the_papers():
    (row,) = table1.tabulate(results(case({"vanilla": 8, "rache": 2}, pivots=8))).rows
    assert (row["Rache over vanilla"].value, row["Rache over vanilla, paper"].value) == (0.25, 0.27)


def test_captions_state_what_this_run_found():
    assert table2.tabulate(DATASETS).caption.startswith(
        "Of vanilla's time on seal, the variants take: zinc 0.400 to 0.800; rache 0.250 to 1.50. "
    )
    both = (case({"vanilla": 8, "rache": time}, pivots=n) for n, time in ((8, 2), (16, 6)))
    assert table1.tabulate(results(*both)).caption.startswith(
        "Here time over vanilla runs from 0.250 for Rache, pivots=8 to 0.750 for Rache, pivots=16. "
        "Ours over the paper's figure is 0.926 to 1.42 on seal."
    )


def test_table_2_draws_the_papers_bars_beside_ours():
    table2.plot(table2.tabulate(DATASETS), figure := Figure())
    heights = sorted(bar.get_height() for bar in figure.axes[1].patches if bar.get_x() < 0.5)
    assert heights == pytest.approx([0.4, 0.41, 0.8, 0.902], abs=1e-3)


def test_the_speed_up_is_over_one_thread():
    table = threads.tabulate(results(case({"zinc": 2}, threads=4), case({"zinc": 6})))
    assert [cell.value for cell in table.column("speed-up")] == [3, 1]


@pytest.mark.parametrize("exhibit", [table1, table2, alternatives, libraries, threads])
def test_a_skipped_case_shows_its_reason_and_draws_nothing(exhibit):
    skipped = VariantResult(status="skipped", reason="no AVX-512")
    rows = case({"vanilla": 1, "rache": 1}, "hg38", pivots=32)
    table = exhibit.tabulate(results(replace(row, result=skipped) for row in rows))
    exhibit.plot(table, Figure())
    notes = [note for cell in table.rows[0].values() for note in getattr(cell, "notes", ())]
    assert "skipped: no AVX-512" in notes
