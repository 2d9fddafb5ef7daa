"""A job says how it ended in a stamp and exits 0, so that Snakemake goes on and deletes nothing."""

import time
from collections.abc import Callable
from pathlib import Path

from fhe_assay import store
from fhe_assay.errors import AssayError, Unavailable
from fhe_assay.layout import RunPaths
from fhe_assay.provision.cache import machine_lock
from fhe_assay.schema.manifest import Stamp


def stamped(stamp: Path, log: Path, work: Callable[[], Stamp | None], *, alone: bool) -> None:
    """Do the work under the machine lock. Marker files tell the progress display what goes on."""
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.with_suffix(".waiting").touch()
    with machine_lock(alone=alone):
        stamp.with_suffix(".waiting").replace(stamp.with_suffix(".running"))
        started = time.monotonic()
        outcome = attempt(work, log)
    store.write(stamp, outcome.model_copy(update={"seconds": time.monotonic() - started}))
    stamp.with_suffix(".running").unlink()


def attempt(work: Callable[[], Stamp | None], log: Path) -> Stamp:
    try:
        return work() or Stamp(status="ok")
    except Unavailable as error:
        return Stamp(status="skipped", reason=str(error))
    except (AssayError, OSError) as error:
        return Stamp(status="failed", reason=f"{error} (log: {log})")


def read_stamp(paths: RunPaths, token: str, stage: str, name: str) -> Stamp:
    return store.read(Stamp, paths.stamp(token, stage, name))
