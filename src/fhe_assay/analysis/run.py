"""A stored run: its manifest, and its records as rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fhe_assay.analysis.model_error import log_errors
from fhe_assay.analysis.results import Results, Row
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Attempt, Case, VariantResult
from fhe_assay.workload import catalog
from fhe_assay.workload.security import judge_keys


@dataclass(frozen=True)
class Run:
    paths: RunPaths
    manifest: Manifest
    case_ids: Iterable[str]
    _kept: dict[str, list[Row]] = field(default_factory=dict, init=False)
    """The rows that exhibits have read, by case."""
    _checks: dict[tuple[str, ...], list[float]] = field(default_factory=dict, init=False)

    def rows(self, case_ids: Iterable[str] | None = None) -> Iterator[Row]:
        """Records are read as they are needed, so that a large run needs little memory."""
        for case_id in self.case_ids if case_ids is None else case_ids:
            case = self.manifest.cases[case_id]
            absent = VariantResult(status="skipped", reason="not run yet")
            try:
                record = store.read_record(self.paths, case_id)
            except store.Damaged:
                reason = "its record is damaged; `assay run` measures it again"
                record, absent = None, VariantResult(status="failed", reason=reason)
            for variant in case.variants:
                result = record.variants[variant] if record else absent
                attempt = record.attempts[result.attempt] if record else None
                yield Row(case_id, case, variant, _judged(result, attempt), attempt, self._errors)

    def _errors(self, case: Case) -> list[float]:
        key = case.study, case.workload, case.backend
        if key not in self._checks:
            rows = self.rows(self.manifest.model_checks(case))
            self._checks[key] = log_errors(row.result for row in rows)
        return self._checks[key]

    def study(self, name: str) -> catalog.Study:
        entry = self.manifest.studies[name]
        return catalog.stored_study(name, own=entry.own, declared=entry.declared)

    def results(self, study: str, exhibit: str) -> Results:
        rows = []
        for case_id in self.manifest.studies[study].exhibits[exhibit]:
            if case_id not in self._kept:
                self._kept[case_id] = list(self.rows([case_id]))
            rows += self._kept[case_id]
        written = self.study(study)
        claims = {claim.id: claim for g in written.claim_groups for claim in g.items}
        return Results(self.paths.run, self.manifest.scale, study, rows, claims, written.facts)


def _judged(result: VariantResult, attempt: Attempt | None) -> VariantResult:
    """With today's security verdict. Keys say nothing of backends that work in cleartext."""
    builds = attempt.backends.values() if attempt else ()
    cleartext = builds and not any(build.encrypts for build in builds)
    verdict, why = judge_keys(() if cleartext else result.keys)
    if result.leak:
        verdict, why = "broken", result.leak
    return result.model_copy(update={"security": verdict, "security_note": why})


def load_run(paths: RunPaths, case_ids: Iterable[str] | None = None) -> Run:
    manifest = store.read(Manifest, paths.manifest)
    return Run(paths, manifest, manifest.cases if case_ids is None else case_ids)
