"""What this machine is, without saying which machine it is."""

import functools
import os
import platform
from pathlib import Path

from fhe_assay.files import value_digest
from fhe_assay.schema.record import Machine

GB = 2**30


@functools.cache
def _cpu_facts() -> dict[str, str]:
    path = Path("/proc/cpuinfo")
    first = path.read_text().split("\n\n")[0] if path.exists() else ""
    pairs = (line.partition(":") for line in first.splitlines())
    return {key.strip(): value.strip() for key, _, value in pairs}


def cpu_flags() -> list[str]:
    return sorted(_cpu_facts().get("flags", "").split())


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _physical_gb() -> float:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / GB


def usable_memory_gb() -> float:
    """Physical memory, or a container's limit where that is lower."""
    limit = Path("/sys/fs/cgroup/memory.max")
    text = limit.read_text().strip() if limit.exists() else ""
    return min(_physical_gb(), int(text) / GB) if text.isdigit() else _physical_gb()


def own_peak_bytes() -> int | None:
    """This process's peak memory; unlike getrusage, it leaves out what the parent held."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM")), None)


def describe() -> Machine:
    facts = _cpu_facts()
    cpu = facts.get("model name") or platform.machine()
    if "cpu family" in facts:
        cpu += f" (family {facts['cpu family']}, model {facts.get('model', '?')})"
    cores, memory_gb = os.cpu_count() or 1, round(_physical_gb())
    return Machine(
        label=value_digest([cpu, cores, memory_gb])[:8],
        cpu=cpu,
        cores=cores,
        memory_gb=memory_gb,
        system=f"{platform.system()} {platform.release().split('-')[0]} {platform.machine()}",
    )
