"""Builds a backend and its dependencies into the cache. Tool output goes to standard error."""

import functools
import shlex
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from fhe_assay.errors import ProvisionError, Unavailable
from fhe_assay.provision import archives, cache, pinned, toolchain
from fhe_assay.provision.backend import Backend
from fhe_assay.running.process import GuardedProcess
from fhe_assay.schema.backend import Archive, Dependency

_NOT_FOUND = 127


def ensure_built(backend: Backend, jobs: int) -> Path:
    toolchain.ensure(backend.pins)
    for dependency in backend.manifest.dependencies:
        if not backend.override(dependency):
            install = functools.partial(_install, backend, dependency, jobs)
            cache.ensure(backend.dependency_folder(dependency), install)
    build = backend.manifest.build
    return cache.ensure(backend.build_folder, lambda _: run_in_source(backend, build, jobs))


def run_in_source(backend: Backend, commands: Sequence[Sequence[str]], jobs: int) -> None:
    with cache.entry_lock(backend.incremental_folder):
        backend.incremental_folder.mkdir(exist_ok=True)
        _run_all(backend, commands, backend.folder, jobs, {})


def fetch_archive(name: str, archive: Archive) -> Path:
    return pinned.fetch(f"{name}.archive", archive)


def _install(backend: Backend, dependency: Dependency, jobs: int, prefix: Path) -> None:
    with tempfile.TemporaryDirectory(dir=prefix, prefix=".work-") as work:
        unpacked, folder = (
            Path(work, "archive") if dependency.build else prefix,
            Path(work, "build"),
        )
        folder.mkdir()
        if archive := dependency.archive:
            archives.unpack(fetch_archive(dependency.name, archive), archive.folder, unpacked)
        _run_all(backend, dependency.build, folder, jobs, {"archive": unpacked, "prefix": prefix})


def _run_all(
    backend: Backend,
    commands: Sequence[Sequence[str]],
    folder: Path,
    jobs: int,
    places: Mapping[str, object],
) -> None:
    env = backend.environment(jobs) if commands else {}
    for written in commands:
        command = backend.expand(written, {"jobs": jobs, **places})
        print(f"$ {shlex.join(command)}", file=sys.stderr, flush=True)
        ending = GuardedProcess(command, folder, env, sys.stderr.buffer).finish()
        if ending.status == _NOT_FOUND:
            raise Unavailable(f"{backend.name} needs a tool that is missing (in `{written[0]}`)")
        if ending.status:
            raise ProvisionError(f"{backend.name}: `{shlex.join(written):.200}` {ending}")
