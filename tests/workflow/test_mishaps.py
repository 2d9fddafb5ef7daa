"""Plain Snakemake's other commands, and what may befall it."""

import os
import shutil
import signal
import sys

import pytest
from fault_support import count, processes_of, shell, wait_until, with_mounts
from support import REPOSITORY

CONFIG = ("--config", "backend_path=../backends/toy")
SNAKEMAKE = (sys.executable, "-m", "snakemake", "--snakefile", REPOSITORY / "Snakefile")


@pytest.fixture
def gated(sandbox):
    """The toy backend waits at its start for as long as `sandbox.gate` exists."""
    sandbox.gate = sandbox.root / "gate"
    wait = f"test -e {sandbox.gate} && echo gate $$ >> {sandbox.journal}"
    script = f'{wait} && exec sleep 600; exec "$@"'
    sandbox.options = sandbox.backend(
        run=["sh", "-c", script, "sh", "{python}", "{source}/main.py"]
    )
    return sandbox


def test_the_report_waits_for_a_table_that_is_named_beside_it(sandbox):
    exhibits = sandbox.site / "toy_study/exhibits"
    shutil.copy(exhibits / "table1.py", exhibits / "table2.py")
    sandbox.backend()
    sandbox.toy_experiments({}, {"params": {"count": 5}, "exhibits": ["table2"]})
    words = ("--cores", 2, "all", "figures/quick/toy/table2.csv", *CONFIG, "targets=toy/table1")
    sandbox.snakemake(*words, expect=0)
    assert len({row["case"] for row in sandbox.summary(status="ok")}) == 2


def test_deleting_all_output_spares_a_record_that_is_partly_final(sandbox):
    sandbox.backend(variants=["slow", "raises"])
    sandbox.toy_experiments({})
    words = ("figures/quick/toy/table1.csv", *CONFIG)
    sandbox.snakemake("--cores", 2, *words, expect=0)
    before = sandbox.records()
    sandbox.snakemake("--delete-all-output", *words, expect=0)
    assert not (sandbox.work / words[0]).exists()
    assert sandbox.records() == before != {}


def test_a_full_disk_during_a_remeasure_costs_no_record(sandbox):
    (small := sandbox.root / "small").mkdir()
    fill = f"test -e {small}/results && cat /dev/zero >> {small}/filler"
    options = sandbox.backend(run=shell(f"{fill}; exec {{python}} {{source}}/main.py"))
    sandbox.toy_experiments({"sweep": {"count": [4, 5]}})
    sandbox.assay("run", "toy", *options, expect=0)
    before = sandbox.records()
    mount = f"mount -t tmpfs -o size=4m none {small}; mv results {small}"
    command = with_mounts(f'{mount}; trap "cp -r {small}/results ." EXIT; "$@"')
    words = ("run", "toy", *options, "--remeasure", "--workdir", small)
    assert "is full" in sandbox.assay(*words, command=command, expect=1).err
    assert sandbox.records() == before


def test_a_stopped_remeasure_keeps_its_record_and_leaves_no_process(gated):
    gated.toy_experiments({})
    words = ("--cores", 2, "figures/quick/toy/table1.csv", *CONFIG, "remeasure=true")
    gated.snakemake(*words, expect=0)
    before = gated.records()
    gated.gate.touch()
    for stops, (send, number) in enumerate([(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)]):
        with gated.start(*words, command=SNAKEMAKE, preexec_fn=as_from_a_terminal) as snakemake:
            wait_until(lambda: count(gated, "gate") > stops, snakemake)  # noqa: B023
            send(snakemake.pid, number)
            snakemake.communicate()
        wait_until(lambda: not processes_of(gated))
        assert snakemake.returncode != 0
        assert gated.records() == before
    gated.gate.unlink()
    gated.snakemake(*words, expect=0)
    assert gated.records() != before


def test_the_fork_servers_death_costs_one_case(gated):
    gated.toy_experiments({"sweep": {"count": [4, 5]}})
    gated.gate.touch()
    with gated.start("run", "toy", *gated.options) as assay:
        wait_until(lambda: count(gated, "gate"), assay)
        gated.gate.unlink()
        forks = [p for p in processes_of(gated) if "fhe_assay.workflow.jobs.server" in p.cmdline()]
        (server,) = (process for process in forks if process.parent() not in forks)
        server.kill()
        out, err = assay.communicate()
    assert assay.returncode == 1
    assert "1 case left no result" in err
    assert "Report:" in out
    assert len(gated.records()) == len({row["case"] for row in gated.summary(status="ok")}) == 1


def as_from_a_terminal():
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
