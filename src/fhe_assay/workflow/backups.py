"""Keeps Snakemake from backing records up, and from putting the backups back.

A record is replaced atomically, so a failed job leaves a whole one. Snakemake's copies are not
atomic, and outlive a killed run: it would put half a record, or an old one, over a good one.
"""

from pathlib import Path
from typing import Any

from fhe_assay.records.paths import RunPaths


def exempt_records(persistence: Any, paths: RunPaths) -> None:
    """Snakemake has no setting for this. An importing workflow's own files keep their backups."""
    back_up, restore = persistence.backup_output, persistence.restore_output

    def is_record(path: Path) -> bool:
        return path == paths.record(path.stem)

    persistence.backup_output = lambda path: None if is_record(path) else back_up(path)
    # A file that counts as restored is not deleted either.
    persistence.restore_output = lambda path: is_record(path) or restore(path)
