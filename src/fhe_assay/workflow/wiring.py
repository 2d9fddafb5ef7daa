"""Answers the rules' questions: which files a job needs, and what it asks of the scheduler."""

import math
import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol

from snakemake.ioflags import before_update

from fhe_assay.exhibits.formats import FIGURE_FORMATS, TABLE_FORMATS, has_figure
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.plan import Slot
from fhe_assay.system.package import PACKAGE, shipped
from fhe_assay.workflow import forking
from fhe_assay.workflow.plans import Planned, Plans, refusing
from fhe_assay.workflow.reading import Reading
from fhe_assay.workload import catalog
from fhe_assay.workload.imports import source_files

# Forecasts are rough, and a job also holds Snakemake and the harness.
_MEMORY_MARGIN, _HARNESS_GB = 1.25, 1
_TIME_MARGIN, _START_MINUTES = 3, 10
_NOTHING_TO_RUN = Slot(
    title="", backends=[], datasets=[], share=0, timed=False, threads=1, memory_gb=0, seconds=0
)


class Wildcards(Protocol):
    run: str
    study: str
    exhibit: str
    case: str


class Wiring:
    """The paths that it gives lack a module's `prefix`, which Snakemake adds."""

    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        self._prefix = Path(workflow.modifier.modify_path("results")).parent
        with refusing():
            self._plans = Plans(workflow, config, self._prefix)
            self.untimed_cases = _untimed_cases(self._plans.backend_folders())
        self.workdir = self._plans.workdir
        self.cores: int = workflow.resource_settings.cores or 1
        start = forking.command() if workflow.is_main_process else _direct_command()
        self.job = f"{start} {shlex.quote(str(self._prefix))}"

    def goals(self, _: Wildcards) -> list[str]:
        planned = self._plans.whole(self._plans.run)
        paths = RunPaths(planned.plan.run)
        files = [paths.summary, paths.claims, *paths.report_files, paths.verdict]
        for study, name, exhibit in _exhibits(planned):
            formats = TABLE_FORMATS + (FIGURE_FORMATS if has_figure(exhibit) else ())
            files += (paths.exhibit(study, name, suffix) for suffix in formats)
        return _names(files)

    def draft(self, wildcards: Wildcards) -> list[str]:
        """A file that is always new, so that whatever depends on the plan is done."""
        return _names(filter(None, [self._plans.latest(wildcards.run).draft]))

    def case_inputs(self, wildcards: Wildcards) -> dict[str, list[str]]:
        planned = self._plans.with_case(wildcards.run, wildcards.case)
        paths, slot = RunPaths(wildcards.run), self._slot(wildcards)
        receipts = [paths.receipt("fetch", name) for name in slot.datasets]
        receipts += (paths.receipt("build", name) for name in slot.backends)
        changing = wildcards.case in planned.plan.slots or wildcards.case in planned.rewritten
        return {"plan": _names([paths.plan] if changing else []), "receipts": _names(receipts)}

    def threads(self, wildcards: Wildcards) -> int:
        """Locally a timed job takes every core, which alone keeps other jobs from its side."""
        slot = self._slot(wildcards)
        on_cluster = self._plans.latest(wildcards.run).plan.on_cluster
        return slot.threads if on_cluster else max(1, math.ceil(slot.share * self.cores))

    def memory_mb(self, wildcards: Wildcards, attempt: int) -> int:
        asked = (_MEMORY_MARGIN * self._slot(wildcards).memory_gb + _HARNESS_GB) * attempt
        return math.floor(1024 * min(asked, self._plans.latest(wildcards.run).plan.memory_gb))

    def minutes(self, wildcards: Wildcards, attempt: int) -> int:
        forecast = self._slot(wildcards).seconds / 60
        return math.ceil(_TIME_MARGIN * forecast + _START_MINUTES) * attempt

    def slurm_flags(self, wildcards: Wildcards) -> str:
        return "--exclusive" if self._slot(wildcards).timed else ""

    def summary_inputs(self, wildcards: Wildcards) -> list[str]:
        planned = self._plans.whole(wildcards.run)
        return _records(planned, Reading()) + _analysis()

    def claims_sources(self, wildcards: Wildcards) -> list[str]:
        planned = self._plans.whole(wildcards.run)
        files = {f for study, name, _ in _exhibits(planned) for f in _code(planned, study, name)}
        return sorted(files) + _sources("exhibits")

    def table_inputs(self, wildcards: Wildcards) -> list[str]:
        study, name = wildcards.study, wildcards.exhibit
        planned = self._plans.with_exhibit(wildcards.run, study, name)
        records = _records(planned, Reading(study, name))
        return records + _code(planned, study, name) + _analysis() + _sources("exhibits")

    def captions(self, wildcards: Wildcards) -> str:
        return str(RunPaths(wildcards.run, self._prefix).drawn / "tables")

    def report_inputs(self, wildcards: Wildcards) -> list[str]:
        paths = RunPaths(wildcards.run)
        files = [path for study in catalog.studies().values() for path in study.config_paths]
        files += sorted(shipped("impls").glob("*/backend.yaml"))
        for study, name, exhibit in _exhibits(self._plans.whole(wildcards.run)):
            stages = ("tables", "figures") if has_figure(exhibit) else ("tables",)
            files += (paths.handover(stage, study, name) for stage in stages)
        return _names(files) + _sources("exhibits/templates", "*") + _sources("exhibits/report")

    def plan_to_judge(self, wildcards: Wildcards) -> list[str]:
        plan = self._plans.whole(wildcards.run).plan
        return _names([RunPaths(plan.run).plan] if plan.slots or plan.troubled else [])

    def _slot(self, wildcards: Wildcards) -> Slot:
        return self._plans.latest(wildcards.run).plan.slots.get(wildcards.case, _NOTHING_TO_RUN)


