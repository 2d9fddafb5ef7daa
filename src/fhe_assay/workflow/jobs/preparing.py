"""The jobs that come before the cases: plan, fetch, toolchain and build."""

from collections.abc import Callable
from pathlib import Path

from fhe_assay.planning.draft import Draft
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built, ensure_sources, ensure_tools
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan, Receipt
from fhe_assay.system import hardware
from fhe_assay.workflow.jobs import receipts
from fhe_assay.workload import catalog


def plan(paths: RunPaths, draft: str) -> None:
    store.read(Draft, Path(draft)).commit(paths)


def fetch(paths: RunPaths, name: str) -> None:
    def work() -> None:
        fetch_dataset(catalog.dataset(name))

    _beside_others(paths, "fetch", name, work)


def toolchain(paths: RunPaths, name: str) -> None:
    def work() -> None:
        ensure_tools(_backend(paths, name))

    _beside_others(paths, "toolchain", name, work)


def build(paths: RunPaths, name: str, jobs: str) -> None:
    def work() -> Receipt:
        tools = receipts.read(paths, "toolchain", name)
        if tools.status == "ok":
            backend = _backend(paths, name)
            if backend.manifest.native and backend.cpu_obstacle:  # A login node's; its nodes build.
                ensure_sources(backend)
            else:
                ensure_built(backend, min(int(jobs), hardware.usable_cores()))
        return tools

    _beside_others(paths, "build", name, work)


def _backend(paths: RunPaths, name: str) -> Backend:
    return Backend.load(Path(store.read(Plan, paths.plan).backend_folders[name]))


def _beside_others(
    paths: RunPaths, stage: str, name: str, work: Callable[[], Receipt | None]
) -> None:
    log, path = paths.log(stage, name), paths.receipt(stage, name)
    receipts.with_receipt(path, lambda: receipts.attempt(work, log), alone=False)
