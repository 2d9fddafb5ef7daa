"""Makes the job of a case that is not final: which variants run, and which are skipped."""

import functools
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fhe_assay.planning.expand import Candidate, blaming
from fhe_assay.planning.options import Options
from fhe_assay.planning.traits import traits_of
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.running import schedule
from fhe_assay.running.privacy import Screen
from fhe_assay.schema.plan import Job, Needs, Slot
from fhe_assay.system.errors import ProvisionError, Unavailable
from fhe_assay.workload import catalog
from fhe_assay.workload.contract import Task

# A request is taken to hang when it lasts this much longer than its forecast.
_TIMEOUT_SECONDS, _TIMEOUT_FACTOR = 120, 20


def make_job(
    candidate: Candidate,
    open_variants: list[str],
    backends: Mapping[str, Backend],
    options: Options,
) -> Job:
    case = candidate.case
    workload = catalog.workload(case.workload)
    task = _task(candidate, backends, fetch=candidate.own and not options.dry_run)
    variants: dict[str, Needs] = {}
    skips = {}
    screen = Screen(workload, task)
    with blaming(candidate.origin), screen.guarding():
        workload.validate(task)
        for variant in open_variants:
            obstacle = _obstacle(candidate, variant, backends, options)
            if reason := obstacle or screen.reason(workload.skip_reason(task, variant) or ""):
                skips[variant] = reason
                continue
            forecast = workload.forecast(task, variant)
            if forecast.memory_gb > options.memory:
                skips[variant] = (
                    f"needs an estimated {forecast.memory_gb:.3g} GB of memory, "
                    f"and --memory allows {options.memory:.3g} GB"
                )
            else:
                variants[variant] = Needs(**vars(forecast), group=workload.key_group(task, variant))
    longest = max((n.round_seconds + n.setup_seconds for n in variants.values()), default=0)
    return Job(
        case=case,
        variants=variants,
        skips=skips,
        unoffered=list(candidate.unoffered),
        timed=candidate.timed,
        interleaved=schedule.forecast_memory_gb(variants, interleaved=True) <= options.memory,
        remeasure=options.remeasure,
        strict=options.strict,
        backend_folders={n: str(backends[n].folder) for n in case.backends if n in backends},
        timeout=candidate.timeout or round(_TIMEOUT_SECONDS + _TIMEOUT_FACTOR * longest),
        files={name: str(path) for name, path in candidate.files.items()},
        datasets=list(candidate.datasets),
    )


def make_slot(job: Job, title: str, options: Options) -> Slot:
    memory_gb = schedule.forecast_memory_gb(job.variants, interleaved=job.interleaved)
    share = max(job.case.threads / options.cores, memory_gb / options.memory)
    return Slot(
        title=title,
        backends=list(job.backend_folders),
        datasets=job.datasets,
        share=1 if job.timed else min(share, 1),
        timed=job.timed,
        threads=job.case.threads,
        memory_gb=memory_gb,
        seconds=schedule.forecast_seconds(job),
    )


def _task(candidate: Candidate, backends: Mapping[str, Backend], *, fetch: bool) -> Task[Any]:
    """With `fetch`, a user's slip such as a misspelt column shows before anything is built."""
    case, datasets = candidate.case, {}
    for name in candidate.datasets if fetch else ():
        if files := _fetched_once(name, cache.root()):
            datasets[name] = files
    offered = tuple(variant for variant in case.variants if variant not in candidate.unoffered)
    return Task(
        candidate.params,
        tuple(case.backends),
        offered,
        case.threads,
        case.seed,
        case.data,
        candidate.files,
        datasets,
        traits_of(case.workload, filter(None, map(backends.get, case.backends))),
    )


@functools.cache
def _fetched_once(name: str, _: Path) -> dict[str, Path] | None:
    with suppress(Unavailable, ProvisionError, OSError):  # The fetch job reports these.
        return fetch_dataset(catalog.dataset(name))
    return None


def _obstacle(
    candidate: Candidate, variant: str, backends: Mapping[str, Backend], options: Options
) -> str | None:
    case = candidate.case
    if variant in candidate.unoffered:
        return f"{case.backend} does not offer this variant"
    if case.threads > options.most_threads:
        return f"needs {case.threads} threads, and only {options.most_threads} cores may be used"
    # On a cluster the node's CPU decides, when the job starts.
    used = [] if options.profile else filter(None, map(backends.get, case.backends))
    return next((backend.cpu_obstacle for backend in used if backend.cpu_obstacle), None)
