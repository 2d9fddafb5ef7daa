"""Damaged cache entries and records, and processes that are killed."""

import json

import pytest
from fault_support import count, note, shell

from fhe_assay.provision import cache
from fhe_assay.system.errors import ProvisionError

HARMS = {
    "deleted": lambda entry: (entry / "bin/program").unlink(),
    "truncated": lambda entry: (entry / "bin/program").write_text("c"),
    "overwritten": lambda entry: (entry / "bin/program").write_text("CODE"),
    "marker": lambda entry: (entry / ".complete").write_text('{"format": 1, "fil'),
}


def fill(entry):
    (entry / "bin").mkdir()
    (entry / "bin/program").write_text("code")


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_entry_is_made_again(private_cache, capsys, harm):
    entry = cache.ensure(cache.entry("builds", "tool"), fill)
    HARMS[harm](entry)
    cache.ensure(entry, fill)
    assert (entry / "bin/program").read_text() == "code"
    assert "tool is damaged" in capsys.readouterr().err


def test_an_added_file_or_an_amendment_is_no_damage(private_cache):
    entry = cache.ensure(cache.entry("builds", "tool"), fill)
    (entry / "notes").touch()
    with cache.amending(entry):
        (entry / "bin/program").write_text("code and tests")
    cache.ensure(entry, lambda _: pytest.fail("it was made again"))


def test_a_prebuilt_entry_is_used_and_never_changed(private_cache, tmp_path, monkeypatch):
    entry = cache.ensure(cache.entry("builds", "tool"), fill)
    monkeypatch.setenv("ASSAY_PREBUILT", str(private_cache))
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "own"))
    assert cache.entry("builds", "tool") == entry
    assert cache.entry("builds", "other") == tmp_path / "own/builds/other"
    HARMS["truncated"](entry)
    with pytest.raises(ProvisionError, match=r"damaged.*ASSAY_PREBUILT"):
        cache.ensure(entry, fill)
    assert (entry / "bin/program").read_text() == "c"


def test_damaged_records_and_builds_are_made_again_and_nothing_else(sandbox):
    build = shell(f"cp {{source}}/main.py {{build}}; {note('built')}")
    backend = sandbox.backend(build=[build], run=["{python}", "{build}/main.py"])
    sandbox.toy_experiments({"sweep": {"count": [4, 5, 6, 7]}, "rounds": 1})
    words = ("run", "toy", *backend)
    sandbox.assay(*words, expect=0)
    cut, binary, hollow, kept = sorted(sandbox.work.glob("results/quick/records/*.json"))
    sound = kept.read_text()

    cut.write_text(cut.read_text()[:200])
    binary.write_bytes(b"\xff\0" * 100)
    hollow.write_text(json.dumps(json.loads(hollow.read_text()) | {"attempts": []}))
    next(sandbox.cache.glob("builds/*/main.py")).write_text("")
    mended = sandbox.assay(*words, expect=0)

    assert mended.err.count("set aside, to be measured again") == 3
    assert "main.py has changed" in mended.err
    assert (count(sandbox, "built"), count(sandbox, "start")) == (2, 4 + 3)
    assert kept.read_text() == sound
    assert binary.with_suffix(".damaged").read_bytes() == b"\xff\0" * 100
    assert {row["status"] for row in sandbox.summary()} == {"ok"}

    kept.write_text(json.dumps(json.loads(sound) | {"format": 2}))
    before = sandbox.records()
    for command in (words, ["report"]):
        sandbox.assay(*command).refused(kept.name, "format 2", "upgrade fhe-assay")
    assert sandbox.records() == before


def test_a_kill_for_memory_costs_only_its_variant_or_case(sandbox):
    """The kernel's killer sends SIGKILL: to a backend, or to the process that runs a model."""
    (sandbox.site / "toy_study/inputs.py").write_text(
        "import os\n"
        "def draw(task, number):\n"
        "    if task.is_model and task.params.count == 4:\n"
        "        os.kill(os.getpid(), 9)\n"
        "    return task.rng(number).integers(2, 100, size=task.params.count)\n"
    )
    backend = sandbox.backend(variants=["slow", "killed"])
    sandbox.toy_experiments({"backends": ["toy", "model"], "sweep": {"count": [4, 5]}})
    sandbox.assay("run", "toy", *backend, "--cores", 1, expect=1)

    fates = {
        (row["backend"], json.loads(row["params"])["count"], row["variant"]): row
        for row in sandbox.summary()
    }
    failed = {key for key, row in fates.items() if row["status"] != "ok"}
    assert len(fates) == 8
    assert failed == {
        ("toy", 4, "killed"),
        ("toy", 5, "killed"),
        ("model", 4, "slow"),
        ("model", 4, "fast"),
    }
    for key in failed:
        assert "memory runs out" in fates[key]["reason"] and "--memory" in fates[key]["reason"]
    assert (sandbox.work / "figures/quick/index.html").exists()


def test_a_lost_record_is_measured_again_for_a_file_that_exists(sandbox):
    words = ("--cores", 1, "results/quick/summary.csv", "--config", "targets=toy")
    sandbox.snakemake(*words, expect=0)
    next(sandbox.work.glob("results/quick/records/*.json")).unlink()
    sandbox.snakemake(*words, expect=0)
    assert len(sandbox.records()) == 1
