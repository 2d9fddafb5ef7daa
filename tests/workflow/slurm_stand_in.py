"""Stands in for Slurm's commands: `slurm_stand_in.py FOLDER COMMAND ARGUMENT...`.

FOLDER holds a file for each job, and `fates.json`: how each try of a case is to end.
"""

import argparse
import json
import os
import subprocess
import sys
from itertools import dropwhile
from pathlib import Path

folder, command, words = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
jobs = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.job")}


def save(number, job):
    draft = folder / f"{number}.draft"
    draft.write_text(json.dumps(job))
    draft.replace(draft.with_suffix(".job"))


def sbatch():
    """Returns when the job is over, so that Snakemake's first question finds it so."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--job-name", "--output", "--comment", "--wrap", "-D"):
        parser.add_argument(flag, required=True)
    for flag in ("--cpus-per-task", "--mem", "-t"):
        parser.add_argument(flag, type=int, required=True)
    parser.add_argument("--exclusive", action="store_true")
    job, number = vars(parser.parse_known_args(words)[0]), str(os.getpid())
    job["case"] = job["comment"].rpartition("_")[2]
    job["try"] = sum(other["case"] == job["case"] for other in jobs.values())
    fates = json.loads((folder / "fates.json").read_text()).get(job["case"], [])
    fate = fates[job["try"]] if job["try"] < len(fates) else ""
    if fate == "refused":
        sys.exit("sbatch: error: Invalid partition name specified")
    job["state"] = "BOOT_FAIL"
    if fate != "never starts":
        with Path(job["output"].replace("%j", number)).open("w") as log:
            node = subprocess.run(
                ["sh", "-c", job["wrap"]],
                cwd=job["D"],
                env=os.environ | {"SLURM_JOB_ID": number, "NODE_DIES_WRITING": fate},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        job["state"] = {0: "COMPLETED", -9: "TIMEOUT"}.get(node.returncode, "FAILED")
    save(number, job)
    print(number)


def srun():
    step = list(dropwhile(lambda word: word.startswith("-"), words))
    os.execvp(step[0], step)


def squeue():
    for number, job in jobs.items():
        if "--states=all" in words:
            print(f"{number}|{job['state']}")
        elif job["state"] == "PENDING":
            print(f"{number}|{job['job_name']}|{job['D']}")


def scancel():
    for number in jobs.keys() & words:
        save(number, jobs[number] | {"state": "CANCELLED"})


{"sbatch": sbatch, "srun": srun, "squeue": squeue, "scancel": scancel}[command]()
