"""Finds the executor profile that `--profile` names."""

import re
import shutil
import sys
from pathlib import Path

from fhe_assay.schema.yaml_file import read_yaml
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped


def find_profile(written: str) -> Path:
    """One of ours by its name, or the user's own by its folder."""
    ours = {path.name: path for path in shipped("workflows/profiles").iterdir()}
    folder = ours.get(written, Path(written).absolute())
    if not (folder / "config.yaml").is_file():
        problem = unknown("profile", written, ours)
        raise InputError(f"--profile: {problem}; or give a folder that holds a config.yaml")
    settings = read_yaml(folder / "config.yaml")
    if not isinstance(settings, dict) or settings.get("executor", "local") == "local":
        raise InputError(f"--profile: {folder / 'config.yaml'} names no cluster's `executor`")
    if settings["executor"] == "slurm" and not shutil.which("sbatch"):
        raise InputError("--profile: sbatch is not on PATH; run this on the cluster's login node")
    if re.search(r"[^\w./+@-]", sys.executable):
        raise InputError(
            f"--profile: Snakemake sends the path {sys.executable} to the nodes unquoted; "
            "install fhe-assay in a folder with a plainer name"
        )
    return folder
