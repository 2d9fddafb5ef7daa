"""Writes the study file that checks an answer under encryption."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fhe_assay.advice.api import Option
from fhe_assay.schema.yaml_file import dump_yaml
from fhe_assay.system.errors import InputError
from fhe_assay.system.files import write_atomically


def write_study(path: Path, option: Option, replace: bool) -> None:
    experiment = {
        "workload": option.experiment["workload"],
        "backends": [option.backend],
        "variants": [option.variant],
        **_portable(option.experiment, path.resolve().parent),
    }
    name = re.sub(r"[^\w.-]+", "-", path.stem, flags=re.ASCII)[:60]
    text = dump_yaml({"format": 1, "study": f"advised-{name}", "experiments": [experiment]})
    if path.is_dir():
        raise InputError(f"--write: '{path}' is a folder; name a file")
    if path.exists() and not replace and path.read_bytes() != text.encode():
        raise InputError(f"--write: '{path}' exists; name another file, or add --force")
    try:
        write_atomically(path, text)
    except OSError as error:
        raise InputError(f"--write: '{path}' cannot be written: {error.strerror}") from None


def _portable(content: Any, folder: Path) -> Any:
    """Paths become relative to the study file, and tuples lists."""
    if isinstance(content, Path):
        relative = os.path.relpath(content.absolute().parent.resolve() / content.name, folder)
        return f"./{relative}" if relative.startswith("~") else relative
    if isinstance(content, Mapping):
        return {key: _portable(value, folder) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [_portable(value, folder) for value in content]
    return content
