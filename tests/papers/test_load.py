"""`fhe_assay.load`, on a run of release 0.1.0 and on the shipped one."""

import json
import shutil

import pandas as pd
import pytest
from support import REPOSITORY

import fhe_assay
from fhe_assay.system.errors import InputError

RELEASED = REPOSITORY / "tests/released/results/reference"


@pytest.fixture(scope="module")
def released():
    return fhe_assay.load(RELEASED)


def test_a_released_run_gives_the_numbers_of_its_own_summary(released):
    stored = pd.read_csv(RELEASED / "summary.csv").fillna({"metric": "", "unit": ""})
    for column in ("case", "variant", "metric", "unit"):
        assert list(released.summary[column]) == list(stored[column])
    assert list(released.summary["value"]) == pytest.approx(
        list(stored["value"]), rel=1e-5, abs=0, nan_ok=True
    )


@pytest.mark.parametrize("frame", ["summary", "samples"])
def test_each_parameter_is_a_column_that_can_group(released, frame):
    rows = getattr(released, frame).drop_duplicates("case")
    assert len(rows) > 1
    for _, row in rows.iterrows():
        for key, value in json.loads(row["params"]).items():
            expected = tuple(value) if isinstance(value, list) else value
            assert pd.isna(row[key]) if value is None else row[key] == expected, key
    assert rows.groupby(list(rows.columns), dropna=False).ngroups == len(rows)


def test_the_samples_give_the_summarys_times(released):
    keys, wanted = ["case", "variant"], "metric == 'encrypt_cpu'"
    samples = released.samples.query(wanted).groupby(keys)["value"]
    times = released.summary.query(wanted).set_index(keys)["value"].sort_index()
    assert samples.size().max() > 1
    assert (samples.min() <= times).all() and (times <= samples.max()).all()


def test_a_parameter_named_like_a_column_leaves_that_column_alone(tmp_path):
    copy = shutil.copytree(RELEASED, tmp_path / "copy")
    for path in copy.rglob("*.json"):
        path.write_text(path.read_text().replace('"pivots":', '"unit":'))
    summary, original = fhe_assay.load(copy).summary, fhe_assay.load(RELEASED).summary
    assert summary["unit"].equals(original["unit"])
    assert summary["param_unit"].equals(original["pivots"])


def test_a_work_folder_with_one_run_is_read_and_not_written_to(released, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "results/any name")
    before = sorted(tmp_path.rglob("*"))
    run = fhe_assay.load(str(tmp_path))
    assert run.summary.equals(released.summary)
    assert set(run.claims["study"]) == set(run.summary["study"])
    assert sorted(tmp_path.rglob("*")) == before


def test_the_reference_is_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = fhe_assay.load("reference")
    stored = json.loads((REPOSITORY / "results/reference/manifest.json").read_text("utf-8"))
    assert set(run.summary["case"]) == set(stored["cases"]) >= set(run.samples["case"]) != set()
    judged = run.claims.query("verdict == 'reproduced'")
    assert set(judged["study"]) == set(stored["studies"]) - {"primitives"}  # It makes no claim.
    assert judged["ours"].notna().all()


def test_a_folder_with_no_run_or_several_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no run"):
        fhe_assay.load(tmp_path / "absent")
    for name in ("before", "after"):
        shutil.copytree(RELEASED, tmp_path / "results" / name)
    with pytest.raises(InputError, match=r"several runs.*after.*before"):
        fhe_assay.load(tmp_path)


def test_a_run_of_a_newer_format_is_refused(tmp_path):
    path = shutil.copytree(RELEASED, tmp_path / "copy") / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(InputError, match="format"):
        fhe_assay.load(path.parent)
