"""Where backends can be built and run."""

import platform
import sys

from fhe_assay.provision import toolchain
from fhe_assay.provision.backend import Backend

_OLDEST_GLIBC = (2, 28)
_REMEDY = "Results of the backend `model` still work; for the rest, use the container (containers/)"


def _is_linux() -> bool:
    return sys.platform == "linux" and platform.system() == "Linux"


def obstacle_to(backend: Backend) -> str:
    """A backend that needs no toolchain of ours may be tried on any Linux."""
    return unsupported() if toolchain.location(backend.pins) or not _is_linux() else ""


def unsupported() -> str:
    """Why the pinned toolchains and libraries do not run here; empty where they do."""
    here = f"{platform.system()} {platform.machine()}"
    if _is_linux() and platform.machine() == "x86_64":
        library, version = platform.libc_ver()
        if library == "glibc" and tuple(map(int, version.split(".")[:2])) >= _OLDEST_GLIBC:
            return ""
        here += f" with glibc {version}" if library == "glibc" else " without glibc"
    return (
        f"this platform ({here}) is unsupported: backends need Linux on x86-64 with glibc "
        f"{'.'.join(map(str, _OLDEST_GLIBC))} or later. {_REMEDY}"
    )
