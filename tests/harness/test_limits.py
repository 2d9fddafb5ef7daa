"""The memory and cores that a process may use, read from imitations of /proc and /sys."""

import math
import os
from pathlib import Path

import pytest

from fhe_assay.planning.options import Options
from fhe_assay.provision import cache
from fhe_assay.system import cgroups, hardware

GB = hardware.GB
UNLIMITED_V1 = 9223372036854771712
V2 = {"v2": "/ - cgroup2 cgroup2 rw,nsdelegate"}
V1 = {
    "memory": "/ - cgroup cgroup rw,memory",
    "cpu": "/ - cgroup cgroup rw,cpu,cpuacct",
    "cpuset": "/ - cgroup cgroup rw,cpuset",
}

# The process's groups, the mounts (root - kind), the files under them, and the right limits.
MACHINES = {
    "a Slurm job, limited above its task": (
        "0::/slurm/job_7/step_0/task_0",
        V2,
        {
            "v2/slurm/memory.max": 64 * GB,
            "v2/slurm/job_7/memory.max": 4 * GB,
            "v2/slurm/job_7/step_0/task_0/memory.max": "max",
            "v2/slurm/job_7/step_0/task_0/cpu.max": "max 100000",
            "v2/slurm/job_8/memory.max": GB,
        },
        (4 * GB, math.inf),
    ),
    "a systemd slice": (
        "0::/user.slice/run:1.scope",
        V2,
        {
            "v2/user.slice/memory.high": 3 * GB,
            "v2/user.slice/cpu.max": "125000 50000",
            "v2/user.slice/run:1.scope/memory.max": 8 * GB,
            "v2/user.slice/run:1.scope/cpu.max": "400000 100000",
        },
        (3 * GB, 2.5),
    ),
    "a container with its own namespace": (
        "0::/",
        V2,
        {"v2/memory.max": 2 * GB, "v2/cpu.max": "50000 100000"},
        (2 * GB, 0.5),
    ),
    "version 1 beside an empty version 2": (
        "4:memory:/slurm/job_7/step_0\n3:cpuset:/other\n2:cpu,cpuacct:/slurm\n0::/",
        V1 | V2,
        {
            "memory/slurm/job_7/memory.limit_in_bytes": 5 * GB,
            "memory/slurm/job_7/step_0/memory.limit_in_bytes": UNLIMITED_V1,
            "cpu/cpu.cfs_quota_us": -1,
            "cpu/cpu.cfs_period_us": 100000,
            "cpu/slurm/cpu.cfs_quota_us": 300000,
            "cpu/slurm/cpu.cfs_period_us": 100000,
        },
        (5 * GB, 3),
    ),
    "a version 1 container, limited by a group that it cannot see": (
        r"4:memory:/pod\x2d1/box",
        {"memory": r"/pod\134x2d1/box - cgroup cgroup ro,memory"},
        {
            "memory/memory.limit_in_bytes": UNLIMITED_V1,
            "memory/memory.stat": f"cache 0\nhierarchical_memory_limit {6 * GB}\nrss 1",
        },
        (6 * GB, math.inf),
    ),
    "a process outside the mounted group": (
        "0::/../elsewhere",
        V2,
        {"v2/memory.max": GB},
        (math.inf, math.inf),
    ),
    "no control groups": ("", {}, {}, (math.inf, math.inf)),
}


@pytest.mark.parametrize(("groups", "mounts", "files", "limits"), MACHINES.values(), ids=MACHINES)
def test_the_least_limit_of_a_group_and_its_ancestors_binds(
    tmp_path, groups, mounts, files, limits
):
    table = ["22 1 8:1 / / rw - ext4 /dev/sda1 rw"]
    for name, mount in mounts.items():
        root, kind = mount.split(" - ")
        table.append(rf"30 22 0:26 {root} {tmp_path}/c\040groups/{name} rw shared:9 - {kind}")
    (tmp_path / "mountinfo").write_text("\n".join(table) + "\n")
    (tmp_path / "cgroup").write_text(groups + "\n")
    for name, content in files.items():
        path = tmp_path / "c groups" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{content}\n")
    assert (cgroups.memory_bytes(tmp_path), cgroups.cores(tmp_path)) == limits


@pytest.mark.parametrize(("quota", "cores"), [(0.5, 1), (2.5, 2), (12, 8), (math.inf, 8)])
def test_a_run_keeps_within_the_limits(monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8))
    monkeypatch.setattr(cgroups, "cores", lambda: quota)
    monkeypatch.setattr(cgroups, "memory_bytes", lambda: GB / 2)
    assert (Options().cores, Options().memory) == (cores, 0.5)
    assert Options(cores=64).most_threads == cores


def test_a_login_nodes_limits_do_not_bind_a_clusters_jobs(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 32)
    monkeypatch.setattr(cgroups, "cores", lambda: 1)
    monkeypatch.setattr(cgroups, "memory_bytes", lambda: GB / 2)
    options = Options(profile="slurm")
    assert (options.most_threads, options.memory) == (32, hardware.installed_memory_gb())


@pytest.mark.parametrize(
    ("value", "caches"),
    [
        ("/var/caches", "/var/caches"),
        *((ignored, "/home/zoe/.cache") for ignored in ("", ".", "caches", "~/caches")),
    ],
)
def test_only_an_absolute_xdg_cache_home_counts(monkeypatch, value, caches):
    monkeypatch.delenv("ASSAY_CACHE", raising=False)
    monkeypatch.setenv("HOME", "/home/zoe")
    monkeypatch.setenv("XDG_CACHE_HOME", value)
    assert cache.root() == Path(caches, "fhe-assay")
