"""What Snakemake's Slurm executor leaves to us."""

import os
import re
import shutil
import subprocess
from pathlib import Path

# The profile's `slurm-jobname-prefix`.
_JOB_NAME = "assay_"
_COMPLAINT = re.compile(r"(?:SLURM status is:|sbatch failed\. The error message was) '([^']*)'")


def cancel_jobs_in(workdir: Path) -> None:
    """The caller holds the work folder's lock, so these jobs have no other run to serve.

    A killed Snakemake cancels nothing, and an interrupted one misses the jobs it is asking about.
    """
    if not shutil.which("squeue"):
        return
    ask = ["squeue", "--noheader", "--user", str(os.getuid()), "--format", "%i|%j|%Z"]
    queue = os.fsdecode(subprocess.run(ask, capture_output=True).stdout)
    jobs = (line.split("|", 2) for line in queue.splitlines() if line.count("|") >= 2)
    here = str(workdir.resolve())
    if ours := [job for job, name, folder in jobs if name.startswith(_JOB_NAME) and folder == here]:
        subprocess.run(["scancel", *ours], capture_output=True)


def complaints(log: Path) -> list[str]:
    """Why Slurm ended or refused jobs, in its own words, from Snakemake's log."""
    found = _COMPLAINT.findall(log.read_text(errors="replace"))
    return list(dict.fromkeys(" ".join(each.split()) for each in found))


def status_options() -> list[str]:
    """Snakemake asks sacct whether jobs have ended, and without accounting would ask for ever."""
    if not shutil.which("sacct"):
        return []
    probe = subprocess.run(["sacct", "--noheader", "--starttime", "now"], capture_output=True)
    return ["--slurm-status-command", "squeue"] if probe.returncode else []
