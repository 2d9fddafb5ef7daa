import json

import pytest
import typer
from typer.testing import CliRunner

from fhe_assay.advice import costs
from fhe_assay.cli.commands import advise
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.protocol import RlweKey
from fhe_assay.schema.record import (
    Attempt,
    BackendBuild,
    Case,
    Machine,
    Record,
    Series,
    VariantResult,
)
from fhe_assay.workload import catalog

# What a record holds that earns each verdict.
OBSERVED = {
    verdict: {"keys": [RlweKey(ring_degree=4096, modulus_bits=bits)]}
    for verdict, bits in (("128-bit", 100), ("below-128", 150), ("toy", 300))
} | {"broken": {"leak": "it leaks"}}


class Desk:
    """`assay advise` in this process, over made-up records whose right answers are known."""

    def __init__(self, root):
        self.work, self.bundle = root / "desk", root / "bundle"
        self.work.mkdir()
        self.app = typer.Typer()
        advise.register(self.app)

    def text(self, *words):
        words = ["advise", *map(str, words), "--workdir", str(self.work)]
        return CliRunner().invoke(self.app, words, catch_exceptions=False).stdout

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def record(
        self,
        workload,
        backend,
        params,
        variant,
        metrics,
        *,
        run="quick",
        machine=None,
        threads=1,
        build=None,
        security="128-bit",
        traits=None,
        **result,
    ):
        paths = RunPaths(run, self.bundle if run == "reference" else self.work)
        case = Case(
            study="made-up",
            workload=workload,
            backends=backend.split("+"),
            variants=[variant],
            params=catalog.workload(workload).Params(**params).model_dump(mode="json"),
            threads=threads,
            rounds=1,
            long_once=False,
            seed=0,
            sources={},
            traits={backend: traits} if traits else {},
        )
        series = {
            name: Series(samples=[[value]], unit=default_unit(name), basis="measured")
            for name, value in metrics.items()
        }
        found = {"status": "ok", "basis": "measured", **OBSERVED[security]} | result
        where = Machine.here()
        if machine:
            where = where.model_copy(update={"label": machine, "cpu": machine})
        attempt = Attempt(
            started="2020",
            seconds=1,
            harness="",
            commit="",
            machine=where,
            load=(0, 0),
            backends={name: BackendBuild(library="", **build) for name in case.backends if build},
        )
        variants = {variant: VariantResult(metrics=series, **found)}
        case_id = case.identity()
        store.write(
            paths.record(case_id),
            Record(id=case_id, case=case, variants=variants, attempts=[attempt]),
        )
        manifest = store.read_manifest(paths) or Manifest(run=run, scale="quick")
        store.write(
            paths.manifest, manifest.model_copy(update={"cases": manifest.cases | {case_id: case}})
        )
        return paths


@pytest.fixture
def desk(tmp_path, monkeypatch):
    desk = Desk(tmp_path)
    monkeypatch.setattr(costs, "shipped", lambda: desk.bundle)
    return desk
