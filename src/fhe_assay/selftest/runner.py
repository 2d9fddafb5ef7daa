"""Runs the steps, all of them even after a failure."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from fhe_assay.provision import toolchain
from fhe_assay.selftest.steps import Step
from fhe_assay.system.errors import AssayError
from fhe_assay.system.package import shipped
from fhe_assay.system.quantities import duration

_HEARTBEAT_SECONDS = 60
_LINES_SHOWN = 60


def run_logged(steps: Iterable[Step], at_once: int = 1) -> list[str]:
    """Return the names of those that failed, having shown the end of their logs."""
    listed = list(steps)
    with ThreadPoolExecutor(at_once) as pool:
        passed = list(pool.map(_passes, listed))
    return [step.name for step, good in zip(listed, passed, strict=True) if not good]


def _passes(step: Step) -> bool:
    if step.obstacle:
        _say(f"skipped {'':>7}  {step.name}: {step.obstacle}")
        return True
    log, started = shipped(".test-logs") / f"{step.name}.log", time.monotonic()
    log.parent.mkdir(exist_ok=True)
    with log.open("w") as stream:
        passed = succeeds(step, stream)
    spent = duration(time.monotonic() - started)
    lines = [f"{'ok' if passed else 'FAILED':<7} {spent:>7}  {step.name}"]
    if not passed:
        lines += [*log.read_text(errors="replace").splitlines()[-_LINES_SHOWN:], f"(log: {log})"]
    _say(*lines)
    return passed


def _say(*lines: str) -> None:
    """In one write, so that two steps' lines do not mix."""
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def succeeds(step: Step, log: IO[str] | None = None) -> bool:
    try:
        toolchain.ensure(step.pins)
        env = os.environ | toolchain.environment(step.pins)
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
                _say(f"...     {duration(time.monotonic() - started):>7}  {step.name}")
