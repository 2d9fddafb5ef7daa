"""`assay study new`: a copy of the template, under a new name."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from fhe_assay.records.paths import REPORT_FILES
from fhe_assay.system.errors import InputError
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog

# A case's id holds the name twice, in its workload and its backend, and has 80 characters.
_LONGEST_NAME = 29
_PLACEHOLDER = re.compile("my-study|my-workload|my_workload")


def write_study(name: str, parent: Path) -> Path:
    if not re.fullmatch(rf"[A-Za-z0-9][A-Za-z0-9_.-]{{0,{_LONGEST_NAME - 1}}}", name):
        raise InputError(
            f"{name!r} is no name for a new study: one has up to {_LONGEST_NAME} letters from A "
            "to Z, digits, '_', '.' and '-', and starts with a letter or digit"
        )
    # Named after the study, so that two copies can be in one run.
    workload = re.sub("[_.]", "-", name)
    taken: dict[str, Iterable[str]] = {
        "a study": catalog.studies(),
        "a workload": catalog.workload_modules(),
        "a run's own file or folder": (*REPORT_FILES, "results", "figures"),
    }
    for kind, names in taken.items():
        if {name.casefold(), workload.casefold()} & set(map(str.casefold, names)):
            raise InputError(f"'{name}' is taken by {kind}; choose another name")
    words = {"my-study": name, "my-workload": workload, "my_workload": workload.replace("-", "_")}

    def renamed(text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: words[match[0]], text)

    folder, template = parent / name, shipped("templates/study")
    try:
        folder.mkdir()
    except FileExistsError:
        raise InputError(f"'{folder}' exists already, and was left as it is") from None
    try:
        for source in template.rglob("*"):
            if source.is_file() and "__pycache__" not in source.parts:
                target = folder / renamed(str(source.relative_to(template)))
                target.parent.mkdir(exist_ok=True)
                target.write_text(renamed(source.read_text(encoding="utf-8")), encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
