"""The Slurm profile and Snakemake's real Slurm executor, against stand-ins for Slurm's commands."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from support import REPOSITORY

# Python imports this at its start. It kills a whole job as a file is about to be put in a folder.
NODE = """
import os, re, signal, sys

def die(event, arguments):
    if event == "os.rename" and re.search(f"/{folder}/.*json$", str(arguments[1])):
        os.killpg(0, signal.SIGKILL)

if folder := os.environ.get("NODE_DIES_WRITING"):
    sys.addaudithook(die)
"""
BEFORE_ITS_RECORD, AFTER_ITS_RECORD = "records", ".attempt/case"


class Cluster:
    def __init__(self, sandbox):
        self.folder = sandbox.root / "slurm"
        self.profile = shutil.copytree(REPOSITORY / "workflows/profiles/slurm", self.folder)
        settings = yaml.safe_load((self.profile / "config.yaml").read_text())
        settings["slurm-init-seconds-before-status-checks"] = 1
        (self.profile / "config.yaml").write_text(yaml.safe_dump(settings))

        stand_in = [sys.executable, "-IS", Path(__file__).with_name("slurm_stand_in.py")]
        start = shlex.join(map(str, [*stand_in, self.folder]))
        scripts = {n: f'exec {start} {n} "$@"' for n in ("sbatch", "srun", "squeue", "scancel")}
        # A cluster that keeps no accounts.
        scripts |= {"sacct": "exit 1", "sinfo": "echo 'main*'", "scontrol": "echo MinJobAge = 300"}
        for name, script in scripts.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)
        sandbox.env["PATH"] = f"{self.folder}{os.pathsep}{sandbox.env['PATH']}"
        (sandbox.site / "sitecustomize.py").write_text(NODE)
        self.doom({})

    def doom(self, fates):
        (self.folder / "fates.json").write_text(json.dumps(fates))

    def enqueue(self, case, name, folder):
        job = {"case": case, "try": 0, "state": "PENDING", "job_name": name, "D": str(folder)}
        (self.folder / f"{case}.job").write_text(json.dumps(job))

    def jobs(self, *fields):
        """These fields of each case's jobs, in the order of its tries."""
        jobs, found = [json.loads(path.read_text()) for path in self.folder.glob("*.job")], {}
        for job in sorted(jobs, key=lambda job: job["try"]):
            found.setdefault(job["case"], []).append(tuple(map(job.get, fields)))
        return found


@pytest.fixture
def cluster(sandbox):
    return Cluster(sandbox)


def by_count(sandbox, run="results/quick"):
    cases = json.loads((sandbox.work / run / "manifest.json").read_text())["cases"]
    return {case["params"]["count"]: case_id for case_id, case in cases.items()}


def test_each_case_is_one_job_that_asks_for_what_it_needs(sandbox, cluster):
    sandbox.backend()
    sandbox.toy_experiments(
        {"params": {"count": 4, "memory_gb": 2}, "threads": "all"},
        {"params": {"count": 5, "memory_gb": 4}, "backends": ["model"]},
    )
    words = ("--profile", cluster.profile, "--slurm-status-command", "squeue", "--cores", 48)
    config = ("targets=toy", "backend_path=../backends/toy", "memory=64", "workdir=out")
    sandbox.snakemake(*words, "--config", *config, expect=0)

    cases = by_count(sandbox, "out/results/quick")
    assert cluster.jobs("state", "cpus_per_task", "mem", "t", "exclusive") == {
        cases[4]: [("COMPLETED", 48, 3.5 * 1024, 11, True)],
        cases[5]: [("COMPLETED", 1, 6 * 1024, 11, False)],
    }
    assert {row["status"] for row in sandbox.table("out/results/quick/summary.csv")} == {"ok"}


def test_jobs_that_die_cost_no_record_and_not_the_report(sandbox, cluster):
    run = ("run", "toy", *sandbox.backend(), "--memory", 8)
    sandbox.toy_experiments(
        {"sweep": {"count": [1, 2, 3, 4]}, "params": {"memory_gb": 0.8}},
        {"params": {"count": 5, "memory_gb": 4}},
    )
    sandbox.assay(*run, expect=0)
    cases, before = by_count(sandbox), sandbox.records()
    early, late, queued, new, retried = (cases[count] for count in range(1, 6))
    (sandbox.work / f"results/quick/records/{new}.json").unlink()
    # What a Snakemake leaves that is killed as it makes a backup.
    backup = sandbox.work / f".snakemake/backups/results/quick/records/{queued}.json"
    backup.parent.mkdir(parents=True, exist_ok=True)
    backup.write_text("{")
    cluster.enqueue("left-by-a-killed-run", "assay_1", sandbox.work.resolve())
    cluster.enqueue("of-another-folder", "assay_2", sandbox.root)
    cluster.doom(
        {
            early: [BEFORE_ITS_RECORD, "never starts"],
            late: [AFTER_ITS_RECORD, "never starts"],
            queued: ["never starts"] * 2,
            new: ["refused"],
            retried: ["never starts"],
        }
    )
    shutil.rmtree(sandbox.work / "figures")

    outcome = sandbox.assay(*run, "--remeasure", "--profile", cluster.profile, expect=1)

    after = sandbox.records()
    assert after.keys() == before.keys() - {new}
    assert {case for case in after if after[case] != before[case]} == {late, retried}
    assert [row["status"] for row in sandbox.summary() if row["case"] == late][:1] == ["ok"]
    (error,) = (line for line in outcome.err.splitlines() if line.startswith("error:"))
    for words in ("4 cases left no result", "TIMEOUT", "BOOT_FAIL", "Invalid partition"):
        assert words in error
    assert "Report: figures/quick/index.html" in outcome.out
    assert (sandbox.work / "figures/quick/index.html").exists()

    jobs = cluster.jobs("state", "mem", "t")
    assert jobs[early] == jobs[late] == [("TIMEOUT", 2048, 11), ("BOOT_FAIL", 4096, 22)]
    assert jobs[retried] == [("BOOT_FAIL", 6 * 1024, 11), ("COMPLETED", 8 * 1024, 22)]
    assert jobs["left-by-a-killed-run"][0][0] == "CANCELLED"
    assert jobs["of-another-folder"][0][0] == "PENDING"


def test_an_importing_workflow_needs_keep_incomplete(sandbox, cluster):
    settings = {"backend_path": [sandbox.backend()[1]], "targets": ["toy"]}
    sandbox.toy_experiments({})
    (sandbox.work / "Snakefile").write_text(
        f"module assay:\n"
        f"    snakefile: {str(REPOSITORY / 'Snakefile')!r}\n"
        f"    config: {settings!r}\n"
        f"    prefix: 'fhe'\n"
        f"use rule * from assay as assay_*\n"
    )
    command = (sys.executable, "-m", "snakemake", "fhe/figures/quick/toy/table1.csv")
    words = ("--profile", cluster.profile, "--slurm-status-command", "squeue")
    sandbox.assay(*words, command=command).refused("--keep-incomplete")
    assert cluster.jobs() == {}

    sandbox.assay(*words, "--keep-incomplete", command=command, expect=0)
    assert list(cluster.jobs("state").values()) == [[("COMPLETED",)]]
