"""Runs a light stage in Snakemake's own process, since starting Python would take longer."""

import traceback
from pathlib import Path

from snakemake.exceptions import WorkflowError

from fhe_assay.jobs.stages import run_stage
from fhe_assay.layout import RunPaths


def run_inline(stage: str, paths: RunPaths, *names: str, log: Path, defer: bool) -> None:
    """The log is left empty, or says why the job failed."""
    log.write_bytes(b"")
    try:
        run_stage(stage, paths, *names, defer=defer)
    except SystemExit as refusal:
        cause = f"{refusal}\n"
    except Exception:
        cause = traceback.format_exc()
    else:
        return
    log.write_bytes(cause.encode(errors="replace"))
    raise WorkflowError(cause)
