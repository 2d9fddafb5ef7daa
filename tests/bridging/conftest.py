"""Trials on live backends, in this process, without the cost of a whole run."""

import sys
from functools import cache

import pytest

from fhe_assay.api import Bench, Task
from fhe_assay.provision.build import ensure_built
from fhe_assay.running.connection import Connection, Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.workload import catalog


@cache
def _launch(name, threads):
    backend = catalog.backends()[name]
    ensure_built(backend, jobs=1)
    return Launch(name, backend.expand(backend.manifest.run), backend.environment(threads))


@pytest.fixture
def start(tmp_path):
    """`start(backend, variant, **params)` gives a trial that is set up."""
    channels = []

    def start(backend, variant, workload="circuit", threads=1, data=None, files=None, **params):
        kind = catalog.workload(workload)
        task = Task(kind.Params(**params), (backend,), (variant,), threads, 0, data, files or {})
        kind.validate(task)
        roles = {}
        if not task.is_model:
            opening = SetupRequest(
                workload=workload,
                role="main",
                variants=[variant],
                threads=threads,
                params=task.params.model_dump(mode="json"),
                args={},
                inputs={},
            )
            folder, log = tmp_path / str(len(channels)), sys.__stderr__.buffer
            roles["main"] = Connection(_launch(backend, threads), opening, folder, log, timeout=900)
            channels.append(roles["main"])
        trial = kind.start(task, Bench(tmp_path, roles, {variant: {}}, {}))
        trial.setup()
        return trial

    yield start
    for channel in channels:
        channel.close()


@pytest.fixture
def once(start):
    """`once(backend, variant, **params)` gives the values of one round's metrics."""

    def once(backend, variant, **params):
        metrics = start(backend, variant, **params).run(variant, 0)
        return {name: getattr(metric, "value", metric) for name, metric in metrics.items()}

    return once


@pytest.fixture
def program_file(tmp_path):
    """Writes a user's program of two inputs, and gives the parameters that name it."""

    def write(body, x="Input()", y="Input()"):
        path = tmp_path / "mine.py"
        path.write_text(
            "from fhe_assay.circuits import *\n"
            f"def inputs(word): return {{'x': {x}, 'y': {y}}}\n"
            f"def main(x, y): return {body}\n"
        )
        return {"program": path.name, "files": {path.name: path}}

    return write
