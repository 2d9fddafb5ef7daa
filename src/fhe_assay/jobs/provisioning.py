"""The fetch, toolchain and build jobs."""

from collections.abc import Callable
from pathlib import Path

from fhe_assay import catalog, hardware
from fhe_assay.jobs.stamps import attempt, read_stamp, stamped
from fhe_assay.layout import RunPaths
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built, ensure_sources, ensure_tools
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.schema.manifest import Stamp


def fetch(paths: RunPaths, token: str, name: str) -> None:
    def work() -> None:
        fetch_dataset(catalog.dataset(name))

    _beside_others(paths, token, "fetch", name, work)


def toolchain(paths: RunPaths, token: str, name: str, folder: str) -> None:
    def work() -> None:
        ensure_tools(Backend.load(Path(folder)))

    _beside_others(paths, token, "toolchain", name, work)


def build(paths: RunPaths, token: str, name: str, folder: str, jobs: str) -> None:
    def work() -> Stamp:
        tools = read_stamp(paths, token, "toolchain", name)
        if tools.status == "ok":
            backend = Backend.load(Path(folder))
            if backend.manifest.native and backend.cpu_obstacle:  # A login node's; its nodes build.
                ensure_sources(backend)
            else:
                ensure_built(backend, min(int(jobs), hardware.usable_cores()))
        return tools

    _beside_others(paths, token, "build", name, work)


def _beside_others(
    paths: RunPaths, token: str, stage: str, name: str, work: Callable[[], Stamp | None]
) -> None:
    log = paths.log(stage, name)
    stamped(paths.stamp(token, stage, name), lambda: attempt(work, log), alone=False)