def _records(planned: Planned, reading: Reading) -> list[str]:
    """A final record is a source file: no flag and no file time has it measured again.

    File times miss a case that left the run, and a record that was put back from a backup. So
    the stage also depends on the plan whenever it last read something else.
    """
    paths, inputs = RunPaths(planned.plan.run), []
    case_ids = reading.case_ids(planned.manifest)
    for case_id in case_ids:
        if case_id in planned.plan.slots:
            inputs.append(str(paths.record(case_id)))
        elif case_id not in planned.rewritten and planned.paths.record(case_id).exists():
            inputs.append(before_update(str(paths.record(case_id))))
    settled = (
        planned.rewritten.isdisjoint(case_ids)
        and reading.selection(planned.manifest) == reading.selection(planned.stored)
        and reading.is_done(planned.paths, planned.manifest)
    )
    return inputs if settled else [*inputs, str(paths.plan)]


def _exhibits(planned: Planned) -> Iterable[tuple[str, str, catalog.Module | Exhibit]]:
    for study, entry in planned.manifest.studies.items():
        known = catalog.stored_study(study, own=entry.own, declared=entry.declared).exhibits
        yield from ((study, name, known[name]) for name in entry.exhibits if name in known)


def _code(planned: Planned, study_name: str, name: str) -> list[str]:
    study = catalog.stored_study(study_name, own=planned.manifest.studies[study_name].own)
    module = study.exhibit_modules.get(name)
    if module is None:
        return _names(study.config_paths) + _sources("exhibits/declared")
    try:
        files = [*source_files(module).values()]
    except SyntaxError as error:  # Drawing it will say so.
        files = [module.path, Path(error.filename or module.path)]
    return _names([*files, *study.config_paths])


def _analysis() -> list[str]:
    """With the security tables, so that a corrected one reaches a finished run."""
    return (
        _sources("analysis")
        + _sources("workload", "security.py")
        + _sources("records", "spread.py")
    )


def _sources(folder: str, pattern: str = "*.py") -> list[str]:
    return _names(sorted((PACKAGE / folder).glob(pattern)))


def _names(paths: Iterable[Path]) -> list[str]:
    return list(map(str, paths))


def _untimed_cases(outside: Iterable[Path]) -> str:
    """A case's id is its workload, its backends and a hash."""
    untimed = [name for name, each in catalog.backends(outside).items() if not each.manifest.timed]
    workloads, backends = (
        "|".join(map(re.escape, names))
        for names in (catalog.workload_modules(), [MODEL_BACKEND, *untimed])
    )
    return f"(?:{workloads})(?:-(?:{backends}))+-[0-9a-f]+"


def _direct_command() -> str:
    """A cluster's node runs one job, so a fork server would save nothing."""
    settings = [f"{key}={shlex.quote(value)}" for key, value in forking.python_settings().items()]
    python = f"exec {shlex.quote(sys.executable)} -P -m fhe_assay.workflow.jobs {os.getpid()}"
    return " ".join([*settings, python])
