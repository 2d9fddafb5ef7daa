"""The job of the rules `measure` and `simulate`: one case, from its inputs to its record."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from fhe_assay.provision import cache, disks
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built
from fhe_assay.provision.locks import machine_lock
from fhe_assay.provision.platforms import obstacle_to
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.running import scratch
from fhe_assay.running.case import run_case, warm_up
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.plan import Job, Receipt
from fhe_assay.schema.record import Attempt, VariantResult
from fhe_assay.system.errors import Unavailable
from fhe_assay.system.lifetime import die_with_parent, fork
from fhe_assay.system.process import Exit
from fhe_assay.workflow.jobs import receipts

_WORST_FIRST = ("wrong", "failed", "ok", "skipped")
_warm: set[tuple[str, ...]] = set()


def case(paths: RunPaths, case_id: str, plan: str = "") -> str:
    """Without a plan the record is final, and was only asked for by name.

    The case runs in a child, so that even its death becomes a result.
    """
    if not (plan and paths.job(case_id).exists()):
        return ""
    job, parent = store.read(Job, paths.job(case_id)), os.getpid()
    record, receipt = paths.record(case_id), paths.receipt("case", case_id)
    before = record.exists() and record.read_bytes()
    # Snakemake may be trying again, after a job that died with its work done.
    if receipt.exists() and receipts.read(paths, "case", case_id).status != "failed":
        return ""
    receipt.unlink(missing_ok=True)

    def work() -> None:
        die_with_parent(parent)
        receipts.with_receipt(receipt, lambda: _measure(paths, case_id, job), alone=job.timed)

    ending = Exit(os.waitstatus_to_exitcode(os.waitpid(fork(work), 0)[1]), None)
    if not receipt.exists():
        scratch.sweep()
        reason = disks.with_shortage(f"the case's process {ending}")
        died = Receipt(status="failed", reason=f"{reason} (log: {paths.log('case', case_id)})")
        with suppress(OSError):  # On a full disk the missing receipt tells.
            if before == (record.exists() and record.read_bytes()):
                died = _record(paths, case_id, job, _not_run(job, died), None)
            receipts.finish(receipt, died)
    return "" if record.exists() else "the record could not be written"


def warm_up_case(paths: RunPaths, case_id: str, *_: str) -> None:
    job = store.read(Job, paths.job(case_id))
    kind = (job.case.workload, *job.backend_folders.values())
    if kind not in _warm and not _obstacle(paths, job):
        _warm.add(kind)
        with machine_lock(alone=False):
            warm_up(job, _backends(job))


def _measure(paths: RunPaths, case_id: str, job: Job) -> Receipt:
    log = paths.log("case", case_id)
    outcome: list[tuple[dict[str, VariantResult], Attempt]] = []

    def work() -> None:
        backends = _backends(job)
        for backend in backends.values():
            # A cluster's node may have another CPU or glibc than the one the build job ran on.
            if obstacle := backend.cpu_obstacle or obstacle_to(backend):
                raise Unavailable(obstacle)
            if backend.manifest.native and not cache.is_complete(backend.build_folder):
                ensure_built(backend, job.case.threads)
        outcome.append(run_case(job, backends, str(log)))

    ending = _obstacle(paths, job) or receipts.attempt(work, log)
    results, provenance = outcome[0] if outcome else (_not_run(job, ending), None)
    return _record(paths, case_id, job, results, provenance)


def _obstacle(paths: RunPaths, job: Job) -> Receipt | None:
    needed = [receipts.read(paths, "fetch", name) for name in job.datasets]
    needed += (receipts.read(paths, "build", name) for name in job.backend_folders)
    obstacles = (each for each in needed if each.status != "ok")
    return min(obstacles, key=lambda each: each.status != "failed", default=None)


def _backends(job: Job) -> dict[str, Backend]:
    return {name: Backend.load(Path(folder)) for name, folder in job.backend_folders.items()}


def _not_run(job: Job, obstacle: Receipt) -> dict[str, VariantResult]:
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
) -> Receipt:
    stored = store.read_record(paths, case_id)
    record = updated_record(job, stored, results, provenance)
    if record != stored:
        store.write(paths.record(case_id), record)
    worst = min(results.values(), key=lambda result: _WORST_FIRST.index(result.status))
    failures = {
        variant: result.reason
        for variant, result in results.items()
        if result.status == "failed" and record.variants[variant].final
    }
    return Receipt(status=worst.status, reason=worst.reason, failures=failures)
