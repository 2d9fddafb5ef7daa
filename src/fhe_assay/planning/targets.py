"""Resolves the targets of a run to studies and exhibits."""

import shlex
from pathlib import Path

from fhe_assay.planning.options import Options
from fhe_assay.records.paths import REPORT_FILES
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.workload import catalog
from fhe_assay.workload.folders import study_files


def resolve(options: Options) -> dict[catalog.Study, list[str]]:
    targets = list(options.named_targets)
    known = dict(catalog.studies())
    for name in (name for name in catalog.added_folders() if not known[name].exhibits):
        raise InputError(f"{known[name].config_paths[0]}: exhibits: give at least one")
    if options.config:
        own = _own_study(options.config)
        known[own.name] = own
        if not any(target.partition("/")[0] == own.name for target in targets):
            targets.append(own.name)
    for target in targets:
        study = known.get(target.partition("/")[0])
        near = [f"{study.name}/{e}" for e in study.exhibits] if study else known
        if target.rstrip("/") not in (*known, *near):
            hint = "" if study else _folder_hint(target)
            raise InputError(unknown("target", target, near) + hint)
    wanted = {target.rstrip("/") for target in targets or known.keys() - catalog.added_folders()}
    # Only the files of these studies are read.
    named = {target.partition("/")[0] for target in wanted}
    chosen = {
        study: [e for e in study.exhibits if name in wanted or f"{name}/{e}" in wanted]
        for name, study in known.items()
        if name in named
    }
    return {study: exhibits for study, exhibits in chosen.items() if exhibits}


def _folder_hint(target: str) -> str:
    """A new study's folder has its name, and is easily taken for a target."""
    for folder in (target, target.partition("/")[0]):
        if study_files(Path(folder, "configs")):
            return f"; for the study in that folder, give --study-path {shlex.quote(folder)}"
    return ""


def _own_study(path: Path) -> catalog.Study:
    config = load(StudyFile, path)
    if config.study in catalog.studies():
        kind = (
            "the study of a --study-path"
            if config.study in catalog.added_folders()
            else "a built-in study"
        )
        raise InputError(f"{path}: study: '{config.study}' is {kind}; use another name")
    if config.study.casefold() in map(str.casefold, REPORT_FILES):
        raise InputError(f"{path}: study: '{config.study}' names a file of the report; rename it")
    if not config.experiments:
        raise InputError(f"{path}: experiments: give at least one")
    return catalog.own_study(config.study, path)
