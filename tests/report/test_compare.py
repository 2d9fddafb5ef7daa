"""`assay compare` on a real run and on copies of it with a change planted in their records."""

import json
import random
import shutil

import pytest

from fhe_assay.analysis.comparison import match, ratios
from fhe_assay.analysis.key_changes import key_changes
from fhe_assay.cli.comparing import parsed_share
from fhe_assay.cli.stored_runs import named
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.protocol import ClaimedKey, RlweKey
from fhe_assay.system.errors import InputError


def plant(sandbox, change, name="new", source="quick"):
    """Copy a run, calling `change` on each record and its `fast` result."""
    results = sandbox.work / "results"
    if name != source:
        shutil.copytree(results / source, results / name)
    for path in sorted((results / name / "records").iterdir()):
        record = json.loads(path.read_text())
        change(record, record["variants"]["fast"])
        path.write_text(json.dumps(record))


def scaled(factor, jitter=0.03, keep=None):
    rng = random.Random(1)

    def change(_, result):
        series = result["metrics"]["evaluate_cpu"]
        samples = [
            [s * factor * rng.uniform(1 - jitter, 1 + jitter) for s in p] for p in series["samples"]
        ]
        series["samples"] = [process[:keep] for process in samples[:keep]]

    return change


def with_error(value, basis):
    series = {"samples": [[value]], "unit": "", "basis": basis, "combine": "max"}
    return lambda _, result: result["metrics"].update(max_error=series)


def outcomes(sandbox, metric, threshold=0.1):
    pairs = match(*(named(name, sandbox.work) for name in ("quick", "new"))).pairs
    fast = (pair for pair in pairs if pair.after.variant == "fast")
    return {each.outcome for each in ratios(fast, threshold, [metric])}


def test_noise_is_no_regression(undrawn):
    plant(undrawn, scaled(1))
    outcome = undrawn.assay("compare", "quick", "new", expect=0)
    assert (
        "4 results in both runs, 0 only in the first, 0 only in the second: no regression"
        in outcome.out
    )
    assert "Changed" not in outcome.out
    assert outcome.err == ""


def test_a_planted_slowdown_fails_with_its_ratio_and_the_verdict_it_changes(undrawn):
    plant(undrawn, scaled(1.6))
    outcome = undrawn.assay("compare", "quick", "new", "--csv", "ratios.csv", expect=1)
    assert "2 regressions" in outcome.out
    assert "toy/four_fold on toy: reproduced -> differs" in outcome.out
    found = [row for row in undrawn.table("ratios.csv") if row["outcome"] == "regression"]
    assert [(row["variant"], row["metric"]) for row in found] == [("fast", "evaluate_cpu")] * 2
    assert all(1.4 < float(row["low"]) < 1.6 < float(row["high"]) < 1.8 for row in found)
    assert outcomes(undrawn, "evaluate_cpu", threshold=1) == {"same"}


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        (scaled(0.5), "improvement"),
        (scaled(1.5, keep=1), "unclear"),
        (scaled(3, keep=1), "unclear"),
        (scaled(1e6, keep=1), "regression"),
        (lambda _, result: result["metrics"]["evaluate_cpu"].update(basis="modelled"), "unclear"),
    ],
)
def test_a_time_is_judged_by_the_strength_of_its_evidence(undrawn, change, outcome):
    plant(undrawn, change)
    assert outcomes(undrawn, "evaluate_cpu") == {outcome}


def test_a_slowdown_within_the_noise_is_not_a_regression(undrawn):
    def noisy(_, result):
        series = result["metrics"]["evaluate_cpu"]
        usual = series["samples"][0][0]
        series["samples"] = [[usual * factor for factor in (0.7, 0.9, 1.4, 1.5, 2.0)]]

    plant(undrawn, noisy)
    assert outcomes(undrawn, "evaluate_cpu") == {"unclear"}


@pytest.mark.parametrize(
    ("before", "after", "basis", "outcome"),
    [
        (0, 0, "measured", "same"),
        (0, 1, "measured", "regression"),
        (1e-6, 2e-6, "measured", "changed"),
        (1e-6, 2e-6, "simulated", "regression"),
    ],
)
def test_an_error_regresses_only_where_fresh_keys_cannot_explain_it(
    undrawn, before, after, basis, outcome
):
    plant(undrawn, with_error(before, basis), name="quick")
    plant(undrawn, with_error(after, basis))
    assert outcomes(undrawn, "max_error") == {outcome}


