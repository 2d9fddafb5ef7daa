"""Snakemake's graph is the work: files are asked for, and only what they need is done."""

import json
import os
import re
import shutil
import sys

import pytest
from fault_support import count
from support import REPOSITORY

CORES = ("--cores", 2)


@pytest.fixture
def two_tables(sandbox):
    """Each with a case of its own; the second also has a model's."""
    exhibits = sandbox.site / "toy_study/exhibits"
    shutil.copy(exhibits / "table1.py", exhibits / "table2.py")
    sandbox.toy_experiments(
        {"params": {"count": 4}, "rounds": 1},
        {"params": {"count": 5}, "rounds": 1, "exhibits": ["table2"], "backends": ["toy", "model"]},
    )
    sandbox.options = sandbox.backend()
    sandbox.config = ("--config", f"backend_path={sandbox.options[1]}")
    return sandbox


def jobs(outcome):
    """The number of jobs of each rule, from Snakemake's own table."""
    table = (outcome.out + outcome.err).partition("Job stats:")[2].partition("total")[0]
    return {rule: int(number) for rule, number in re.findall(r"^(\w+) +(\d+)$", table, re.M)}


def counts(sandbox, run="quick"):
    return sorted(record["case"]["params"]["count"] for record in sandbox.records(run).values())


def test_a_table_or_a_record_costs_only_its_own_cases(two_tables):
    ask, config = two_tables.snakemake, two_tables.config
    dry = ask("-n", "figures/quick/toy/table2.csv", *config, expect=0)
    once = ("plan", "toolchain", "build", "measure", "simulate", "table")
    assert jobs(dry) == dict.fromkeys(once, 1)
    assert [path.name for path in two_tables.work.iterdir()] == [".snakemake"]

    record = re.search(r"results/quick/records/square-toy-\w+\.json", dry.out)[0]
    ask(*CORES, record, *config, expect=0)
    assert counts(two_tables) == [5]
    for again in (2, 3):
        ask(*CORES, record, *config, "remeasure=true", expect=0)
        assert count(two_tables, "start") == again

    ask(*CORES, "figures/quick/toy/table1.csv", *config, expect=0)
    assert counts(two_tables) == [4, 5]
    table = two_tables.work / "figures/quick/toy/table1.csv"
    drawn = table.stat().st_mtime_ns

    rest = ask(*CORES, *config, "targets=toy", expect=0)
    assert {"measure", "build"}.isdisjoint(jobs(rest))
    assert (jobs(rest)["simulate"], jobs(rest)["table"]) == (1, 1)
    assert table.stat().st_mtime_ns == drawn
    assert "Nothing to be done" in ask(*CORES, *config, "targets=toy", expect=0).err


def test_finished_records_survive_forcing_deleting_and_a_clone(two_tables):
    two_tables.assay("run", "toy", *two_tables.options, expect=0)
    records, events = two_tables.records(), two_tables.events()
    config = (*two_tables.config, "targets=toy")
    named = f"results/quick/records/{min(records)}.json"

    forced = two_tables.snakemake(*CORES, "-F", "all", named, *config, expect=0)
    assert jobs(forced)["table"] == 2
    two_tables.snakemake("--delete-all-output", *config, expect=0)
    assert not (two_tables.work / "figures/quick/index.html").exists()

    # A clone has no hidden file, and its files have any date.
    for hidden in (*two_tables.work.glob("results/quick/.*"), two_tables.work / ".snakemake"):
        shutil.rmtree(hidden)
    shutil.rmtree(two_tables.cache)
    for path, year in zip(
        sorted(two_tables.work.glob("results/*/records/*")), (1, 99, 50), strict=True
    ):
        os.utime(path, (0, year * 365 * 86400))
    cloned = two_tables.snakemake(*CORES, *config, expect=0)

    assert {"measure", "simulate", "build"}.isdisjoint(jobs(cloned))
    assert (two_tables.records(), two_tables.events()) == (records, events)
    assert (two_tables.work / "figures/quick/index.html").exists()


