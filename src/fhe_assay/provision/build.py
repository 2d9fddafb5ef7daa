"""Builds a backend and its dependencies into the cache. Tool output goes to standard error."""

import functools
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from fhe_assay.provision import archives, cache, pinned, platforms, toolchain
from fhe_assay.provision.aliases import plain
from fhe_assay.provision.backend import Backend
from fhe_assay.schema.backend import Archive, Dependency
from fhe_assay.system.errors import ProvisionError, Unavailable
from fhe_assay.system.files import value_digest
from fhe_assay.system.package import shipped
from fhe_assay.system.process import GuardedProcess
from fhe_assay.system.source_tree import NOT_SOURCES

_NOT_FOUND = 127


def ensure_tools(backend: Backend) -> None:
    if obstacle := platforms.obstacle_to(backend):
        raise Unavailable(obstacle)
    toolchain.ensure(backend.pins)


def ensure_sources(backend: Backend) -> None:
    """All that a later build needs from the network."""
    ensure_tools(backend)
    for dependency in backend.manifest.dependencies:
        if dependency.archive and not backend.override(dependency):
            fetch_archive(dependency.name, dependency.archive)


def ensure_built(backend: Backend, jobs: int) -> Path:
    ensure_tools(backend)
    for dependency in backend.manifest.dependencies:
        if not backend.override(dependency):
            install = functools.partial(_install, backend, dependency, jobs)
            cache.ensure(backend.dependency_folder(dependency), install)
    return cache.ensure(backend.build_folder, lambda _: _build(backend, jobs))


def run_checks(backend: Backend, jobs: int) -> None:
    """Its linters and unit tests; it is already built."""
    with cache.amending(backend.build_folder):
        _run_in_source(backend, backend.manifest.checks, jobs)


def fetch_archive(name: str, archive: Archive) -> Path:
    return pinned.fetch(f"{name}.archive", archive)


def _build(backend: Backend, jobs: int) -> None:
    if backend.is_built_in:
        _copy_sources(backend)
    _run_in_source(backend, backend.manifest.build, jobs)
    if not backend.is_built_in:
        backend.require_unedited()


def _copy_sources(backend: Backend) -> None:
    """Checkouts share the cache, so a build must not depend on the one that made it."""
    leave_out = shutil.ignore_patterns(*NOT_SOURCES)
    kit = shipped("impls/kit")
    others = [root for root in backend.source_roots.values() if not root.is_relative_to(kit)]
    for source in (kit, *others):
        copy = _copy_of(backend, source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, ignore=leave_out, dirs_exist_ok=True)
        else:
            shutil.copy(source, copy)
    backend.require_unedited()


def _copy_of(backend: Backend, source: Path) -> Path:
    return backend.build_folder / ".source" / source.resolve().relative_to(shipped())


def _run_in_source(backend: Backend, commands: Sequence[Sequence[str]], jobs: int) -> None:
    places = {}
    if backend.is_built_in:
        originals = {"source": backend.folder, "kit": shipped("impls/kit")}
        places = {name: _copy_of(backend, path) for name, path in originals.items()}
    folder = places.get("source", plain(backend.folder))
    if commands:
        with _incremental_folder(backend):
            _run_all(backend, commands, folder, jobs, places)


@contextmanager
def _incremental_folder(backend: Backend) -> Iterator[None]:
    """Cargo goes by file times, and would pass off its last build as one of older sources."""
    with cache.entry_lock(backend.incremental_folder):
        _empty_unless_alike(backend.incremental_folder, value_digest(backend.surroundings))
        last, build = backend.incremental_folder / ".last-build", backend.build_folder
        if not last.exists() or last.read_bytes() != build.name.encode():
            last.unlink(missing_ok=True)
            for path in (build / ".source").rglob("*"):
                path.touch()
            last.write_bytes(build.name.encode())
        yield


def _empty_unless_alike(folder: Path, surroundings: str) -> None:
    """Make and CMake would keep objects and flags that other surroundings gave them."""
    stamp = folder / ".surroundings"
    if not stamp.exists() or stamp.read_bytes() != surroundings.encode():
        stamp.unlink(missing_ok=True)
        cache.remove(folder)
        folder.mkdir()
        stamp.write_bytes(surroundings.encode())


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
    # With PWD, tools that ask where they are get the plain name of an odd folder.
    env = backend.environment(jobs, places) | {"PWD": str(folder)} if commands else {}
    for written in commands:
        command = backend.expand(written, {"jobs": jobs, **places})
        print(f"$ {shlex.join(command)}", file=sys.stderr, flush=True)
        ending = GuardedProcess(command, folder, env, sys.stderr.buffer).finish()
        if ending.status == _NOT_FOUND:
            raise Unavailable(f"{backend.name} needs a tool that is missing (in `{written[0]}`)")
        if ending.status:
            raise ProvisionError(f"{backend.name}: `{shlex.join(written):.200}` {ending}")
