"""Runs the steps in turn, all of them even after a failure."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from fhe_assay.cli.wording import duration
from fhe_assay.errors import AssayError
from fhe_assay.layout import shipped
from fhe_assay.provision import toolchain
from fhe_assay.selftest.steps import Step

_HEARTBEAT_SECONDS = 60
_LINES_SHOWN = 60


def run_logged(steps: Iterable[Step]) -> list[str]:
    """Return the names of those that failed, having shown the end of their logs."""
    logs = shipped(".test-logs")
    logs.mkdir(exist_ok=True)
    failed = []
    for step in steps:
        if step.obstacle:
            print(f"skipped {'':>7}  {step.name}: {step.obstacle}", flush=True)
            continue
        log, started = logs / f"{step.name}.log", time.monotonic()
        with log.open("w") as stream:
            passed = succeeds(step, stream)
        spent = duration(time.monotonic() - started)
        print(f"{'ok' if passed else 'FAILED':<7} {spent:>7}  {step.name}", flush=True)
        if not passed:
            failed.append(step.name)
            lines = log.read_text(errors="replace").splitlines()[-_LINES_SHOWN:]
            print(*lines, f"(log: {log})", sep="\n", flush=True)
    return failed


def succeeds(step: Step, log: IO[str] | None = None) -> bool:
    try:
        toolchain.ensure(step.pins)
        env = toolchain.environment(step.pins)
        env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env.get('PATH', os.defpath)}"
        process = subprocess.Popen(step.command, cwd=shipped(), env=env, stdout=log, stderr=log)
    except (AssayError, OSError) as error:
        print(error, file=log)
        return False
    started = time.monotonic()
    with process:
        while True:
            try:
                return process.wait(_HEARTBEAT_SECONDS if log else None) == 0
            except subprocess.TimeoutExpired:
                print(f"...     {duration(time.monotonic() - started):>7}  {step.name}", flush=True)
