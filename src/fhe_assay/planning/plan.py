"""Makes the plan of a run. Nothing in the work folder changes until the plan is committed."""

import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from fhe_assay import catalog, hardware, store
from fhe_assay.errors import InputError
from fhe_assay.layout import RunPaths
from fhe_assay.planning import batches, targets, triage
from fhe_assay.planning.expand import Candidate, expand
from fhe_assay.planning.offers import Offers
from fhe_assay.planning.options import Options, anchor_settings
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.base import MODEL_BACKEND, Scale
from fhe_assay.schema.manifest import Agenda, Job, Manifest, StudyEntry
from fhe_assay.schema.record import Record
from fhe_assay.titles import case_titles


@dataclass(frozen=True)
class Plan:
    manifest: Manifest
    agenda: Agenda
    jobs: Mapping[str, Job] = field(default_factory=dict)
    """Also those in which everything is skipped, which get no slot."""
    skip_records: Mapping[str, Record] = field(default_factory=dict)
    damaged: Mapping[str, str] = field(default_factory=dict)
    targets: Mapping[str, list[str]] = field(default_factory=dict)
    """The exhibits asked for, by study."""

    def commit(self, paths: RunPaths) -> None:
        """Write it; the caller holds the work folder's lock."""
        shutil.rmtree(paths.attempt, ignore_errors=True)
        for draft in (*paths.results.rglob(".*.part"), *paths.figures.rglob(".*.part")):
            draft.unlink()
        for case_id in self.damaged:
            paths.record(case_id).replace(paths.record(case_id).with_suffix(".damaged"))
        if store.read_manifest(paths) != self.manifest:
            store.write(paths.manifest, self.manifest)
        for case_id, record in self.skip_records.items():
            store.write(paths.record(case_id), record)
        for case_id in self.agenda.slots:
            # No job is read before the agenda is written, so none needs a slow atomic write.
            paths.job(case_id).parent.mkdir(parents=True, exist_ok=True)
            paths.job(case_id).write_text(self.jobs[case_id].model_dump_json(), encoding="utf-8")
        store.write(paths.agenda, self.agenda)


def plan_run(options: Options) -> Plan:
    anchor_settings()
    if options.threads and options.threads > options.most_threads:
        raise InputError(f"--threads: {options.threads} is over the {options.most_threads} cores")
    paths = options.paths
    chosen = targets.resolve(options)
    offers = Offers(catalog.backends(options.backend_path), options)
    before = store.read_manifest(paths)
    scale = _scale(options, before)
    found = [c for study, names in chosen.items() for c in expand(study, names, scale, offers)]
    ids = [candidate.case.identity() for candidate in found]
    candidates = dict(zip(ids, found, strict=True))
    if options.backend and not candidates:
        raise InputError(f"--backend: these targets have no case on {', '.join(options.backend)}")
    manifest = before or Manifest(run=paths.run, scale=scale)
    manifest = _merged(manifest, chosen, list(zip(ids, found, strict=True)), offers)
    records, damaged = _stored(paths, manifest.cases)

    since = _remeasuring_since(paths) if options.remeasure else ""
    jobs, skip_records = {}, {}
    for case_id, candidate in candidates.items():
        kept = _final_variants(records.get(case_id), since)
        left = [variant for variant in candidate.case.variants if variant not in kept]
        if left:
            jobs[case_id] = job = triage.make_job(candidate, left, offers)
            if not job.variants:
                stored = records.get(case_id)
                records[case_id] = record = updated_record(job, stored, {})
                if stored is None or stored.variants != record.variants:
                    skip_records[case_id] = record
    running = {case_id: job for case_id, job in jobs.items() if job.variants}
    if not options.profile:
        _require_same_hardware(paths.run, running, records)

    titles = case_titles({case_id: each.case for case_id, each in candidates.items()})
    slots = {key: triage.make_slot(job, titles[key], offers) for key, job in running.items()}
    used = {name: offers.backends[name] for slot in slots.values() for name in slot.backends}
    for backend in used.values():
        backend.check()
    agenda = _agenda(paths, manifest, candidates, records).model_copy(
        update={
            "slots": slots,
            "batches": batches.gather(running, slots, options),
            "remeasuring_since": since,
            "on_cluster": bool(options.profile),
            "memory_gb": options.memory,
            "backend_folders": {name: str(backend.folder) for name, backend in used.items()},
        }
        | ({"stale": True} if skip_records else {})
    )
    asked = {study.name: exhibits for study, exhibits in chosen.items()}
    return Plan(manifest, agenda, jobs, skip_records, damaged, asked)


