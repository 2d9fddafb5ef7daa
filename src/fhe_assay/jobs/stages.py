"""Runs a rule's stage, importing only what that stage needs."""

import importlib
from contextlib import nullcontext

from fhe_assay.layout import RunPaths
from fhe_assay.provision.locks import machine_lock

MODULES = {
    "fetch": "provisioning",
    "toolchain": "provisioning",
    "build": "provisioning",
    "cases": "measuring",
    "summary": "reporting",
    "claims": "reporting",
    "exhibits": "reporting",
    "faultless": "reporting",
    "report": "reporting",
    "status": "status",
}


def run_stage(stage: str, paths: RunPaths, *names: str, defer: bool) -> None:
    """With `defer`, wait for other runs' timed cases."""
    module = importlib.import_module(f"fhe_assay.jobs.{MODULES[stage]}")
    # The other stages take the lock themselves, and show that they are waiting.
    deferring = defer and MODULES[stage] == "reporting"
    with machine_lock(alone=False) if deferring else nullcontext():
        getattr(module, stage)(paths, *names)
