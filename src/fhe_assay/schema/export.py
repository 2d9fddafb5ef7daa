"""`python -m fhe_assay.schema.export` rewrites the JSON Schemas in configs/schemas."""

import json

from fhe_assay.schema.backend import BackendManifest
from fhe_assay.schema.base import Model
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.protocol import ReplyLine, RunRequest, SetupRequest
from fhe_assay.schema.record import Record
from fhe_assay.schema.sources import Dataset
from fhe_assay.schema.study import StudyFile
from fhe_assay.system.package import shipped

_FORMATS: dict[str, type[Model]] = {
    "study": StudyFile,
    "backend": BackendManifest,
    "dataset": Dataset,
    "manifest": Manifest,
    "record": Record,
    "setup-request": SetupRequest,
    "run-request": RunRequest,
    "reply": ReplyLine,
}


def schema_files() -> dict[str, str]:
    return {
        f"{name}.json": json.dumps(model.model_json_schema(), indent=1) + "\n"
        for name, model in _FORMATS.items()
    }


if __name__ == "__main__":
    for name, text in schema_files().items():
        shipped("configs/schemas").joinpath(name).write_text(text, encoding="utf-8")
