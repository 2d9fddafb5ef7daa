"""Remembers which records a summary or a table was made from, by their contents."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.system.files import write_atomically


@dataclass(frozen=True)
class Reading:
    """That of one exhibit, or by default of the whole run."""

    study: str = ""
    exhibit: str = ""

    def case_ids(self, manifest: Manifest) -> list[str]:
        if not self.study:
            return list(manifest.cases)
        entry = manifest.studies.get(self.study)
        own = entry.exhibits.get(self.exhibit, []) if entry else []
        # A modelled time's interval comes from other cases, if the run has them.
        checked = entry.predicting or () if entry else ()
        cases = (manifest.cases[case_id] for case_id in own)
        models = {case.backend: case for case in cases if case.workload in checked}
        checks = (case_id for case in models.values() for case_id in manifest.model_checks(case))
        return list(dict.fromkeys([*own, *checks]))

    def selection(self, manifest: Manifest | None) -> str:
        """The part of the manifest that matters to it."""
        if manifest is None:
            return ""
        if self.study:
            entry = manifest.studies.get(self.study)
            declared = entry and entry.declared and entry.declared.model_dump_json()
            return json.dumps([manifest.scale, self.case_ids(manifest), declared])
        return manifest.model_dump_json(exclude={"cases"})

    def is_done(self, paths: RunPaths, manifest: Manifest) -> bool:
        path = self._path(paths)
        return path.exists() and path.read_bytes() == self._digest(paths, manifest)

    def mark_done(self, paths: RunPaths, manifest: Manifest) -> None:
        write_atomically(self._path(paths), self._digest(paths, manifest))

    def _digest(self, paths: RunPaths, manifest: Manifest) -> bytes:
        digest = hashlib.sha256(self.selection(manifest).encode())
        for case_id in self.case_ids(manifest):
            path = paths.record(case_id)
            digest.update(path.read_bytes() if path.exists() else b"absent")
        return digest.hexdigest().encode()

    def _path(self, paths: RunPaths) -> Path:
        if self.study:
            return paths.handover("tables", self.study, self.exhibit, "digest")
        return paths.drawn / "summary.digest"
