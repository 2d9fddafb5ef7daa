"""A job says how it ended in a receipt and exits 0, so that Snakemake goes on."""

import time
from collections.abc import Callable
from pathlib import Path

from fhe_assay.provision import cache, disks
from fhe_assay.provision.locks import machine_lock
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan, Receipt
from fhe_assay.system.errors import AssayError, Unavailable


def with_receipt(path: Path, work: Callable[[], Receipt], *, alone: bool) -> None:
    """Do the work under the machine lock. Marker files tell the progress display what goes on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".waiting").touch()
    with machine_lock(alone=alone):
        path.with_suffix(".waiting").replace(path.with_suffix(".running"))
        cache.repairs.clear()
        started = time.monotonic()
        outcome = work()
    observed = {"seconds": time.monotonic() - started, "repairs": cache.repairs}
    finish(path, outcome.model_copy(update=observed))


def finish(path: Path, outcome: Receipt) -> None:
    store.write(path, outcome)
    for marker in (".waiting", ".running"):
        path.with_suffix(marker).unlink(missing_ok=True)


def attempt(work: Callable[[], Receipt | None], log: Path) -> Receipt:
    try:
        return work() or Receipt(status="ok")
    except Unavailable as error:
        return Receipt(status="skipped", reason=str(error))
    except (AssayError, OSError) as error:
        reason = disks.with_shortage(disks.explain(error))
        return Receipt(status="failed", reason=f"{reason} (log: {log})")


def read(paths: RunPaths, stage: str, name: str) -> Receipt:
    return store.read(Receipt, paths.receipt(stage, name))


def lost_cases(paths: RunPaths, plan: Plan) -> list[str]:
    """Those that ended without a word, as on a full disk or when a cluster kills them."""
    return [case_id for case_id in plan.slots if not paths.receipt("case", case_id).exists()]


def failed_attempts(paths: RunPaths, plan: Plan) -> list[str]:
    """The failures that no record shows, since it keeps the earlier result."""
    lost = set(lost_cases(paths, plan))
    return [
        f"failed: {slot.title}, {variant}: {reason}; the earlier result is kept"
        for case_id, slot in plan.slots.items()
        if case_id not in lost
        for variant, reason in read(paths, "case", case_id).failures.items()
    ]
