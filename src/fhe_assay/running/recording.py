"""Puts an attempt's results, with their provenance, into the case's record."""

import functools
import os
import subprocess
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from fhe_assay import __version__
from fhe_assay.schema.plan import Job
from fhe_assay.schema.record import Attempt, BackendBuild, Machine, Record, VariantResult
from fhe_assay.system.package import shipped


class Stopwatch:
    """Started before a job's first request; gives the attempt's provenance after its last."""

    def __init__(self) -> None:
        self._started = datetime.now(UTC).isoformat(timespec="seconds")
        self._clock = time.monotonic()
        self._load = os.getloadavg()[0]

    def attempt(self, job: Job, backends: Mapping[str, BackendBuild] | None = None) -> Attempt:
        return Attempt(
            started=self._started,
            seconds=round(time.monotonic() - self._clock, 3),
            harness=__version__,
            commit=commit_of(shipped()),
            machine=Machine.here(),
            load=(round(self._load, 2), round(os.getloadavg()[0], 2)),
            interleaved=job.interleaved,
            backends=dict(backends or {}),
        )


def updated_record(
    job: Job,
    stored: Record | None,
    results: Mapping[str, VariantResult],
    attempt: Attempt | None = None,
) -> Record:
    skipped = {
        variant: VariantResult(status="skipped", reason=why, unoffered=variant in job.unoffered)
        for variant, why in job.skips.items()
    }
    fresh = skipped | dict(results)
    latest = attempt or Stopwatch().attempt(job)
    attempts: list[Attempt] = []
    variants = {}
    for variant in job.case.variants:
        result, origin = fresh.get(variant), latest
        if stored and _stays(stored.variants[variant], result):
            result = stored.variants[variant]
            origin = stored.attempts[result.attempt]
        assert result is not None
        if origin not in attempts:
            attempts.append(origin)
        variants[variant] = result.model_copy(update={"attempt": attempts.index(origin)})
    return Record(id=job.case.identity(), case=job.case, variants=variants, attempts=attempts)


def _stays(earlier: VariantResult, fresh: VariantResult | None) -> bool:
    """Only a final result replaces a final one. The same skip again would only force a redraw."""
    if fresh is None or (earlier.final and not fresh.final):
        return True
    return fresh.status == "skipped" and earlier.model_copy(update={"attempt": 0}) == fresh


@functools.cache
def commit_of(checkout: Path) -> str:
    """With `-dirty` if a source differs from it. A run rewrites tracked results, which are none."""
    if not (checkout / ".git").exists():
        return ""

    def git(*arguments: str) -> str:
        ask = ["git", "-C", str(checkout), *arguments]
        return subprocess.run(ask, capture_output=True, text=True).stdout.strip()

    try:
        commit = git("describe", "--always", "--abbrev=12")
        changed = git("diff", "--name-only", "HEAD", "--", ":!results", ":!figures")
    except OSError:
        return ""
    return f"{commit}-dirty" if changed else commit
