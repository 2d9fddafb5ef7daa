"""Where backends can be built and run."""

import platform
import re
import sys

from fhe_assay.provision import toolchain
from fhe_assay.provision.backend import Backend

OLDEST_GLIBC = (2, 28)
_REMEDY = "Results of the backend `model` still work; for the rest, use the container (containers/)"


def _is_linux() -> bool:
    return sys.platform == "linux" and platform.system() == "Linux"


def obstacle_to(backend: Backend) -> str:
    """A backend that needs no toolchain of ours may be tried on any Linux with its glibc."""
    if (toolchain.location(backend.pins) or not _is_linux()) and (obstacle := unsupported()):
        return obstacle
    shortfall = glibc_shortfall(backend)
    return shortfall and f"{backend.name} {shortfall}: {remedy_for(backend)}"


def glibc_shortfall(backend: Backend) -> str:
    """Empty where glibc is late enough, or the user's own libraries replace all that are pinned."""
    needed, dependencies = backend.manifest.needs_glibc, backend.manifest.dependencies
    replaced = dependencies and all(map(backend.override, dependencies))
    if not needed or replaced or _has_glibc(_numbers(needed)):
        return ""
    return f"needs glibc {needed} or later, and this machine has {_glibc() or 'no glibc'}"


def remedy_for(backend: Backend) -> str:
    variables = [dependency.override or "" for dependency in backend.manifest.dependencies]
    own = f", or point {' and '.join(variables)} at a build of your own"
    return "use the container" + (own if variables and all(variables) else "")


def unsupported() -> str:
    """Why the pinned toolchains and libraries do not run here; empty where they do."""
    here = f"{platform.system()} {platform.machine()}"
    if _is_linux() and platform.machine() == "x86_64":
        if _has_glibc(OLDEST_GLIBC):
            return ""
        here += f" with {_glibc()}" if _glibc() else " without glibc"
    return (
        f"this platform ({here}) is unsupported: backends need Linux on x86-64 with glibc "
        f"{'.'.join(map(str, OLDEST_GLIBC))} or later. {_REMEDY}"
    )


def _glibc() -> str:
    library, version = platform.libc_ver()
    return f"glibc {version}" if library == "glibc" else ""


def _has_glibc(oldest: tuple[int, ...]) -> bool:
    return _numbers(_glibc()) >= oldest


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
