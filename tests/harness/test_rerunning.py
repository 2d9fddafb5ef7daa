"""What a second run does, and what it leaves alone."""

import shutil


def append(path, line="EDITED = True\n"):
    path.write_text(path.read_text() + line)


def to_run(sandbox, *options):
    """The lines of the forecast that name a case."""
    lines = sandbox.assay("run", "toy", "--dry-run", *options, expect=0).out.splitlines()
    return sorted(line.partition("GB  ")[2] for line in lines if "GB  " in line)


def written(sandbox):
    kept = (path for path in sandbox.work.glob("*/quick/**/*.*") if path.is_file())
    hidden = {".attempt", ".drawn", "logs"}
    return {
        str(path.relative_to(sandbox.work)): path.stat().st_mtime_ns
        for path in kept
        if not hidden & set(path.parts)
    }


def test_only_what_an_edit_affects_is_done_again(sandbox):
    options = [*sandbox.backend("toy"), *sandbox.backend("other")]
    sandbox.toy_experiments({"backends": ["toy", "other"]})
    first = sandbox.assay("run", "toy", *options, expect=0)
    assert "reproduced" in first.out and "figures/quick/index.html" in first.out
    files, events = written(sandbox), sandbox.events()

    again = sandbox.assay("run", "toy", *options, expect=0)
    assert "reproduced" in again.out
    assert (written(sandbox), sandbox.events()) == (files, events)

    exhibit = sandbox.site / "toy_study/exhibits/table1.py"
    exhibit.write_text(exhibit.read_text().replace("Time to square", "A new title"))
    sandbox.assay("run", "toy", *options, expect=0)
    assert "A new title" in (sandbox.work / "figures/quick/index.html").read_text()
    changed = {name for name, time in written(sandbox).items() if files[name] != time}
    assert {name for name in changed if name.startswith("results")} == {"results/quick/claims.csv"}
    assert sandbox.events() == events

    append(sandbox.root / "backends/other/main.py", "# reworded\n")
    (sandbox.site / "toy_study/inputs.py").rename(sandbox.site / "toy_study/values.py")
    for path in (sandbox.site / "toy_study/workloads").glob("*.py"):
        moved = path.read_text().replace("toy_study.inputs", "toy_study.values")
        path.write_text(moved.replace("Squares integers.", "Reworded.") + "# reworded\n")
    sandbox.assay("run", "toy", *options, expect=0)
    assert sandbox.events() == events

    append(sandbox.root / "backends/other/main.py")
    assert to_run(sandbox, *options) == ["toy: square on other"]
    sandbox.assay("run", "toy", *options, expect=0)
    assert len(sandbox.events()) == len(events) * 3 // 2
    assert len(sandbox.summary(metric="evaluate_cpu")) == 4

    both = ["toy: square on other", "toy: square on toy"]
    for change in (["--seed", "1"], ["--rounds", "3"], ["--remeasure"]):
        assert to_run(sandbox, *options, *change) == both
    append(sandbox.site / "toy_study/values.py")
    assert to_run(sandbox, *options) == both


def test_wrong_is_final_and_still_sets_the_status_but_failed_is_tried_again(sandbox):
    options = sandbox.backend(variants=["slow", "fast", "answers-42", "raises"])
    sandbox.toy_experiments({})
    sandbox.assay("run", "toy", *options, expect=1)
    sandbox.journal.unlink()
    again = sandbox.assay("run", "toy", *options, expect=1)
    assert {event for event, _ in sandbox.events()} - {"start", "end"} == {"raises"}
    assert "wrong: " in again.out
    assert sandbox.summary(variant="fast", metric="evaluate_cpu")


def test_report_needs_only_the_manifest_and_the_records(sandbox):
    options = sandbox.backend()
    sandbox.toy_experiments({})
    sandbox.assay("run", "toy", *options, "--name", "1.10", expect=0)
    outputs = ["results/1.10/summary.csv", "results/1.10/claims.csv", "figures/1.10/toy/table1.csv"]
    before = [(sandbox.work / name).read_bytes() for name in outputs]
    for name in outputs:
        (sandbox.work / name).unlink()
    shutil.rmtree(sandbox.cache)
    shutil.rmtree(sandbox.root / "backends")
    sandbox.assay("report", "--name", "1.10", expect=0)
    assert [(sandbox.work / name).read_bytes() for name in outputs] == before
    assert not sandbox.cache.exists()


def test_a_dry_run_writes_nothing(sandbox):
    sandbox.toy_experiments({"sweep": {"memory_gb": [1, 13]}})
    outcome = sandbox.assay("run", "toy", *sandbox.backend(), "--dry-run", "--memory", 4, expect=0)
    assert "1 case to run" in outcome.out and "an estimated 13 GB" in outcome.out
    assert not list(sandbox.work.iterdir()) and not sandbox.events()


def test_a_variant_that_is_skipped_again_changes_nothing(real):
    params = {"function": "tanh", "domain": [-8, 8], "precision_bits": 22, "table_bits": 4}
    experiment = {"workload": "lookup", "backends": ["model"], "variants": ["full", "haar"]}
    study = real.own_study(experiment | {"params": params})
    real.assay("run", *study, expect=0)
    assert {row["status"] for row in real.summary()} == {"ok", "skipped"}
    files = written(real)

    real.assay("run", *study, expect=0)

    assert files and written(real) == files