def plan_report(paths: RunPaths) -> Plan:
    """Redraw everything from the manifest and the records."""
    manifest = store.read_manifest(paths)
    if manifest is None:
        runs = sorted(path.parent.name for path in paths.results.parent.glob("*/manifest.json"))
        raise InputError(
            f"there is no run '{paths.run}' in {paths.results.parent.absolute()} "
            f"(runs there: {', '.join(runs) or 'none'}); make one with `assay run`"
        )
    records, _ = _stored(paths, manifest.cases)
    agenda = _agenda(paths, manifest, manifest.cases, records).model_copy(update={"stale": True})
    return Plan(manifest, agenda, targets=agenda.exhibits)


def _scale(options: Options, before: Manifest | None) -> Scale:
    if before and options.scale and options.scale != before.scale:
        raise InputError(
            f"--scale: the run '{options.paths.run}' is at scale {before.scale}, "
            f"not {options.scale}; use another --name"
        )
    return before.scale if before else options.scale or "quick"


def _remeasuring_since(paths: RunPaths) -> str:
    with suppress(OSError, InputError):
        last = store.read(Agenda, paths.agenda)
        ended = (paths.stamp(last.token, "batch", first).exists() for first in last.batches)
        if last.remeasuring_since and not all(ended):
            return last.remeasuring_since
    return datetime.now(UTC).isoformat(timespec="seconds")


def _final_variants(record: Record | None, since: str) -> set[str]:
    if record is None:
        return set()
    recent = [attempt.started > since for attempt in record.attempts]
    return {name for name, r in record.variants.items() if r.final and recent[r.attempt]}


def _stored(paths: RunPaths, case_ids: Iterable[str]) -> tuple[dict[str, Record], dict[str, str]]:
    records, damaged = {}, {}
    for case_id in case_ids:
        try:
            if record := store.read_record(paths, case_id):
                records[case_id] = record
        except store.Damaged as error:
            damaged[case_id] = str(error)
    return records, damaged


def _merged(
    before: Manifest,
    chosen: Mapping[catalog.Study, list[str]],
    planned: list[tuple[str, Candidate]],
    offers: Offers,
) -> Manifest:
    """Targets replace their earlier cases, except on backends that this run leaves out."""

    def left_out(case_id: str) -> bool:
        names = tuple(before.cases[case_id].backends)
        absent = not set(names) <= {MODEL_BACKEND, *offers.backends}
        return absent or not offers.selected(names)

    studies = dict(before.studies)
    for study, names in chosen.items():
        exhibits = dict(studies[study.name].exhibits) if study.name in studies else {}
        for name in names:
            earlier = exhibits.get(name, [])
            fresh = [i for i, c in planned if c.case.study == study.name and name in c.exhibits]
            merged = list(dict.fromkeys(fresh + list(filter(left_out, earlier))))
            partial = len(merged) > len(set(fresh))
            exhibits[name] = earlier if partial and set(merged) == set(earlier) else merged
        in_order = {name: exhibits[name] for name in study.exhibits if name in exhibits}
        studies[study.name] = StudyEntry(
            title=study.title, paper=study.paper, own=study.own, exhibits=in_order
        )
    known = before.cases | {case_id: candidate.case for case_id, candidate in planned}
    studies = dict(sorted(studies.items()))
    read = (i for entry in studies.values() for ids in entry.exhibits.values() for i in ids)
    return before.model_copy(update={"studies": studies, "cases": {i: known[i] for i in read}})


def _require_same_hardware(
    run: str, jobs: Mapping[str, Job], records: Mapping[str, Record]
) -> None:
    here = hardware.describe()
    timing = {job.case.study for job in jobs.values() if job.timed}
    for case_id, record in records.items():
        if record.case.study not in timing or (case_id in jobs and jobs[case_id].remeasure):
            continue
        for result in record.variants.values():
            there = record.attempts[result.attempt].machine
            if there.label != here.label and result.final and result.basis == "measured":
                raise InputError(
                    f"the study '{record.case.study}' of run '{run}' was timed on other hardware "
                    f"({there.cpu}, {there.cores} cores, {there.memory_gb} GB). Times of two "
                    "machines are never pooled: use another --name, or --remeasure the study"
                )


def _agenda(
    paths: RunPaths, manifest: Manifest, targeted: Iterable[str], records: Mapping[str, Record]
) -> Agenda:
    results = (r for i in targeted if i in records for r in records[i].variants.values())
    summarised = paths.summarised.read_text(errors="replace") if paths.summarised.exists() else ""
    drawable = {
        name: [e for e in entry.exhibits if e in catalog.stored_study(name, own=entry.own).exhibits]
        for name, entry in manifest.studies.items()
    }
    return Agenda(
        run=paths.run,
        token=secrets.token_hex(4),
        exhibits=drawable,
        own_studies=[name for name, entry in manifest.studies.items() if entry.own],
        targeted_cases=list(targeted),
        stale=summarised != store.fingerprint(paths, manifest),
        troubled=any(result.status in ("wrong", "failed") for result in results),
    )