def test_a_table_follows_its_records_whatever_their_dates(two_tables):
    words = (*CORES, "figures/quick/toy/table1.csv", *two_tables.config)
    two_tables.snakemake(*words, expect=0)
    (path,) = two_tables.work.glob("results/quick/records/*")
    record = json.loads(path.read_text())
    record["variants"]["slow"]["metrics"]["evaluate_cpu"]["samples"] = [[7, 7]]
    path.write_text(json.dumps(record))
    os.utime(path, (0, 0))
    two_tables.snakemake(*words, expect=0)
    assert "7" in {row["value"] for row in two_tables.table("figures/quick/toy/table1.csv")}


def test_a_failed_record_is_tried_again_when_it_is_asked_for(sandbox):
    _, folder = sandbox.backend(variants=["slow", "raises"])
    sandbox.toy_experiments({})
    config = ("--config", f"backend_path={folder}")
    sandbox.snakemake(*CORES, "figures/quick/toy/table1.csv", *config, expect=0)
    (case,), before = sandbox.records(), (count(sandbox, "slow"), count(sandbox, "raises"))
    sandbox.snakemake(*CORES, f"results/quick/records/{case}.json", *config, expect=0)
    assert (count(sandbox, "slow"), count(sandbox, "raises")) == (before[0], 2 * before[1])
    sandbox.snakemake(*CORES, "results/quick/records/square-toy-0.json", *config).refused(
        "no such case"
    )


def test_another_workflow_imports_ours_as_a_module(two_tables):
    settings = {"backend_path": [two_tables.options[1]], "targets": ["toy/table1"]}
    (two_tables.work / "Snakefile").write_text(
        f"module assay:\n"
        f"    snakefile: {str(REPOSITORY / 'Snakefile')!r}\n"
        f"    config: {settings!r}\n"
        f"    prefix: 'fhe'\n"
        f"use rule * from assay as assay_*\n"
        f"rule paper:\n"
        f"    input: 'fhe/figures/quick/toy/table1.tex', 'fhe/figures/quick/index.html'\n"
        f"    output: 'paper.tex'\n"
        f"    shell: 'cp {{input[0]}} {{output}}'\n"
    )
    words, command = (*CORES, "paper.tex"), (sys.executable, "-m", "snakemake")
    two_tables.assay(*words, command=command, expect=0)
    assert "Time to square" in (two_tables.work / "paper.tex").read_text()
    assert len(list(two_tables.work.glob("fhe/results/quick/records/*"))) == 1
    assert not (two_tables.work / "results").exists()
    assert "measure" not in str(jobs(two_tables.assay("-n", *words, command=command, expect=0)))


def test_options_name_the_run_and_its_folder(sandbox):
    sandbox.backend()
    sandbox.toy_experiments({})
    config = ("targets=toy", "name=1.10", "workdir=out", "backend-path=../backends/toy")
    sandbox.snakemake(*CORES, "--config", *config, expect=0)
    assert {row["backend"] for row in sandbox.table("out/results/1.10/summary.csv")} == {"toy"}


def test_the_workflow_passes_snakemakes_lint_and_runs_no_python_of_its_own(sandbox):
    sandbox.snakemake("--lint", expect=0)
    files = [REPOSITORY / "Snakefile", *REPOSITORY.glob("workflows/**/*.smk")]
    assert [path for path in files if re.search(r"^\s+run:", path.read_text(), re.M)] == []


def test_the_manual_shows_the_rule_graph_that_snakemake_draws(real):
    dot = real.snakemake("--rulegraph", "--config", "name=new", expect=0).out
    svg = (REPOSITORY / "docs/rule-graph.svg").read_text()

    def edges(text, node, edge):
        names = dict(re.findall(node, text))
        return {(names[a], names[b]) for a, b in re.findall(edge, text)}

    drawn = edges(dot, r'(\d+)\[label = "(\w+)"', r"(\d+) -> (\d+)")
    shown = edges(svg, r"<title>(\d+)</title>\s.*\s.*>(\w+)</text>", r"(\d+)&#45;&gt;(\d+)")
    assert {("fetch", "measure"), ("build", "simulate"), ("measure", "table")} < drawn
    assert drawn == shown
