"""The case job."""

from pathlib import Path

from fhe_assay import store
from fhe_assay.jobs.stamps import attempt, read_stamp, stamped
from fhe_assay.layout import RunPaths
from fhe_assay.provision.backend import Backend
from fhe_assay.running.case import run_case
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.manifest import Job, Stamp
from fhe_assay.schema.record import Attempt, VariantResult

_WORST_FIRST = ("wrong", "failed", "ok", "skipped")


def case(paths: RunPaths, token: str, case_id: str) -> None:
    job = store.read(Job, paths.job(case_id))
    log = paths.log("case", case_id)

    def work() -> Stamp:
        results, provenance = _measure(paths, token, job, log)
        record = updated_record(job, store.read_record(paths, case_id), results, provenance)
        store.write(paths.record(case_id), record)
        worst = min(results.values(), key=lambda result: _WORST_FIRST.index(result.status))
        return Stamp(status=worst.status, reason=worst.reason)

    stamped(paths.stamp(token, "case", case_id), log, work, alone=job.timed)


def _measure(
    paths: RunPaths, token: str, job: Job, log: Path
) -> tuple[dict[str, VariantResult], Attempt | None]:
    needed = [("fetch", name) for name in job.datasets]
    needed += [("build", name) for name in job.backend_folders]
    stamps = [read_stamp(paths, token, stage, name) for stage, name in needed]
    outcome: list[tuple[dict[str, VariantResult], Attempt]] = []

    def run() -> None:
        backends = {name: Backend.load(Path(at)) for name, at in job.backend_folders.items()}
        outcome.append(run_case(job, backends, str(log)))

    obstacles = sorted((s for s in stamps if s.status != "ok"), key=lambda s: s.status != "failed")
    obstacle = obstacles[0] if obstacles else attempt(run, log)
    if outcome:
        return outcome[0]
    result = VariantResult(status=obstacle.status, reason=obstacle.reason)
    if obstacle.status == "skipped" and job.strict:
        result = VariantResult(status="failed", reason=f"--strict: {obstacle.reason}")
    return dict.fromkeys(job.variants, result), None
