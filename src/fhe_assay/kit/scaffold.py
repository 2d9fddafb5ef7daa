"""`assay backend new`: a copy of the example for a language, under a new name."""

import json
import re
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from fhe_assay.schema.base import MODEL_BACKEND, Name
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog

_EXAMPLES = "impls/kit/scaffold"


def write_scaffold(name: str, language: str, parent: Path) -> Path:
    examples = {path.name: path for path in shipped(_EXAMPLES).iterdir() if path.is_dir()}
    if language not in examples:
        raise InputError(f"--language: {unknown('language', language, examples)}")
    try:
        TypeAdapter(Name).validate_python(name)
    except ValidationError:
        rule = "up to 80 letters, digits, '_', '.' and '-', and starts with a letter or digit"
        raise InputError(f"'{name}' is no name for a backend: one has {rule}") from None
    if name in (MODEL_BACKEND, *catalog.backends()):
        raise InputError(f"'{name}' is a built-in backend; choose another name")
    folder = parent / name
    try:
        folder.mkdir()
    except FileExistsError:
        raise InputError(f"'{folder}' exists already, and was left as it is") from None
    for source in sorted(examples[language].rglob("*")):
        if source.is_file() and "__pycache__" not in source.parts:
            text = source.read_text(encoding="utf-8")
            if source.name == "backend.yaml":
                # Quoted, or YAML would read a name such as 2024 as a number.
                text = re.sub(r"(?m)^name: .*", lambda _: f"name: {json.dumps(name)}", text)
            target = folder / source.relative_to(examples[language])
            target.parent.mkdir(exist_ok=True)
            target.write_text(text, encoding="utf-8")
    return folder
