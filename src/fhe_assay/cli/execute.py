"""Commits a plan and has Snakemake carry it out."""

import os
import subprocess
import sys

from fhe_assay.cli import outcome
from fhe_assay.cli.progress import Progress
from fhe_assay.cli.wording import counted, duration
from fhe_assay.errors import InputError, unknown
from fhe_assay.layout import PACKAGE, shipped
from fhe_assay.lifetime import kill_with_parent, lock_work_folder
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import Plan


def execute(plan: Plan, options: Options) -> int:
    """Return the exit status."""
    paths, slots = options.paths, plan.agenda.slots
    command = _snakemake_command(options)
    lock_work_folder(options.workdir)
    for problem in plan.damaged.values():
        print(f"warning: {problem}. It is set aside, to be measured again.", file=sys.stderr)
    plan.commit(paths)
    if slots:
        forecast = duration(sum(slot.seconds for slot in slots.values()))
        print(
            f"{counted(len(slots), 'case')} to run: about {forecast} after builds.", file=sys.stderr
        )
    log = paths.log("report", "snakemake")
    log.parent.mkdir(parents=True, exist_ok=True)
    search = os.pathsep.join(filter(None, (str(PACKAGE.parent), os.environ.get("PYTHONPATH"))))
    with log.open("wb") as stream:
        snakemake = subprocess.Popen(
            command,
            cwd=options.workdir,
            env=os.environ | {"PYTHONPATH": search},
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
            preexec_fn=kill_with_parent,
        )
    try:
        Progress(paths, plan.agenda).follow(snakemake)
    except KeyboardInterrupt:
        snakemake.kill()
        print("Interrupted. Finished cases are kept; the same command resumes.", file=sys.stderr)
        return 130
    return outcome.show(plan, paths, log, snakemake_failed=snakemake.returncode != 0)


def _snakemake_command(options: Options) -> list[str]:
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(shipped("Snakefile"))]
    command += ["--workflow-profile", str(shipped("profiles/default"))]
    command += ["--cores", str(options.cores)]
    if options.profile:
        profiles = {path.name: path for path in shipped("workflows/profiles").glob("*")}
        if options.profile not in profiles:
            raise InputError(f"--profile: {unknown('profile', options.profile, profiles)}")
        command += ["--profile", str(profiles[options.profile])]
    return [*command, "--config", f"planned=results/{options.paths.run}"]
