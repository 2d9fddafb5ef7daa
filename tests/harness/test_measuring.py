"""What one good run records."""

import json
import socket
from collections import Counter

import pytest
from support import Sandbox

from fhe_assay.api import Task
from fhe_assay.running.privacy import Screen
from fhe_assay.running.samples import VariantSamples
from fhe_assay.workload import catalog

MIB = 2**20
KEYED = {"protocol": 1, "status": "ok"} | {
    "keys": [{"kind": "rlwe", "ring_degree": 8192, "modulus_bits": 200}]
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("measuring"))
    options = [*box.backend(variants=["slow", "fast", "leaky", "greedy", "threads"])]
    options += box.parrot("tiny", json.dumps(KEYED))
    for name, role in (("device", "client"), ("cloud", "server")):
        options += box.backend(name, workloads={"relay": {"variants": ["masked"], "roles": [role]}})
    square = {"workload": "square", "backends": ["toy"], "rounds": 1}
    study = box.own_study(
        square | {"variants": ["slow", "fast"], "rounds": 12},
        square | {"variants": ["greedy"]},
        square | {"variants": ["threads", "leaky"], "params": {"modulus_bits": 218}},
        square | {"variants": ["slow"], "params": {"memory_gb": 13}},
        square | {"backends": ["model"], "variants": ["slow"]},
        {"workload": "ping", "backends": ["tiny"], "params": {"ballast_mb": 800}, "rounds": 2},
        {"workload": "relay", "backends": ["device+cloud"], "rounds": 3},
    )
    inherited = {"OMP_NUM_THREADS": "64", "RAYON_NUM_THREADS": "64", "GOMAXPROCS": "64"}
    box.assay("run", *options, *study, "--memory", 4, env=inherited, expect=0)
    return box


def value(run, **wanted):
    (row,) = run.summary(**wanted)
    return float(row["value"])


def record_with(run, variants):
    (record,) = (r for r in run.records().values() if r["case"]["variants"] == variants)
    return record


def test_the_tables_have_the_columns_of_the_contract(run):
    results = run.work / "results/quick"
    assert (results / "summary.csv").read_text().splitlines()[0] == (
        "study,case,workload,backend,variant,params,status,reason,basis,security,"
        "metric,value,low,high,unit,marks,machine"
    )
    assert (results / "claims.csv").read_text().splitlines()[0] == (
        "id,study,exhibit,backend,statement,published,ours,low,high,basis,verdict,note,"
        "decides,accepted_low,accepted_high"
    )


def test_a_record_stores_times_and_errors_to_seven_digits_and_all_else_whole():
    workload = catalog.workload("encrypt")
    samples = VariantSamples("measured", Screen(workload, Task(workload.Params(), (), ())))
    samples.add({"evaluate_cpu": 1 / 3, "mae": 1 / 3, "share": 1 / 3, "key_bytes": 123456789}, 0)
    stored = json.loads(samples.result("evaluate_cpu", "").model_dump_json())["metrics"]
    assert {name: repr(series["samples"]) for name, series in stored.items()} == {
        "evaluate_cpu": "[[0.3333333]]",
        "mae": "[[0.3333333]]",
        "share": "[[0.3333333333333333]]",
        "key_bytes": "[[123456789]]",
    }


def test_rounds_are_warmed_up_interleaved_and_shuffled(run):
    turns = [event for event, _ in run.events() if event in ("slow", "fast")]
    each = 2 + 4 * 3
    assert len(turns) == 3 * each
    processes = [turns[start : start + each] for start in range(0, len(turns), each)]
    assert all(sorted(process[:2]) == ["fast", "slow"] for process in processes)
    rounds = [tuple(process[i : i + 3]) for process in processes for i in range(2, each, 3)]
    # Each round has both variants, and one of them again as the noise control.
    assert all(set(turn) == {"slow", "fast"} for turn in rounds)
    assert len(set(rounds)) > 1
    (row,) = run.summary(variant="fast", metric="evaluate_cpu")
    assert float(row["low"]) <= float(row["value"]) <= float(row["high"]) > float(row["low"])
    variants = record_with(run, ["slow", "fast"])["variants"].values()
    assert all(list(map(len, v["metrics"]["evaluate_cpu"]["samples"])) == [4] * 3 for v in variants)
    assert sum("noise_ratio" in v["metrics"] for v in variants) == 1


def test_memory_touched_just_before_exit_counts(run):
    assert value(run, variant="greedy", metric="peak_memory") >= 300 * MIB


def test_a_tiny_backend_does_not_inherit_the_peak_of_the_harness(run):
    assert 0 < value(run, backend="tiny", metric="peak_memory") < 8 * MIB


def test_a_shared_peak_is_marked(run):
    assert "shared" in run.summary(variant="fast", metric="peak_memory")[0]["reason"]
    assert "shared" not in run.summary(variant="greedy", metric="peak_memory")[0]["reason"]


@pytest.mark.parametrize("name", ["omp_num_threads", "rayon_num_threads", "gomaxprocs"])
def test_inherited_thread_counts_are_replaced(run, name):
    assert value(run, variant="threads", metric=name) == 1
    assert record_with(run, ["threads", "leaky"])["case"]["threads"] == 1


def test_what_cannot_fit_is_skipped_with_its_estimate(run):
    (row,) = run.summary(status="skipped")
    assert "13 GB" in row["reason"] and "--memory allows 4 GB" in row["reason"]


def test_the_verdict_follows_the_reported_key_and_the_declared_break(run):
    verdicts = {(r["backend"], r["variant"]): r["security"] for r in run.summary(status="ok")}
    assert verdicts["toy", "fast"] == "128-bit"
    assert verdicts["toy", "threads"] == "128-bit-2018"
    assert verdicts["toy", "leaky"] == "broken"
    assert verdicts["model", "slow"] == ""


def test_the_model_is_simulated(run):
    (row,) = run.summary(backend="model", metric="multiplications")
    assert (row["value"], row["basis"]) == ("4", "simulated")


def test_a_client_and_a_server_join_in_fresh_processes(run):
    metrics = record_with(run, ["masked"])["variants"]["masked"]["metrics"]
    assert {"encrypt_cpu", "evaluate_wall", "decrypt_cpu", "server_peak_memory"} <= set(metrics)
    assert list(map(len, metrics["encrypt_cpu"]["samples"])) == [1, 1, 1]
    assert run.summary(backend="device+cloud", metric="encrypt_cpu")[0]["status"] == "ok"


def test_every_process_ends_and_no_record_names_the_host_or_a_path(run):
    events = Counter(event for event, _ in run.events())
    assert events["start"] == events["end"] == 3 + 1 + 1 + 2 * 3
    text = json.dumps(run.records())
    assert str(run.root) not in text
    assert json.dumps(socket.gethostname()) not in text
