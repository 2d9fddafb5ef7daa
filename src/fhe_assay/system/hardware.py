"""What this machine is, without saying which machine it is."""

import functools
import os
import platform
from pathlib import Path

from fhe_assay.system import cgroups

GB = 2**30


@functools.cache
def _cpu_facts() -> dict[str, str]:
    path = Path("/proc/cpuinfo")
    first = path.read_text().split("\n\n")[0] if path.exists() else ""
    pairs = (line.partition(":") for line in first.splitlines())
    return {key.strip(): value.strip() for key, _, value in pairs}


def cpu_name() -> str:
    facts = _cpu_facts()
    name = facts.get("model name") or platform.machine()
    if "cpu family" in facts:
        name += f" (family {facts['cpu family']}, model {facts.get('model', '?')})"
    return name


def system_name() -> str:
    return f"{platform.system()} {platform.release().split('-')[0]} {platform.machine()}"


def cpu_flags() -> list[str]:
    return sorted(_cpu_facts().get("flags", "").split())


def installed_cores() -> int:
    return os.cpu_count() or 1


def usable_cores() -> int:
    """A CPU quota is rounded down: threads beyond it are throttled, which spoils their times."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    return max(1, int(min(allowed or installed_cores(), cgroups.cores())))


def installed_memory_gb() -> float:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / GB


def usable_memory_gb() -> float:
    return min(installed_memory_gb(), cgroups.memory_bytes() / GB)


def own_peak_bytes() -> int | None:
    """This process's peak memory; unlike getrusage, it leaves out what the parent held."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM")), None)
