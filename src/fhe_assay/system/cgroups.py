"""The limits that Linux's control groups put on this process: a container's, a Slurm job's or a
systemd slice's. Every ancestor's limit binds too, in version 1 and in version 2."""

import functools
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path

_SELF = Path("/proc/self")
_MOUNT = re.compile(r"^\d+ \d+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$", re.MULTILINE | re.ASCII)


@functools.cache
def memory_bytes(process: Path = _SELF) -> float:
    """Infinite without a limit. Above `memory.high` a process lives, but is slowed down."""
    limits = []
    for folder in _folders("memory", process):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            limits.append(_read(folder / name))
        # Version 1 also tells of the ancestors that a container cannot see.
        limits += re.findall(r"hierarchical_memory_limit (\d+)", _read(folder / "memory.stat"))
    return min((int(limit) for limit in limits if limit.isdigit()), default=math.inf)


@functools.cache
def cores(process: Path = _SELF) -> float:
    """The CPU quota, in seconds a second; infinite without one."""
    least = math.inf
    for folder in _folders("cpu", process):
        version_1 = _read(folder / "cpu.cfs_quota_us"), _read(folder / "cpu.cfs_period_us")
        quota, period = _read(folder / "cpu.max").split() or version_1
        if quota.isdigit() and period.isdigit():
            least = min(least, int(quota) / int(period))
    return least


def _folders(controller: str, process: Path) -> Iterator[Path]:
    """The process's own groups and their ancestors, as far up as they are mounted."""
    groups = {}
    for line in _read(process / "cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            groups["cgroup" if controllers else "cgroup2"] = Path(group)
    for root, mount_point, kind, options in _MOUNT.findall(_read(process / "mountinfo")):
        holds_controller = kind == "cgroup2" or controller in options.split(",")
        if holds_controller and kind in groups and groups[kind].is_relative_to(_unescaped(root)):
            inner = groups[kind].relative_to(_unescaped(root))
            # `..` leads out of the cgroup namespace, to a group that is not mounted.
            if ".." not in inner.parts:
                yield from (_unescaped(mount_point) / each for each in (inner, *inner.parents))


def _unescaped(field: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), field))


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
