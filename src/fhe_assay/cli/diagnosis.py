"""What a run would find on this machine. Nothing is changed, fetched or built."""

import platform
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from fhe_assay import __version__
from fhe_assay.planning.options import anchor_settings
from fhe_assay.provision import cache, connectivity, disks, inventory, pinned, platforms, toolchain
from fhe_assay.provision.backend import Backend
from fhe_assay.schema.record import Machine
from fhe_assay.schema.sources import PinnedFile
from fhe_assay.system import hardware
from fhe_assay.system.errors import InputError
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog

_ROOM_FOR_ALL_BUILDS_GB = 15
_NEEDED_PROGRAMS = {
    "bash": "Snakemake's jobs run in it",
    "which": "Snakemake's Slurm plugin calls it at every start, even without a cluster",
}
_MIRROR = "put the file in a folder and set ASSAY_MIRROR to it"


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "to do", "gap", "problem"]
    """A run sees to a `to do` itself, skips cases for a `gap`, and fails on a `problem`."""
    subject: str
    detail: str
    remedy: str = ""
    downloads: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What it still needs from the network, and the addresses at which each may be had."""


def examine(extra: Sequence[Path], *, offline: bool) -> Iterator[tuple[str, list[Finding]]]:
    yield "Machine", list(_machine())
    yield "Folders", list(_folders())
    sections = {
        "Backends": [_backend(backend) for backend in catalog.backends(extra).values()],
        "Datasets": [_dataset(name) for name in catalog.dataset_paths()],
    }
    wanted = (f.downloads.values() for findings in sections.values() for f in findings)
    urls = [] if offline else [url for each in wanted for urls in each for url in urls]
    obstacles = connectivity.obstacles(urls)
    for heading, findings in sections.items():
        yield heading, [_with_reach(finding, obstacles) for finding in findings]


def _machine() -> Iterator[Finding]:
    ours = f"{__version__} in {shipped()}"
    tools = f"Python {platform.python_version()}, Snakemake {version('snakemake')}"
    yield Finding("ok", "fhe-assay", f"{ours}; {tools}")
    machine = Machine.here()
    if obstacle := platforms.unsupported():
        detail, _, remedy = obstacle.partition(". ")
        yield Finding("gap", "platform", detail, remedy)
    else:
        yield Finding("ok", "platform", f"{machine.system}, {' '.join(platform.libc_ver())}")
    usable = f"{hardware.usable_cores()} cores and {hardware.usable_memory_gb():.1f} GB usable"
    yield Finding("ok", "hardware", f"{machine.cpu}; {usable}")
    for program, use in _NEEDED_PROGRAMS.items():
        if not shutil.which(program):
            yield Finding("problem", program, "not on PATH", f"install it: {use}")
    slurm = "found" if shutil.which("sbatch") else "not found; only `--profile slurm` needs it"
    yield Finding("ok", "Slurm", slurm)


def _folders() -> Iterator[Finding]:
    root = cache.root()
    free_gb = disks.free_bytes(root) / hardware.GB
    room = f"{root}: {free_gb:.1f} GB free"
    if not disks.is_writable(root):
        remedy = "set ASSAY_CACHE to a folder that you can write to"
        yield Finding("problem", "cache", f"{root} is read-only: it can get nothing new", remedy)
    elif free_gb < _ROOM_FOR_ALL_BUILDS_GB:
        remedy = f"all builds need about {_ROOM_FOR_ALL_BUILDS_GB} GB: see `assay clean --stale`"
        yield Finding("ok", "cache", room, remedy)
    else:
        yield Finding("ok", "cache", room)
    if shared := cache.prebuilt():
        yield Finding("ok", "prebuilt cache", str(shared))
    if not disks.is_writable(Path.cwd()):
        yield Finding("gap", "work folder", f"{Path.cwd()} is read-only", "give `--workdir DIR`")
    if full := disks.shortage():
        yield Finding("problem", "disk", full)
    try:
        anchor_settings()
    except InputError as error:
        yield Finding("problem", "settings", str(error), "correct it, or unset it")


def _backend(backend: Backend) -> Finding:
    name, manifest = backend.name, backend.manifest
    library = f"{manifest.library.name} {manifest.library.version}"
    if shortfall := platforms.glibc_shortfall(backend):
        return Finding("gap", name, shortfall, platforms.remedy_for(backend))
    if platforms.obstacle_to(backend):
        return Finding("gap", name, "does not run on this platform", "use the container")
    if backend.cpu_obstacle:
        return Finding("gap", name, backend.cpu_obstacle, "run it on another machine")
    try:
        backend.check()
    except InputError as error:
        return Finding("problem", name, str(error), "correct it")
    ours = [each for each in manifest.dependencies if not backend.override(each)]
    prefix, fetch = toolchain.location(backend.pins), f"`assay fetch --backend {name}`"
    entries = [*filter(None, [prefix]), *map(backend.dependency_folder, ours), backend.build_folder]
    for entry in filter(cache.is_complete, entries):
        if damage := inventory.damage(entry):
            return Finding("to do", name, f"{entry} is damaged: {damage}", f"{fetch} mends it")
    if all(map(cache.is_complete, entries)):
        return Finding("ok", name, f"{library}: built")
    if not prefix and (absent := _absent_programs(backend)):
        remedy = "install that" + (", or unset ASSAY_TOOLCHAIN" if backend.pins else "")
        return Finding("gap", name, f"needs {', '.join(absent)} on PATH", remedy)
    downloads = _not_at_hand({f"{d.name}.archive": d.archive for d in ours if d.archive})
    if prefix and not cache.is_complete(prefix):
        downloads["its toolchain"] = [connectivity.channel_url()]
    detail = f"{library}: not built (about {manifest.build_seconds:.0f} s of CPU time)"
    return Finding("to do", name, detail, f"{fetch}, or the first run that needs it", downloads)


def _absent_programs(backend: Backend) -> list[str]:
    manifest = backend.manifest
    commands = [*(c for d in manifest.dependencies for c in d.build), *manifest.build, manifest.run]
    programs = {command[0] for command in commands if not set(command[0]) & {"{", "/"}}
    return sorted(program for program in programs if not shutil.which(program))


def _dataset(name: str) -> Finding:
    files = catalog.dataset(name).files
    if all(pinned.cached(*item) for item in files.items()):
        return Finding("ok", name, "cached")
    if downloads := _not_at_hand(files):
        remedy = "`assay fetch`, or the first run that needs it"
        return Finding("to do", name, "not cached", remedy, downloads)
    return Finding("ok", name, "in ASSAY_MIRROR")


def _not_at_hand(files: Mapping[str, PinnedFile]) -> dict[str, list[str]]:
    return {
        f"{name} (SHA-256 {pin.sha256[:12]}...)": list(map(connectivity.source_url, pin.sources))
        for name, pin in files.items()
        if not pinned.cached(name, pin) and not pinned.mirrored(name, pin)
    }


def _with_reach(finding: Finding, obstacles: Mapping[str, str]) -> Finding:
    if not finding.downloads or not obstacles:
        return finding
    for what, urls in finding.downloads.items():
        if all(obstacles[url] for url in urls):
            causes = ", ".join(obstacles[url] for url in urls) or "it has no source"
            other = "set ASSAY_TOOLCHAIN=system" if what == "its toolchain" else _MIRROR
            detail = f"{what} is out of reach: {causes}"
            return Finding("gap", finding.subject, detail, f"check the network, or {other}")
    return replace(finding, detail=f"{finding.detail}; its sources answer")
