"""Runs one job with built backends and fetched datasets."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from numpy.random import default_rng

from fhe_assay.provision import toolchain
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.running.connection import Launch
from fhe_assay.running.privacy import Screen
from fhe_assay.running.recording import Stopwatch
from fhe_assay.running.rounds import Rounds
from fhe_assay.running.session import Stage
from fhe_assay.schema.plan import Job, Receipt
from fhe_assay.schema.protocol import ReplyLine, RunRequest, SetupRequest
from fhe_assay.schema.record import Attempt, BackendBuild, Record, Series, VariantResult
from fhe_assay.system.errors import ProvisionError
from fhe_assay.system.files import file_digest
from fhe_assay.workload import catalog
from fhe_assay.workload.contract import Task, cast_roles
from fhe_assay.workload.sources import source_digest

_RECORD_MODELS = (Series, VariantResult, BackendBuild, Record, Receipt)


def warm_up(job: Job, backends: Mapping[str, Backend]) -> None:
    """Do once, before a fork, the slow things whose results this process remembers."""
    source_digest(catalog.workload_modules()[job.case.workload])
    workload = catalog.workload(job.case.workload)
    for model in (workload.Params, SetupRequest, RunRequest, ReplyLine, *_RECORD_MODELS):
        model.model_rebuild()
    for backend in backends.values():
        toolchain.environment(backend.pins)
        backend.identity  # noqa: B018
    default_rng()
    Stopwatch().attempt(job)


def run_case(
    job: Job, backends: Mapping[str, Backend], log_name: str
) -> tuple[dict[str, VariantResult], Attempt]:
    """The backends' own output goes to standard error, which `log_name` names for the user."""
    case = job.case
    _require_planned_sources(job, backends)
    workload = catalog.workload(case.workload)
    task = Task(
        workload.Params.model_validate(case.params),
        tuple(case.backends),
        tuple(job.variants),
        case.threads,
        case.seed,
        case.data,
        {name: Path(path) for name, path in job.files.items()},
        {name: fetch_dataset(catalog.dataset(name)) for name in job.datasets},
        case.traits,
    )
    launches = {
        name: Launch(
            name,
            backend.expand(backend.manifest.run),
            backend.environment(case.threads),
            backend.manifest.encrypts,
            backend.manifest.timed,
        )
        for name, backend in backends.items()
    }
    roles = cast_roles(task.backends, workload.roles) if backends else {}
    encrypts = workload.encrypts and any(each.manifest.encrypts for each in backends.values())
    by_role = {role: launches[name] for role, name in roles.items()}
    stopwatch = Stopwatch()
    screen = Screen(workload, task, (backend.folder for backend in backends.values()))
    with (
        os.fdopen(os.dup(sys.stderr.fileno()), "wb", buffering=0) as log,
        screen.guarding(),
        open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as screened,
    ):
        stage = Stage(job, workload, task, by_role, encrypts, log, log_name, screened, screen)
        rounds = Rounds(stage)
        results = rounds.run()
    builds = {
        name: each.describe(rounds.builds.get(name, ""), unoptimised=name in rounds.unoptimised)
        for name, each in backends.items()
    }
    return results, stopwatch.attempt(job, builds)


def _require_planned_sources(job: Job, backends: Mapping[str, Backend]) -> None:
    """A result must never be filed under the hash of other code or data."""
    now = {"workload": source_digest(catalog.workload_modules()[job.case.workload])}
    now |= {f"backend:{name}": backend.identity for name, backend in backends.items()}
    now |= {f"file:{name}": file_digest(Path(path))[:16] for name, path in job.files.items()}
    workload = catalog.workload(job.case.workload)
    params = workload.Params.model_validate(job.case.params)
    for name in workload.input_files(params):
        if identity := workload.input_identity(params, Path(job.files[name])):
            now[f"file:{name}"] = identity
    for name, digest in now.items():
        if job.case.sources[name] != digest:
            raise ProvisionError(
                f"{name} was edited after the run was planned; run again. If it is a program, it "
                "must compute the same in every process: sort its sets, and seed its random numbers"
            )
