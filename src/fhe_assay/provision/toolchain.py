"""Installs a backend's conda-forge toolchain without root, and works out its environment."""

import functools
import json
import os
import platform
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from fhe_assay.provision import cache, disks, variables
from fhe_assay.system.errors import ProvisionError, Unavailable, without_credentials
from fhe_assay.system.files import value_digest

_SOLUTION = "assay-solution.json"
_BINARY_TOOLS = ("ar", "as", "cc", "ld", "nm", "objcopy", "objdump", "ranlib", "readelf", "strip")


def uses_system_tools() -> bool:
    return os.environ.get("ASSAY_TOOLCHAIN") == "system"


def location(pins: Sequence[str]) -> Path | None:
    """Where these pins are installed; None when the tools on PATH are used."""
    if not pins or uses_system_tools():
        return None
    return cache.entry("toolchains", value_digest(sorted(pins)))


def ensure(pins: Sequence[str]) -> None:
    if prefix := location(pins):
        repair = cache.is_complete(prefix)
        cache.ensure(prefix, functools.partial(_fill, pins, repair), by_content=False)


def channel() -> str:
    return os.environ.get("ASSAY_CONDA_CHANNEL") or "conda-forge"


def solution(pins: Sequence[str]) -> list[str]:
    """The exact packages installed, as `name=version=build`."""
    prefix = location(pins)
    return list(json.loads((prefix / _SOLUTION).read_text())) if prefix else []


def environment(pins: Sequence[str]) -> dict[str, str]:
    """The shell's neutral variables, and what the toolchain's activation scripts add."""
    prefix, neutral = location(pins), variables.neutral()
    return dict(_activated(prefix, tuple(neutral.items()))) if prefix else neutral


@functools.lru_cache(maxsize=8)
def _activated(prefix: Path, inherited: tuple[tuple[str, str], ...]) -> dict[str, str]:
    scripts = sorted((prefix / "etc/conda/activate.d").glob("*.sh"))
    sourcing = "".join(f". {shlex.quote(str(script))} >&2; " for script in scripts)
    path = f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    done = subprocess.run(
        ["bash", "-c", f"{sourcing}env -0"],
        env={**dict(inherited), "CONDA_PREFIX": str(prefix), "PATH": path},
        stdin=subprocess.DEVNULL,  # On a socket, bash would read ~/.bashrc and its flags.
        capture_output=True,
    )
    if done.returncode:
        raise ProvisionError(f"the toolchain in {prefix} does not activate: {done.stderr!r}")
    pairs = (os.fsdecode(item).partition("=") for item in done.stdout.split(b"\0") if item)
    env = {name: value for name, _, value in pairs}
    if prefix != prefix.resolve():
        # GCC would follow the plain name of an odd cache, and tell CMake the odd one.
        for flags in ("CFLAGS", "CXXFLAGS", "LDFLAGS"):
            env[flags] = f"{env.get(flags, '')} -no-canonical-prefixes".strip()
    return env


def _fill(pins: Sequence[str], repair: bool, prefix: Path) -> None:
    import asyncio  # Imported late, like rattler: cases need only `environment`.

    packages = cache.area("packages")
    with cache.entry_lock(packages / "pkgs"):
        if repair:  # A toolchain's files are hard links to these, so they share its damage.
            cache.remove(packages / "pkgs")
        asyncio.run(_install(pins, prefix, packages))
    link_short_names(prefix / "bin")


def link_short_names(programs: Path) -> None:
    """conda-forge's compilers bring `ar` and its kin only under long names, and a machine need
    have none of its own."""
    for name in _BINARY_TOOLS:
        for program in programs.glob(f"*-conda-linux-gnu-{name}"):
            if not (programs / name).exists():
                (programs / name).symlink_to(program.name)


async def _install(pins: Sequence[str], prefix: Path, packages: Path) -> None:
    import rattler

    # Packages for the plainest CPU: a cache may be shared by nodes, or go into an image.
    baseline = rattler.VirtualPackageOverrides(archspec=rattler.Override.string(platform.machine()))
    try:
        records = await rattler.solve(
            [channel()],
            list(pins),
            gateway=rattler.Gateway(cache_dir=packages / "index"),
            virtual_packages=rattler.VirtualPackage.detect(baseline),
        )
        await rattler.install(
            records,
            prefix,
            cache_dir=packages / "pkgs",
            show_progress=False,
            alternative_target_prefix=prefix,
        )
    except Exception as error:  # rattler's errors share no narrower base.
        problem = f"the toolchain ({', '.join(pins)}) could not be installed from conda-forge"
        if full := disks.shortage():
            raise ProvisionError(f"{problem}: {full}") from error
        raise Unavailable(
            f"{problem}: {without_credentials(str(error))}. "
            "Check the network, or set ASSAY_TOOLCHAIN=system to use the tools on PATH"
        ) from error
    exact = sorted(f"{r.name.normalized}={r.version}={r.build}" for r in records)
    (prefix / _SOLUTION).write_text(json.dumps(exact))
