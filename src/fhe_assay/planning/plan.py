"""Resolves a run's options into its plan: which cases there are, and which are left to run."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from fhe_assay.planning import declared, merging, targets
from fhe_assay.planning.draft import Draft
from fhe_assay.planning.expand import expand
from fhe_assay.planning.jobs import make_job, make_slot
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options, anchor_settings
from fhe_assay.planning.recall import recall_studies
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths, runs_in
from fhe_assay.records.titles import case_titles
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.base import Scale
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.plan import Job, Plan
from fhe_assay.schema.record import Machine, Record
from fhe_assay.system.errors import InputError, suggestion
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog


def plan_run(options: Options, *, resume: bool = True) -> Draft:
    """With `resume`, a `--remeasure` goes on from where an interrupted one stopped."""
    paths = options.paths
    before = store.read_manifest(paths)
    catalog.add_folders(options.study_path)
    recall_studies(paths, before)
    anchor_settings(options.backend_path)
    if options.threads and options.threads > options.most_threads:
        raise InputError(f"--threads: {options.threads} is over the {options.most_threads} cores")
    chosen = targets.resolve(options)
    _protect_reference(options, chosen)
    lineups = Lineups.find(options.backend, options.backend_path)
    scale = _scale(options, before)
    found = [
        c for study, names in chosen.items() for c in expand(study, names, scale, lineups, options)
    ]
    planned = [(candidate.case.identity(), candidate) for candidate in found]
    candidates = dict(planned)
    if options.backend and not candidates:
        raise InputError(f"--backend: these targets have no case on {', '.join(options.backend)}")
    before = before or Manifest(run=paths.run, scale=scale)
    manifest = merging.merged(before, chosen, planned, lineups)
    _require_studies(manifest)
    for study, names in chosen.items():
        declared.check(study, study.exhibits if study.own else names, manifest, options)
    own = next((study for study in chosen if study.own), None)
    study_files = merging.study_files(own, before, manifest, paths) if own else {}
    records, damaged = _stored(paths, manifest.cases)

    since = _remeasuring_since(paths, resume) if options.remeasure else ""
    jobs, skip_records = {}, {}
    for case_id, candidate in candidates.items():
        kept = _final_variants(records.get(case_id), since)
        left = [variant for variant in candidate.case.variants if variant not in kept]
        if left:
            jobs[case_id] = job = make_job(candidate, left, lineups.backends, options)
            if not job.variants:
                stored = records.get(case_id)
                records[case_id] = record = updated_record(job, stored, {})
                if stored is None or stored.variants != record.variants:
                    skip_records[case_id] = record
    running = {case_id: job for case_id, job in jobs.items() if job.variants}
    if not options.profile:
        _require_same_hardware(paths.run, running, records)

    titles = case_titles({case_id: each.case for case_id, each in candidates.items()})
    slots = {key: make_slot(job, titles[key], options) for key, job in running.items()}
    used = {name: lineups.backends[name] for slot in slots.values() for name in slot.backends}
    for backend in used.values():
        backend.check()
    plan = Plan(
        run=paths.run,
        made=datetime.now(UTC).isoformat(),
        targets={study.name: exhibits for study, exhibits in chosen.items()},
        targeted_cases=list(candidates),
        troubled=_troubled(candidates, records),
        slots=slots,
        backend_folders={name: str(backend.folder) for name, backend in used.items()},
        study_folders=catalog.added_folders(),
        made_in=str(paths.results.resolve()),
        remeasuring_since=since,
        on_cluster=bool(options.profile),
        memory_gb=options.memory,
    )
    warnings = [
        f"warning: {why}. It is set aside, to be measured again." for why in damaged.values()
    ]
    warnings += declared.doubts(manifest, chosen, options)
    return Draft(
        plan=plan,
        manifest=manifest,
        jobs=jobs,
        skip_records=skip_records,
        damaged=list(damaged),
        study_files=study_files,
        warnings=warnings + merging.departures(before, manifest, paths),
    )


def plan_report(options: Options) -> Draft:
    """Measure nothing, and draw all that the manifest holds."""
    paths = options.paths
    manifest = store.read_manifest(paths)
    if manifest is None:
        runs = runs_in(options.workdir)
        raise InputError(
            f"there is no run '{paths.run}' in {paths.results.parent.absolute()}: "
            f"{suggestion(paths.run, runs)}(runs there: {', '.join(runs) or 'none'}); "
            "make one with `assay run`"
        )
    recall_studies(paths, manifest)
    _require_studies(manifest)
    records, damaged = _stored(paths, manifest.cases)
    plan = Plan(
        run=paths.run,
        made=datetime.now(UTC).isoformat(),
        targets={name: list(entry.exhibits) for name, entry in manifest.studies.items()},
        targeted_cases=list(manifest.cases),
        troubled=bool(damaged) or _troubled(manifest.cases, records),
        study_folders=catalog.added_folders(),
        made_in=str(paths.results.resolve()),
    )
    warnings = [*declared.doubts(manifest, {}, options), *merging.later_edits(manifest, paths)]
    return Draft(plan=plan, manifest=manifest, warnings=warnings)


def exhibit_reading(case_id: str, options: Options) -> tuple[str, str]:
    """The study and exhibit through which a case that is asked for by name joins a run."""
    lineups = Lineups.find(options.backend, options.backend_path)
    scale = _scale(options, store.read_manifest(options.paths))
    for study, names in targets.resolve(options).items():
        for candidate in expand(study, names, scale, lineups, options):
            if candidate.case.identity() == case_id:
                return study.name, candidate.exhibits[0]
    raise InputError(
        f"{options.paths.record(case_id)}: today's sources and these options give no such case; "
        "a dry run (`snakemake --cores all -n`) names the records that are left to make"
    )


def _protect_reference(options: Options, studies: Iterable[catalog.Study]) -> None:
    if options.paths.results.resolve() != shipped("results/reference").resolve():
        return
    outside = [f"the study '{study.name}'" for study in studies if not study.built_in]
    outside += (f"the backend in '{folder}'" for folder in options.backend_path)
    if outside:
        raise InputError(
            f"--name: '{options.paths.run}' is the project's published run, which {outside[0]} "
            "cannot join; use another --name or --workdir"
        )


def _require_studies(manifest: Manifest) -> None:
    for name, entry in manifest.studies.items():
        catalog.stored_study(name, own=entry.own)


def _scale(options: Options, before: Manifest | None) -> Scale:
    if before and options.scale and options.scale != before.scale:
        raise InputError(
            f"--scale: the run '{options.paths.run}' is at scale {before.scale}, "
            f"not {options.scale}; use another --name"
        )
    return before.scale if before else options.scale or "quick"


def _remeasuring_since(paths: RunPaths, resume: bool) -> str:
    with suppress(OSError, InputError):
        last = store.read(Plan, paths.plan)
        ended = (paths.receipt("case", case_id).exists() for case_id in last.slots)
        if resume and last.remeasuring_since and not all(ended):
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


def _require_same_hardware(
    run: str, jobs: Mapping[str, Job], records: Mapping[str, Record]
) -> None:
    here = Machine.here()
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


def _troubled(targeted: Iterable[str], records: Mapping[str, Record]) -> bool:
    results = (r for i in targeted if i in records for r in records[i].variants.values())
    return any(result.status in ("wrong", "failed") for result in results)
