"""Seven records of release 0.1.0's reference run, with their part of its manifest and summary."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from support import REPOSITORY

from fhe_assay.analysis import frames
from fhe_assay.analysis.run import load_run
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.workload import security

RELEASED = RunPaths("reference", Path(__file__).parent)
TOO_DEEP, LEAKING = "circuit-seal-ec64be316209", "encrypt-lattigo-83e5a20f7593"
SKIPPED = "conversion-model-309ed820cf96"


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(RELEASED.results, tmp_path / "results/reference")
    return RunPaths("reference", tmp_path)


def edit(paths, case_id, change):
    record = json.loads(paths.record(case_id).read_text())
    change(record)
    paths.record(case_id).write_text(json.dumps(record))


def verdicts(paths, case_id):
    return {row.security for row in load_run(paths).rows([case_id])}


def test_the_summary_is_the_released_one_but_for_its_intervals():
    then, now = (
        list(csv.DictReader(io.StringIO(text)))
        for text in (RELEASED.summary.read_text("utf-8"), frames.summary_csv(load_run(RELEASED)))
    )
    assert list(now[0])[: len(then[0])] == list(then[0])
    for column in then[0].keys() - {"low", "high"}:
        assert [row[column] for row in now] == [row[column] for row in then], column


def test_the_verdicts_are_those_stored():
    seen = set()
    for paths in (RELEASED, RunPaths("reference", REPOSITORY)):
        for row in load_run(paths).rows():
            stored = json.loads(paths.record(row.case_id).read_bytes())["variants"][row.variant]
            if "security" in stored:
                assert row.security == row.result.security == stored["security"], row.case_id
                seen.add(row.security)
    assert seen == {"", "128-bit", "128-bit-2018", "library-claimed", *security.UNSAFE}


def test_a_corrected_table_reaches_an_old_record(monkeypatch):
    assert verdicts(RELEASED, TOO_DEEP) == {"128-bit-2018"}
    monkeypatch.setattr(security, "_DENSE_2018", {})
    summary = frames.summary(load_run(RELEASED, [TOO_DEEP]))
    assert set(summary["security"]) == {"below-128"}
    for row in load_run(RELEASED).rows([TOO_DEEP]):
        assert row.result.security == row.metric("evaluate_cpu").security == "below-128"
        assert "2018" not in row.result.security_note


def test_a_leak_outlives_the_rewriting_of_its_record(copy):
    stored = json.loads(copy.record(LEAKING).read_text())["variants"]
    leaks = {v: r["security_note"] for v, r in stored.items() if r["security"] == "broken"}
    store.write(copy.record(LEAKING), store.read_record(copy, LEAKING))
    assert '"security' not in copy.record(LEAKING).read_text()
    broken = [row for row in load_run(copy).rows([LEAKING]) if row.security == "broken"]
    assert leaks and {row.variant: row.result.security_note for row in broken} == leaks


def test_the_keys_of_a_cleartext_backend_earn_no_verdict(copy):
    edit(copy, TOO_DEEP, lambda r: r["attempts"][0]["backends"]["seal"].update(encrypts=False))
    assert verdicts(copy, TOO_DEEP) == {""}


@pytest.mark.parametrize("released", [True, False])
def test_only_a_released_record_has_its_words_read(copy, released):
    def reword(record):
        for result in record["variants"].values():
            if result["status"] == "skipped":
                result["reason"] = "model does not offer this variant"
            if not released:
                del result["security"], result["security_note"]

    for case_id in (SKIPPED, TOO_DEEP):
        edit(copy, case_id, reword)
    rows = list(load_run(copy).rows([SKIPPED, TOO_DEEP]))
    assert any(row.result.unoffered for row in rows) == released
    assert any("too deep" in (2 * row.metric("evaluate_cpu")).flags for row in rows) == released


def test_the_samples_are_those_of_the_records():
    run = load_run(RELEASED)
    stored = [
        [row.case_id, row.variant, name, process, number, value]
        for row in run.rows()
        for name, series in row.result.metrics.items()
        for process, values in enumerate(series.samples)
        for number, value in enumerate(values)
    ]
    frame = frames.samples(run)[["case", "variant", "metric", "process", "round", "value"]]
    assert frame["process"].max() > 0 and frame["round"].max() > 0
    assert frame.to_numpy().tolist() == stored
