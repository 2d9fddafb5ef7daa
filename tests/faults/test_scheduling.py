"""Batches, and what they ask of a machine or a cluster."""

import shutil

import pytest
from support import REPOSITORY

from fhe_assay.cli.profiles import find_profile
from fhe_assay.errors import InputError
from fhe_assay.planning.batches import gather
from fhe_assay.planning.options import Options
from fhe_assay.schema.manifest import Agenda, Job, Slot
from fhe_assay.schema.record import Case
from fhe_assay.workflow.allocation import Allocation


def slot(**changes):
    usual = {"title": "", "backends": ["a"], "datasets": [], "share": 1, "timed": True}
    return Slot(**usual | {"threads": 1, "memory_gb": 1, "seconds": 0.1} | changes)


def batch_sizes(slots, **options):
    named = {f"case-{index}": each for index, each in enumerate(slots)}
    job = Job.model_construct(case=Case.model_construct(workload="square"))
    batches = gather(dict.fromkeys(named, job), named, Options(cores=4, **options))
    assert sorted(i for batch in batches.values() for i in batch) == sorted(named)
    return [len(batch) for batch in batches.values()]


@pytest.mark.parametrize(
    ("slots", "sizes"),
    [
        ([slot()] * 250, [100, 100, 50]),
        ([slot(seconds=s) for s in (25, 25, 25, 900, 1)], [2, 1, 1, 1]),
        ([slot(), slot(backends=["b"]), slot(datasets=["d"]), slot()], [2, 1, 1]),
        ([slot(timed=False, share=0.25)] * 8, [2, 2, 2, 2]),
        ([slot(timed=False, share=0.25), slot(timed=False, share=1)], [1, 1]),
    ],
)
def test_cheap_cases_that_are_alike_share_a_job(slots, sizes):
    assert batch_sizes(slots) == sizes


def test_on_a_cluster_each_case_asks_for_its_own_forecast():
    assert batch_sizes([slot()] * 3, profile="slurm") == [1, 1, 1]
    slots = {"big": slot(threads=4, memory_gb=16, seconds=1200), "model": slot(timed=False)}
    batches = {name: [name] for name in slots}
    agenda = Agenda.model_construct(slots=slots, batches=batches, on_cluster=True, memory_gb=32)
    asked = Allocation(agenda, cores=64)
    assert (asked.threads("big"), asked.threads("model")) == (4, 1)
    assert (asked.slurm_flags("big"), asked.slurm_flags("model")) == ("--exclusive", "")
    assert [asked.memory_mb("big", attempt) for attempt in (1, 2)] == [21 * 1024, 32 * 1024]
    assert [asked.minutes("big", attempt) for attempt in (1, 2)] == [70, 140]


def test_a_profile_is_ours_or_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", "/usr/bin/python3")
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(InputError, match="sbatch is not on PATH"):
        find_profile("slurm")
    with pytest.raises(InputError, match="did you mean 'slurm'"):
        find_profile("slrum")
    monkeypatch.setattr(shutil, "which", lambda name: name)
    copy = shutil.copytree(REPOSITORY / "workflows/profiles/slurm", tmp_path / "mine")
    assert find_profile(str(copy)) == copy
