"""A real backend, and trials on it, without a run around them."""

import sys
from contextlib import contextmanager

from fhe_assay.api import Bench, Task
from fhe_assay.planning.traits import traits_of
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.running.connection import Connection, Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog


@contextmanager
def started(name, folder, variants=(), params=None):
    backend = Backend.load(shipped(f"impls/{name}"))
    ensure_built(backend, 1)
    # OpenMP's waiting threads spin, which is very slow on a busy machine.
    threads = 1 if name == "openfhe-python" else 2
    launch = Launch(name, backend.expand(backend.manifest.run), backend.environment(threads))
    opening = SetupRequest(
        workload="lookup",
        role="main",
        variants=list(variants),
        threads=threads,
        params=params or {},
        args={},
        inputs={},
    )
    channel = Connection(launch, opening, folder / "main", sys.__stderr__.buffer, timeout=900)
    try:
        channel.setup()
        yield channel
    finally:
        channel.close()


def trial_on(channel, workload, variants=(), **params):
    for variant in variants:
        channel.keys.pop(variant, None)  # Those of an earlier trial.
    traits = traits_of(workload, [catalog.backends()[channel.name]])
    workload = catalog.workload(workload)
    params = workload.Params(**params)
    datasets = {
        name: fetch_dataset(catalog.dataset(name)) for name in workload.input_datasets(params)
    }
    task = Task(params, (channel.name,), variants, datasets=datasets, traits_by_backend=traits)
    return workload.start(task, Bench(channel.folder, {"main": channel}, {}, {}))
