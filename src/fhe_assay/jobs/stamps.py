"""A job says how it ended in a stamp and exits 0, so that Snakemake goes on and deletes nothing."""

import time
from collections.abc import Callable
from pathlib import Path

from fhe_assay import storage, store
from fhe_assay.errors import AssayError, Unavailable
from fhe_assay.layout import RunPaths
from fhe_assay.provision.locks import machine_lock
from fhe_assay.schema.manifest import Stamp


def stamped(stamp: Path, work: Callable[[], Stamp], *, alone: bool) -> None:
    """Do the work under the machine lock. Marker files tell the progress display what goes on."""
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.with_suffix(".waiting").touch()
    with machine_lock(alone=alone):
        stamp.with_suffix(".waiting").replace(stamp.with_suffix(".running"))
        started = time.monotonic()
        outcome = work()
    finish(stamp, outcome.model_copy(update={"seconds": time.monotonic() - started}))


def finish(stamp: Path, outcome: Stamp) -> None:
    store.write(stamp, outcome)
    for marker in (".waiting", ".running"):
        stamp.with_suffix(marker).unlink(missing_ok=True)


def attempt(work: Callable[[], Stamp | None], log: Path) -> Stamp:
    try:
        return work() or Stamp(status="ok")
    except Unavailable as error:
        return Stamp(status="skipped", reason=str(error))
    except (AssayError, OSError) as error:
        reason = storage.with_shortage(storage.explain(error))
        return Stamp(status="failed", reason=f"{reason} (log: {log})")


def read_stamp(paths: RunPaths, token: str, stage: str, name: str) -> Stamp:
    return store.read(Stamp, paths.stamp(token, stage, name))
