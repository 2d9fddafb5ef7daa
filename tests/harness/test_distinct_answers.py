"""In every workload, each round asks for another answer. A stand-in backend notes the requests."""

from types import SimpleNamespace

import numpy as np
import pytest

from fhe_assay.api import BackendError, Bench, DataSpec, InputError, Skip, Task, Wrong
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.studies.deflation import parties
from fhe_assay.workload import catalog

ROUNDS = 8


class Asked(Exception):
    pass


class Backend:
    """Gives the stored outputs, and stops the trial at a request for any other."""

    name, keys = "stand-in", {None: []}

    def __init__(self, **outputs):
        self.outputs = outputs

    def setup(self, *_, **__):
        return SimpleNamespace(measurements=dict, details={"slots": 4}, outputs={})

    def run(self, variant, inputs=None, *_, **__):
        def array(name, shape):
            if name not in self.outputs:
                raise Asked(inputs)
            return np.broadcast_to(self.outputs[name], shape)

        if "values" in inputs:
            raise Asked(inputs)
        return SimpleNamespace(measurements=dict, array=array, metrics={}, most_cpu_seconds=1)


def task_of(name, variant, file=None, **params):
    workload = catalog.workload(name)
    params = workload.Params(**params)
    datasets = {d: fetch_dataset(catalog.dataset(d)) for d in workload.input_datasets(params)}
    files = {each: file for each in workload.input_files(params) or ["data"] if file}
    data = DataSpec(file="data") if "data" in files else None
    return workload, Task(params, ("stand-in",), (variant,), 1, 0, data, files, datasets)


def started(name, variant, backend=None, **params):
    workload, task = task_of(name, variant, **params)
    channels = dict.fromkeys(workload.roles, backend or Backend())
    trial = workload.start(task, Bench(None, channels, {variant: {}}, {}))
    trial.setup()
    return trial


def requests(trial, key):
    found = []
    for number in range(ROUNDS):
        with pytest.raises(Asked) as asked:
            trial.run(trial.task.variants[0], number)
        found.append(asked.value.args[0][key])
    return found


def all_differ(arrays):
    return len({array.tobytes() for array in arrays}) == ROUNDS and all(map(np.any, arrays))


@pytest.fixture
def no_keys(monkeypatch):
    def pair(self, bench, params, *_):
        self.client, self.setup_metrics = parties.Client(bench.backend("client"), params), {}

    monkeypatch.setattr(parties.Pair, "__init__", pair)


@pytest.mark.parametrize("workload", ["client", "client-command", "offload"])
@pytest.mark.parametrize("text", ["7", "0\n0", "1e-9\n1e-9\n1e-9"])
def test_a_message_from_a_file(tmp_path, no_keys, workload, text):
    (file := tmp_path / "values.txt").write_text(text)
    trial = started(workload, "boosted-deflation", file=file, ring_degree=256)
    assert all_differ(requests(trial, "values"))


@pytest.mark.parametrize(
    ("workload", "params"),
    [
        ("video", {}),
        ("training", {"images": "mnist-5k", "batch": 8}),
        ("inference", {"generated": True, "blocks": 1}),
    ],
)
def test_a_message_from_a_dataset(no_keys, workload, params):
    trial = started(workload, "boosted-deflation", ring_degree=1024, **params)
    assert all_differ(requests(trial, "values"))


def test_weights_within_the_tolerance_of_zero_are_refused():
    with pytest.raises(Skip, match="and the tolerance is"):
        started("training", "boosted-deflation", images="mnist-5k", learning_rate=1e-9)


@pytest.mark.parametrize(
    "params", [{"polynomial": [1, 1e-9, 0]}, {"function": "window", "window": [0, 0]}]
)
def test_a_function_that_hardly_varies_is_refused(params):
    workload, task = task_of("offload", "plain", **params)
    with pytest.raises(InputError, match="and the tolerance is"):
        workload.validate(task)


def test_a_lookup_whose_result_is_nearly_always_zero():
    peak = {"function": "exp(-(50*x)^2)", "domain": (-8, 8), "precision_bits": 8, "table_bits": 12}
    trial = started("lookup", "quantized", **peak)
    assert all_differ([trial.tables["quantized"].evaluate(c) for c in requests(trial, "codes")])


@pytest.mark.parametrize(
    ("workload", "params"),
    [("distance", {"elements": 2, "word_bits": 8, "precision_bits": 4}), ("logistic", {})],
)
def test_an_application(workload, params):
    assert all_differ(requests(started(workload, "quantized", **params), "codes"))


def test_one_export_for_all_values_is_no_proof_against_leakage():
    def export(*_, **__):
        return SimpleNamespace(
            array=lambda _, shape=(1,): np.full(shape, 2 - (len(shape) > 1), "u8")
        )

    opening = SimpleNamespace(measurements=dict, details={"steps": ["export"]})
    backend = SimpleNamespace(setup=lambda **_: opening, run=export)
    with pytest.raises(Wrong, match="the same ciphertext"):
        started("encrypt", "vanilla", backend, leakage=True).finish("vanilla")


def test_a_denylist_of_one_chunk():
    workload, task = task_of("denylist", "bridged", entries=20, ring_degree=16384)
    job = workload.job(task)
    assert all_differ([workload.sample(task, job, task.rng(n)).expected for n in range(ROUNDS)])


@pytest.mark.parametrize("variant", ["gates", "bridged-tuned"])
def test_zeros_do_not_pass_for_a_program_that_nearly_always_gives_zero(tmp_path, variant):
    (file := tmp_path / "rare.py").write_text(
        "from fhe_assay.circuits import *\n"
        "def inputs(word): return {'x': Input(), 'y': Input()}\n"
        "def main(x, y): return (x == 77) & (y == 201)\n"
    )
    backend = Backend(results=0)
    backend.setup = lambda **_: SimpleNamespace(
        measurements=dict, details={"slots": 4, "max_depth": 99}
    )
    with pytest.raises(Wrong):
        started("circuit", variant, backend, file=file, program="rare.py").run(variant, 0)


@pytest.mark.parametrize("seconds", [0.0, -1e-3, np.nan, 500.0])
def test_impossible_times_of_gates_fail(monkeypatch, seconds):
    monkeypatch.setattr("fhe_assay.studies.bridging.trial.mismatch", lambda *_: None)
    backend = Backend(results=0, gate_seconds=seconds)
    with pytest.raises(BackendError, match="gate_seconds"):
        started("conversion", "bridged", backend, ring_degree=8192).run("bridged", 0)
