"""A plan with all that it will write. Nothing in the work folder changes until it is committed."""

import json
import shutil

from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import Model
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.plan import Job, Plan
from fhe_assay.schema.record import Record
from fhe_assay.system.files import write_atomically


class Draft(Model):
    plan: Plan
    manifest: Manifest
    jobs: dict[str, Job] = {}
    """Also those in which everything is skipped, which get no slot."""
    skip_records: dict[str, Record] = {}
    damaged: list[str] = []
    study_files: dict[str, str] = {}
    warnings: list[str] = []

    def commit(self, paths: RunPaths) -> None:
        """The caller holds the work folder's lock."""
        shutil.rmtree(paths.attempt, ignore_errors=True)
        for part in (*paths.results.rglob(".*.part"), *paths.figures.rglob(".*.part")):
            part.unlink()
        for case_id in self.damaged:
            paths.record(case_id).replace(paths.record(case_id).with_suffix(".damaged"))
        if store.read_manifest(paths) != self.manifest:
            store.write(paths.manifest, self.manifest)
        if self.study_files:
            write_atomically(paths.study_files, json.dumps(self.study_files))
        for case_id, record in self.skip_records.items():
            store.write(paths.record(case_id), record)
        for case_id in self.plan.slots:
            # No job is read before the plan is written, so none needs a slow atomic write.
            paths.jobs.mkdir(parents=True, exist_ok=True)
            paths.job(case_id).write_text(self.jobs[case_id].model_dump_json(), encoding="utf-8")
        write_atomically(paths.plan, self.plan.model_dump_json())
