"""Dispatches a rule to its stage, importing only what that stage needs."""

import argparse
import importlib
import os
from contextlib import nullcontext

from fhe_assay.collector import collect_seldom
from fhe_assay.layout import RunPaths
from fhe_assay.lifetime import die_with_parent
from fhe_assay.provision.locks import machine_lock

_MODULES = {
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


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--parent", type=int, help="the process that this one must not outlive")
    parser.add_argument("--defer", action="store_true", help="to other runs' timed cases")
    parser.add_argument("stage", choices=_MODULES)
    parser.add_argument("run")
    parser.add_argument("names", nargs="*")
    given = parser.parse_args()
    die_with_parent(given.parent)
    # NumPy's idle workers spin, which would disturb the backend that is being timed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A case's few objects can hold gigabytes, which must not wait for a collection.
    if given.stage != "cases":
        collect_seldom()
    module = importlib.import_module(f"fhe_assay.jobs.{_MODULES[given.stage]}")
    # The other stages take the lock themselves, and show that they are waiting.
    deferring = given.defer and _MODULES[given.stage] == "reporting"
    with machine_lock(alone=False) if deferring else nullcontext():
        getattr(module, given.stage)(RunPaths(given.run), *given.names)


if __name__ == "__main__":
    main()
