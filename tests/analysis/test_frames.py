"""What pandas must not change: values, their types and their order."""

import math
import subprocess
import sys

import pandas as pd

from fhe_assay.analysis import frames
from fhe_assay.analysis.comparison import match
from fhe_assay.analysis.results import Results, Row
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits.api import Estimate, Table
from fhe_assay.exhibits.text_formats import as_csv
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Attempt, Case, Machine, Record, Series, VariantResult

KEYS = [3, None, [0, 1], {"a": [1]}, "3", 2**70, 0.5, [0, 2], {"a": [2]}]


def case(variants=("v",), seed=0, **params):
    fixed = {"threads": 1, "rounds": 1, "long_once": False, "seed": seed, "sources": {}}
    return Case(study="s", workload="w", backends=["b"], variants=variants, params=params, **fixed)


def run_of(folder, *cases):
    manifest = Manifest(run="r", scale="quick", cases={c.identity(): c for c in cases})
    return Run(RunPaths("r", folder), manifest, manifest.cases)


def test_any_parameter_is_a_key_and_comes_out_as_it_went_in():
    result = VariantResult(status="ok")
    rows = [Row(str(n), case(x=x), "v", result, None) for n, x in enumerate(KEYS * 2)]
    results = Results("r", "quick", "s", rows)
    assert repr(results.values("x")) == repr(KEYS)
    groups = results.groups("x", "absent")
    assert repr([key for key, _ in groups]) == repr([(x, None) for x in KEYS])
    for n, ((x, _), group) in enumerate(groups):
        assert group.rows == results.select(x=x).rows == [rows[n], rows[n + len(KEYS)]]
    assert results.groups() == [((), results)]
    nothing = results.select(x=4)
    assert nothing.values("x") == nothing.groups("x") == []


def test_csv_keeps_whole_numbers_and_text():
    cells = [2**70, 2.0**40, 1 / 3, math.nan, None, True, "007", "NA", "=1+1", "-1.5", "a\rb"]
    frame = pd.DataFrame({"@x": cells, "n": range(len(cells))}, dtype=object)
    assert frames.csv_text(frame) == (
        "'@x,n\n1180591620717411303424,0\n1099511627776,1\n0.333333,2\n,3\n,4\ntrue,5\n007,6\n"
        'NA,7\n\'=1+1,8\n-1.5,9\n"a\nb",10\n'
    )


def test_a_label_that_some_rows_lack_keeps_its_digits():
    table = Table("t", "", [{"n": 2**60 + 1, "x": Estimate(1)}, {"x": Estimate(2)}])
    assert as_csv(table).splitlines()[1:] == ["1152921504606846977,x,1,,,,,,,", ",x,2,,,,,,,"]


def test_the_sum_of_the_input_keeps_all_its_digits(tmp_path):
    run = run_of(tmp_path, only := case())
    series = Series(samples=[[-1234.56789]], unit="", basis="measured")
    result = VariantResult(status="ok", metrics={"input_sum": series, "mae": series})
    attempt = Attempt(
        started="", seconds=0, harness="", commit="", machine=Machine.here(), load=(0, 0)
    )
    record = Record(id=only.identity(), case=only, variants={"v": result}, attempts=[attempt])
    store.write(run.paths.record(record.id), record)
    text = frames.summary_csv(run)
    assert ",input_sum,-1234.56789," in text and ",mae,-1234.57," in text


def test_a_run_with_no_result_has_the_same_columns(tmp_path):
    empty, waiting = run_of(tmp_path), run_of(tmp_path, case())
    assert frames.summary_csv(waiting).startswith(frames.summary_csv(empty))
    assert frames.summary(waiting)[["status", "metric"]].to_numpy().tolist() == [["skipped", ""]]
    assert frames.samples(waiting).empty and "round" in frames.samples(waiting)
    assert frames.csv_text(frames.claims(empty)).startswith("id,study,")
    assert (match(empty, waiting).only_after, match(waiting, empty).only_before) == (1, 1)


def test_cases_with_the_same_variants_are_compared_first(tmp_path):
    before = run_of(tmp_path, case(["v", "w"]), case(["v"]), case(["v"], seed=1), case(x=1))
    after = run_of(tmp_path, case(["u", "v"]), case(["v"], seed=2), case(["v"], seed=3))
    matching = match(before, after)
    assert [
        (p.before.case.variants, p.before.case.seed, p.after.case.seed) for p in matching.pairs
    ] == [
        (["v", "w"], 0, 0),
        (["v"], 0, 2),
        (["v"], 1, 3),
    ]
    assert (matching.only_before, matching.only_after) == (2, 1)


def test_neither_the_command_nor_the_snakefile_waits_for_pandas():
    modules = "fhe_assay.cli.commands.run, fhe_assay.cli.commands.advise, fhe_assay.workflow.wiring"
    probe = f"import sys, {modules}; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"
