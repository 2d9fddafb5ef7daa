"""`assay backend check`: builds a backend and runs the suite of each workload that it declares."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.kit import suite
from fhe_assay.kit.protocol_check import protocol_fault
from fhe_assay.kit.threads import ThreadWatch
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import anchor_settings
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built
from fhe_assay.provision.locks import machine_lock
from fhe_assay.running.case import run_case
from fhe_assay.schema.plan import Job
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.schema.record import VariantResult
from fhe_assay.system import hardware
from fhe_assay.system.errors import InputError, ProvisionError, Unavailable, unknown
from fhe_assay.workload import catalog

# CPU time is counted more coarsely than wall time, and runtimes have helper threads.
_CPU_SLACK_FACTOR, _CPU_SLACK_SECONDS = 1.3, 0.01
_THREAD_REMEDY = "size its pools by `threads` of the set-up request"


@dataclass(frozen=True)
class Finding:
    """The outcome of one check."""

    subject: str
    fault: str = ""
    """What is amiss and how to mend it; empty for a pass."""
    skip: str = ""

    def __str__(self) -> str:
        word = "FAILED" if self.fault else "skipped" if self.skip else "ok"
        return f"{word:<8}" + ": ".join(filter(None, (self.subject, self.fault or self.skip)))


def check_backend(folder: Path) -> Iterator[Finding]:
    anchor_settings()
    if not (folder / "backend.yaml").is_file():
        raise InputError(f"'{folder}' holds no backend.yaml")
    backend = Backend.load(folder)
    backend.check()
    _require_known_workloads(backend)
    lineups = Lineups(catalog.backends([folder]))
    if lacking := sorted(set(backend.manifest.needs_cpu) - set(hardware.cpu_flags())):
        raise Unavailable(f"{backend.name} cannot be checked: this CPU lacks {', '.join(lacking)}")
    planned = {w: list(suite.probes(backend.name, w, lineups)) for w in backend.manifest.workloads}
    jobs = [probe.job for probes in planned.values() for probe in probes]
    log = cache.area("logs") / f"check-{backend.name}.log"
    with _errors_into(log), machine_lock(alone=False):
        for name in dict.fromkeys([backend.name, *(n for job in jobs for n in job.case.backends)]):
            try:
                ensure_built(lineups.backends[name], hardware.usable_cores())
            except (ProvisionError, Unavailable) as error:
                yield Finding(f"build of {name}", f"{error} (log: {log})")
                return
            yield Finding(f"build of {name}")
        yield Finding("protocol version", protocol_fault(backend, _opening(backend, jobs)))
        for workload, probes in planned.items():
            yield from _workload_findings(backend, workload, probes, lineups, log)


def _require_known_workloads(backend: Backend) -> None:
    place = f"{backend.folder / 'backend.yaml'}: workloads"
    if not backend.manifest.workloads:
        raise InputError(f"{place}: declare at least one")
    for name, offer in backend.manifest.workloads.items():
        if name not in catalog.workload_modules():
            raise InputError(f"{place}: {unknown('workload', name, catalog.workload_modules())}")
        roles = catalog.workload(name).roles
        for role in offer.roles:
            if role not in roles:
                raise InputError(f"{place}.{name}.roles: {unknown('role', role, roles)}")


def _opening(backend: Backend, jobs: list[Job]) -> SetupRequest:
    workload, offer = next(iter(backend.manifest.workloads.items()))
    return SetupRequest(
        workload=workload,
        role=(offer.roles or catalog.workload(workload).roles)[0],
        variants=offer.variants or list(catalog.workload(workload).variants),
        threads=1,
        params=next((job.case.params for job in jobs if job.case.workload == workload), {}),
        args={},
        inputs={},
    )


def _workload_findings(
    backend: Backend, workload: str, probes: list[suite.Probe], lineups: Lineups, log: Path
) -> Iterator[Finding]:
    if suite.suite_file(workload) is None:
        yield Finding(workload, f"its study has no conformance/{workload}.yaml to check it by")
        return
    tried = set()
    for probe in probes:
        job = probe.job
        results = {v: VariantResult(status="skipped", reason=why) for v, why in job.skips.items()}
        with ThreadWatch(job.case.threads) as watch:
            if job.variants:
                used = {name: lineups.backends[name] for name in job.case.backends}
                results |= run_case(job, used, str(log))[0]
        for variant, result in results.items():
            skipped = result.status == "skipped"
            tried |= set() if skipped else {variant}
            fault = "" if skipped else _fault(job, result)
            yield Finding(f"{probe.title}, {variant}", fault, result.reason)
        if job.timed and watch.most_at_once > job.case.threads:
            seen = f"{watch.most_at_once} threads worked at once, with {job.case.threads} allowed"
            yield Finding(probe.title, f"it ignores the thread limit: {seen}; {_THREAD_REMEDY}")
    for variant in (
        backend.manifest.workloads[workload].variants or catalog.workload(workload).variants
    ):
        if variant not in tried:
            remedy = "implement it, or take it out of backend.yaml"
            yield Finding(f"{workload}, {variant}", f"it is declared, but ran no case; {remedy}")


def _fault(job: Job, result: VariantResult) -> str:
    if result.status != "ok":
        return f"wrong answer: {result.reason}" if result.status == "wrong" else result.reason
    return _thread_fault(job, result)


def _thread_fault(job: Job, result: VariantResult) -> str:
    for name, cpu in result.metrics.items():
        stage = name.removesuffix("_cpu")
        wall = result.metrics.get(f"{stage}_wall")
        if job.timed and wall and cpu.basis == wall.basis == "measured":
            spent, elapsed = (sum(map(sum, series.samples)) for series in (cpu, wall))
            if spent > _CPU_SLACK_FACTOR * job.case.threads * elapsed + _CPU_SLACK_SECONDS:
                return (
                    f"it ignores the thread limit: '{stage}' took {spent:.3g} s of CPU time in "
                    f"{elapsed:.3g} s, with {job.case.threads} allowed; {_THREAD_REMEDY}"
                )
    return ""


@contextmanager
def _errors_into(log: Path) -> Iterator[None]:
    """Builds and backends write to standard error."""
    log.parent.mkdir(parents=True, exist_ok=True)
    descriptor = sys.stderr.fileno()
    original = os.dup(descriptor)
    with log.open("wb") as stream:
        os.dup2(stream.fileno(), descriptor)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(original, descriptor)
            os.close(original)
