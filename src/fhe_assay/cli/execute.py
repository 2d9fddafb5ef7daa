"""Commits a plan and has Snakemake carry it out."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fhe_assay.cli import outcome
from fhe_assay.cli.profiles import find_profile
from fhe_assay.cli.progress import Progress
from fhe_assay.cli.slurm import cancel_jobs_in, complaints, status_options
from fhe_assay.planning.draft import Draft
from fhe_assay.planning.options import Options
from fhe_assay.provision import disks, platforms
from fhe_assay.records.folder import lock_work_folder, undo_future_dates
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan
from fhe_assay.system.errors import Unavailable
from fhe_assay.system.lifetime import kill_with_parent
from fhe_assay.system.package import shipped
from fhe_assay.system.quantities import counted
from fhe_assay.workflow.forking import python_settings
from fhe_assay.workflow.jobs import receipts

_CANCELLING_SECONDS = 60
_RESUMING = "Finished cases are kept; the same command resumes."


class _Interrupted(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


def execute(draft: Draft, options: Options) -> int:
    """Return the exit status."""
    paths, plan = options.paths, draft.plan
    command = _snakemake_command(options, options.profile)
    lock_work_folder(options.workdir)
    on_cluster = plan.on_cluster
    if on_cluster:
        cancel_jobs_in(options.workdir)
    undo_future_dates(paths)
    draft.commit(paths)
    if plan.backend_folders and (obstacle := platforms.unsupported()):
        print(f"warning: {obstacle}.", file=sys.stderr)
    log = paths.log("report", "snakemake")
    log.unlink(missing_ok=True)
    progress = Progress(paths, plan, options.cores)
    progress.announce()
    try:
        ending = _follow(command, progress, options.workdir, log, on_cluster=on_cluster)
        blocked = ending > 0 and not outcome.is_judged(paths)
        if blocked and (on_cluster or receipts.lost_cases(paths, plan)):
            # Snakemake draws nothing that lies below a job that died.
            drawing = [*_snakemake_command(options, profile=None), "only_drawing=True"]
            _follow(drawing, progress, options.workdir, log, on_cluster=False)
    except _Interrupted as interruption:
        print(f"Interrupted. {_RESUMING}", file=sys.stderr)
        return 128 + interruption.number
    status = outcome.show(plan, paths, log, snakemake_failed=ending != 0)
    if status and (cause := disks.shortage(options.workdir) or _dead_jobs(plan, paths, log)):
        print(f"error: {cause}. {_RESUMING}", file=sys.stderr)
    return status


def _follow(
    command: list[str], progress: Progress, workdir: Path, log: Path, *, on_cluster: bool
) -> int:
    with _start(command, workdir, log, on_cluster=on_cluster) as snakemake:
        try:
            with _interruptible():
                progress.follow(snakemake)
        finally:
            _stop(snakemake, workdir, on_cluster=on_cluster)
    return snakemake.returncode


def _dead_jobs(plan: Plan, paths: RunPaths, log: Path) -> str:
    causes = [f"Slurm reported {', '.join(said)}"] if (said := complaints(log)) else []
    if lost := receipts.lost_cases(paths, plan):
        causes.insert(0, f"{counted(len(lost), 'case')} left no result")
    return f"{'; '.join(causes)} (log: {log})" if causes else ""


def _start(
    command: list[str], workdir: Path, log: Path, *, on_cluster: bool
) -> subprocess.Popen[bytes]:
    parent = os.getpid()

    def prepare() -> None:
        kill_with_parent(parent)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's `&` has it ignored.

    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("ab") as stream:
        return subprocess.Popen(
            command,
            cwd=workdir,
            env=os.environ | python_settings(),
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
            preexec_fn=prepare,
            # A second SIGINT, from the terminal, would cut its cancelling of jobs short.
            start_new_session=on_cluster,
        )


@contextmanager
def _interruptible() -> Iterator[None]:
    def interrupt(number: int, _: object) -> None:
        raise _Interrupted(number)

    numbers = [signal.SIGINT, signal.SIGTERM]
    numbers += [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _stop(snakemake: subprocess.Popen[bytes], workdir: Path, *, on_cluster: bool) -> None:
    """Local jobs die with Snakemake. A cluster's do not, so it gets time to cancel them."""
    if on_cluster:
        snakemake.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            snakemake.wait(_CANCELLING_SECONDS)
    snakemake.kill()
    if on_cluster:
        cancel_jobs_in(workdir)


def _snakemake_command(options: Options, profile: str | None) -> list[str]:
    if not shutil.which("which"):
        raise Unavailable("Snakemake's Slurm plugin needs the program `which` at every start")
    command = [sys.executable, "-P", "-m", "fhe_assay.workflow"]
    command += ["--snakefile", str(shipped("Snakefile"))]
    command += ["--workflow-profile", str(shipped("profiles/default"))]
    command += ["--cores", str(options.cores)]
    if profile:
        command += ["--profile", str(find_profile(profile)), *status_options()]
    return [*command, "--config", f"planned=results/{options.paths.run}"]
