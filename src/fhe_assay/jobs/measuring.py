"""The job that runs a batch of cases.

Starting Python and importing a workload costs more than many cases do. So the job does that once,
and forks for each case: a case still begins with a clean state, and its death costs no other.
"""

import os
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from fhe_assay import storage, store
from fhe_assay.errors import Unavailable
from fhe_assay.jobs.stamps import attempt, finish, read_stamp, stamped
from fhe_assay.layout import RunPaths
from fhe_assay.lifetime import die_with_parent
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built
from fhe_assay.provision.platforms import obstacle_to
from fhe_assay.provision.locks import machine_lock
from fhe_assay.running import scratch
from fhe_assay.running.case import run_case, warm_up
from fhe_assay.running.process import Exit
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.manifest import Job, Stamp
from fhe_assay.schema.record import Attempt, VariantResult

_WORST_FIRST = ("wrong", "failed", "ok", "skipped")


def cases(paths: RunPaths, token: str, *case_ids: str) -> None:
    """The cases of a batch share their workload, backends and datasets."""
    first = store.read(Job, paths.job(case_ids[0]))
    readiness = _prepare(paths, token, first, paths.log("batch", case_ids[0]))
    for case_id in case_ids:
        if not paths.stamp(token, "case", case_id).exists():  # Snakemake may be trying again.
            _supervise(paths, token, case_id, readiness)
    store.write(paths.stamp(token, "batch", case_ids[0]), Stamp(status="ok"))


def _supervise(paths: RunPaths, token: str, case_id: str, readiness: Stamp) -> None:
    job, record = store.read(Job, paths.job(case_id)), paths.record(case_id)
    before = record.exists() and record.read_bytes()
    ending = _run_forked(paths, token, case_id, job, readiness)
    stamp = paths.stamp(token, "case", case_id)
    if not stamp.exists():
        scratch.sweep()
        reason = storage.with_shortage(f"the case's process {ending}")
        died = Stamp(status="failed", reason=f"{reason} (log: {paths.log('case', case_id)})")
        if before == (record.exists() and record.read_bytes()):
            _record(paths, case_id, job, _not_run(job, died), None)
        finish(stamp, died)


def _prepare(paths: RunPaths, token: str, job: Job, log: Path) -> Stamp:
    needed = [("fetch", name) for name in job.datasets]
    needed += [("build", name) for name in job.backend_folders]
    stamps = [read_stamp(paths, token, stage, name) for stage, name in needed]
    if obstacles := [stamp for stamp in stamps if stamp.status != "ok"]:
        return min(obstacles, key=lambda stamp: stamp.status != "failed")

    def work() -> None:
        backends = _backends(job)
        for backend in backends.values():
            # A cluster's node may have another CPU or glibc than the one the build job ran on.
            if obstacle := backend.cpu_obstacle or obstacle_to(backend):
                raise Unavailable(obstacle)
            if backend.manifest.native and not cache.is_complete(backend.build_folder):
                ensure_built(backend, job.case.threads)
        warm_up(job, backends)

    with machine_lock(alone=False):
        return attempt(work, log)


def _run_forked(paths: RunPaths, token: str, case_id: str, job: Job, readiness: Stamp) -> Exit:
    parent = os.getpid()
    sys.stdout.flush()
    if child := os.fork():
        return Exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), None)
    with _ending_this_process():
        die_with_parent(parent)
        log = paths.log("case", case_id)
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("wb") as stream:
            os.dup2(stream.fileno(), 1)
            os.dup2(stream.fileno(), 2)
        stamped(
            paths.stamp(token, "case", case_id),
            lambda: _record(paths, case_id, job, *_measure(job, readiness, log)),
            alone=job.timed,
        )
    raise AssertionError("unreachable")


@contextmanager
def _ending_this_process() -> Iterator[None]:
    """Whatever happens, the child must not return into its parent's loop."""
    status = 1
    try:
        yield
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)


def _measure(
    job: Job, readiness: Stamp, log: Path
) -> tuple[dict[str, VariantResult], Attempt | None]:
    outcome: list[tuple[dict[str, VariantResult], Attempt]] = []
    if readiness.status == "ok":
        readiness = attempt(lambda: outcome.append(run_case(job, _backends(job), str(log))), log)
    return outcome[0] if outcome else (_not_run(job, readiness), None)


def _backends(job: Job) -> dict[str, Backend]:
    return {name: Backend.load(Path(folder)) for name, folder in job.backend_folders.items()}


def _not_run(job: Job, obstacle: Stamp) -> dict[str, VariantResult]:
    result = VariantResult(status=obstacle.status, reason=obstacle.reason)
    if obstacle.status == "skipped" and job.strict:
        result = VariantResult(status="failed", reason=f"--strict: {obstacle.reason}")
    return dict.fromkeys(job.variants, result)


def _record(
    paths: RunPaths,
    case_id: str,
    job: Job,
    results: Mapping[str, VariantResult],
    provenance: Attempt | None,
) -> Stamp:
    """A record that cannot be written fails the job, and with it the run."""
    record = updated_record(job, store.read_record(paths, case_id), results, provenance)
    store.write(paths.record(case_id), record)
    worst = min(results.values(), key=lambda result: _WORST_FIRST.index(result.status))
    return Stamp(status=worst.status, reason=worst.reason)
