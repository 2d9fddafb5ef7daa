"""The jobs that read only the manifest and the records."""

import functools
import importlib
from collections.abc import Callable
from contextlib import nullcontext
from typing import Concatenate, ParamSpec

from fhe_assay.analysis.frames import summary_csv
from fhe_assay.analysis.run import Run, load_run
from fhe_assay.exhibits import draw, drawn
from fhe_assay.exhibits.report.pages import write_report
from fhe_assay.provision.locks import machine_lock
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan
from fhe_assay.system.files import write_atomically
from fhe_assay.system.lifetime import collect_seldom
from fhe_assay.workflow.jobs import receipts
from fhe_assay.workflow.reading import Reading

P = ParamSpec("P")


def _stage(work: Callable[Concatenate[Run, P], None]) -> Callable[Concatenate[RunPaths, P], None]:
    """A run that measures also draws in turn with other runs' timed cases."""

    @functools.wraps(work)
    def job(paths: RunPaths, /, *names: P.args, **more: P.kwargs) -> None:
        collect_seldom()
        with machine_lock(alone=False) if paths.jobs.exists() else nullcontext():
            work(load_run(paths), *names, **more)

    return job


@_stage
def summary(run: Run) -> None:
    write_atomically(run.paths.summary, summary_csv(run))
    Reading().mark_done(run.paths, run.manifest)


@_stage
def table(run: Run, study: str, exhibit: str) -> None:
    draw.write_table(run, study, exhibit)
    Reading(study, exhibit).mark_done(run.paths, run.manifest)


claims = _stage(draw.write_claims)
figure = _stage(draw.write_figure)
report = _stage(write_report)


def warm_up_table(_: RunPaths, study: str, exhibit: str) -> None:
    draw.preload(study, exhibit, figure=False)


def warm_up_figure(_: RunPaths, study: str, exhibit: str) -> None:
    importlib.import_module("fhe_assay.exhibits.figure")
    draw.preload(study, exhibit, figure=True)


def verdict(paths: RunPaths, plan_path: str = "") -> str:
    """Without a plan, nothing ran and no targeted case is on record as wrong or failed."""
    problems = drawn.faults(load_run(paths))
    if plan_path:
        plan = store.read(Plan, paths.plan)
        problems += (
            f"{row.status}: {row.case_id} {row.variant}: {row.result.reason}"
            for row in load_run(paths, plan.targeted_cases).rows()
            if row.status in ("wrong", "failed")
        )
        problems += receipts.failed_attempts(paths, plan)
        problems += (f"failed: {i} left no result" for i in receipts.lost_cases(paths, plan))
    if not problems:
        write_atomically(paths.verdict, "")
    return "\n".join(problems)
