"""Finds the folders of a run's earlier studies again, so that they stay in its report."""

from contextlib import suppress
from pathlib import Path

from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.plan import Plan
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog
from fhe_assay.workload.folders import StudyFolder


def recall_studies(paths: RunPaths, manifest: Manifest | None) -> None:
    for name, folder in _last_folders(paths).items() if manifest and _lacks(manifest) else ():
        with suppress(InputError):  # Planning says what to give.
            if name not in catalog.studies() and StudyFolder.read(Path(folder)).name == name:
                catalog.add_folders([Path(folder)])


def _lacks(manifest: Manifest) -> bool:
    studies = {name for name, entry in manifest.studies.items() if not entry.own}
    workloads = {case.workload for case in manifest.cases.values()}
    return bool(studies - catalog.studies().keys() or workloads - catalog.workload_modules().keys())


def _last_folders(paths: RunPaths) -> dict[str, str]:
    """None for a run that was copied here: nobody has asked for the code that it names."""
    with suppress(OSError, InputError):
        plan = store.read(Plan, paths.plan)
        if plan.made_in == str(paths.results.resolve()):
            return plan.study_folders
    return {}
