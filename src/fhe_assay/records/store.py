"""Reads and writes a run's manifest and records."""

import json
from pathlib import Path

from fhe_assay.records.json_text import json_text
from fhe_assay.records.migration import migrated
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import M, Model, validated
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Record
from fhe_assay.system.errors import InputError
from fhe_assay.system.files import write_atomically

_FORMAT = 1


class Damaged(InputError):
    """A stored file is not what was written."""


def read(model: type[M], path: Path) -> M:
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Damaged(f"{path} is damaged: {error}") from None
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, int) and version > _FORMAT:
        raise InputError(
            f"{path} has format {version}, newer than this release's {_FORMAT}: "
            "upgrade fhe-assay, or use another --name"
        )
    try:
        return validated(model, content, f"{path} is damaged")
    except InputError as error:
        raise Damaged(str(error)) from None


def write(path: Path, content: Model) -> None:
    write_atomically(path, json_text(json.loads(content.model_dump_json())) + "\n")


def read_manifest(paths: RunPaths) -> Manifest | None:
    try:
        return read(Manifest, paths.manifest) if paths.manifest.exists() else None
    except Damaged as error:
        raise InputError(f"{error}. Delete it and run again: the records are kept") from None


def read_record(paths: RunPaths, case_id: str) -> Record | None:
    path = paths.record(case_id)
    if not path.exists():
        return None
    record = read(Record, path)
    if record.id != case_id or list(record.variants) != record.case.variants:
        raise Damaged(f"{path} is damaged: it does not describe the case it is named after")
    for result in record.variants.values():
        hollow = any(not all(series.samples) for series in result.metrics.values())
        if hollow or result.attempt not in range(len(record.attempts)):
            raise Damaged(f"{path} is damaged: a result lacks its samples or its provenance")
    return migrated(record)