def test_a_wrong_answer_or_a_weaker_key_is_a_regression_and_other_hardware_a_warning(undrawn):
    def change(record, result):
        result.update(status="wrong", reason="it answers 42", metrics={})
        record["variants"]["slow"]["keys"][0]["modulus_bits"] = 5000
        record["attempts"][0]["machine"].update(label="other", cpu="Abacus")

    plant(undrawn, change)
    outcome = undrawn.assay("compare", "quick", undrawn.work / "results/new", expect=1)
    assert "fast: ok -> wrong (it answers 42) (regression)" in outcome.out
    assert "slow: security 128-bit -> security toy (regression)" in outcome.out
    assert outcome.err.count("warning: the runs come from different machines") == 1
    assert "Abacus" in outcome.err


def test_changed_keys_and_builds_are_listed_and_noted_beside_their_ratios(undrawn):
    def change(record, result):
        scaled(0.5)(record, result)
        result["keys"][0]["modulus_bits"] = 100
        record["attempts"][0]["backends"]["toy"]["unoptimised"] = True

    plant(undrawn, change)
    out = undrawn.assay("compare", "quick", "new", "--csv", "ratios.csv", expect=0).out
    sections = {text.splitlines()[0]: text.splitlines()[1:] for text in out.split("\n\n") if text}
    halved = "secret key: modulus_bits 200 -> 100"
    assert [line.split(", ")[-1] for line in sections["Changed keys"]] == [f"fast: {halved}"] * 2
    assert [halved in line and "unoptimised" in line for line in sections["Improvements"]] == [
        True
    ] * 2
    assert all("changed keys: 2" in line for line in sections["The middle result of each metric"])
    assert sections["Changed builds"] == ["  toy: toy 1: toy 1 -> toy 1: toy 1 (unoptimised)"]
    noted = {(row["variant"], halved in row["note"]) for row in undrawn.table("ratios.csv")}
    assert noted == {("fast", True), ("slow", False)}


def rlwe(label, bits, **more):
    return RlweKey(label=label, ring_degree=8192, modulus_bits=bits, **more)


@pytest.mark.parametrize(
    ("after", "listed"),
    [
        ([rlwe("b", 60), rlwe("renamed", 200)], []),
        (
            [rlwe("a", 60), rlwe("b", 200)],
            ["a: modulus_bits 200 -> 60", "b: modulus_bits 60 -> 200"],
        ),
        (
            [rlwe("a", 200), rlwe("c", 60, secret="sparse", hamming_weight=32)],
            ["c: secret ternary -> sparse, hamming_weight none -> 32"],
        ),
        (
            [rlwe("a", 200), rlwe("b", 60), ClaimedKey(label="c", claim="safe")],
            ["c: added (kind claimed, claim safe)"],
        ),
    ],
)
def test_any_parameter_of_any_key_counts(after, listed):
    before = [rlwe("a", 200), rlwe("b", 60)]
    assert key_changes(before, after) == listed
    assert len(key_changes(after, before)) == len(listed)


def test_cases_pair_off_by_their_question_whatever_their_id(undrawn):
    plant(undrawn, scaled(1))
    path = RunPaths("new", undrawn.work).manifest
    manifest = json.loads(path.read_text())
    edited, other = manifest["cases"].values()
    edited.update(sources={"backend": "edited"}, seed=7)
    other["params"]["count"] += 1
    path.write_text(json.dumps(manifest))
    matching = match(*(named(name, undrawn.work) for name in ("quick", "new")))
    assert (len(matching.pairs), matching.only_before, matching.only_after) == (2, 2, 2)


def test_a_comparison_of_nothing_is_refused(undrawn):
    undrawn.assay("compare", "quick", "quick", "--metric", "evalute_cpu").refused("'evaluate_cpu'?")
    plant(undrawn, scaled(1))
    shutil.rmtree(undrawn.work / "results/new/records")
    undrawn.assay("compare", "quick", "new").refused("no result in common")


def test_an_unknown_or_damaged_run_is_refused(undrawn):
    with pytest.raises(InputError, match="unknown run 'quik': did you mean 'quick'"):
        named("quik", undrawn.work)
    next((undrawn.work / "results/quick/records").iterdir()).write_text("{")
    undrawn.assay("compare", "quick", "quick").refused("is damaged")


def test_thresholds():
    assert [parsed_share(text) for text in ("10%", "0.1", " 250 %", "0")] == [0.1, 0.1, 2.5, 0]
    for text in ("ten", "-5%", "nan", "inf", "", "10"):
        with pytest.raises(InputError, match="--threshold"):
            parsed_share(text)
