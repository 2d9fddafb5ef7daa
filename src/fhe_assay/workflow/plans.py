"""Gets each run's plan for Snakemake: read, where `assay` has made it, or made as files are asked
for, so that a run holds only the exhibits that were wanted of it."""

import functools
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fhe_assay.planning.options import Options, anchor_settings
from fhe_assay.planning.recall import recall_studies
from fhe_assay.provision import disks
from fhe_assay.provision.locks import cache_in_use
from fhe_assay.records import store
from fhe_assay.records.folder import lock_before_planning, lock_work_folder, undo_future_dates
from fhe_assay.records.paths import RunPaths
from fhe_assay.running import scratch
from fhe_assay.schema.base import SCALES, validated
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.plan import Plan
from fhe_assay.system.errors import AssayError, InputError
from fhe_assay.workflow.backups import exempt_records
from fhe_assay.workflow.jobs import stages
from fhe_assay.workload import catalog

_STARTING_FOLDER = "ASSAY_STARTED_IN"


@dataclass(frozen=True)
class Planned:
    paths: RunPaths
    plan: Plan
    manifest: Manifest
    stored: Manifest | None
    """The manifest that is on disk until the job `plan` has run."""
    rewritten: frozenset[str] = frozenset()
    """The cases whose records that job writes or sets aside."""
    draft: Path | None = None


@contextmanager
def refusing() -> Iterator[None]:
    """One message and `assay`'s exit status, where Snakemake would show a traceback."""
    try:
        yield
    except (AssayError, OSError) as error:
        print(f"error: {disks.explain(error)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


class Plans:
    def __init__(self, workflow: Any, config: Mapping[str, Any], prefix: Path) -> None:
        given = {key.replace("-", "_"): value for key, value in config.items()}
        # `assay` passes the folder of the run that it has planned.
        planned = given.pop("planned", "")
        self._only_drawing = given.pop("only_drawing", False) if planned else False
        if planned:
            given["name"] = Path(planned).name
        elif isinstance(given.get("name"), int | float):
            given["name"] = _name_as_written(workflow) or given["name"]
        cores = workflow.resource_settings.cores
        options = validated(Options, ({"cores": cores} if cores else {}) | given, "--config")
        self.run = options.paths.run
        if workflow.is_main_process:
            os.environ[_STARTING_FOLDER] = str(Path.cwd())
        # Planning, and a cluster's job step, come after the change to the work folder.
        with chdir(os.environ.get(_STARTING_FOLDER, ".")):
            self.workdir = str(options.workdir.absolute()) if "workdir" in given else ""
            self._options = options.anchored().model_copy(update={"workdir": prefix})
        self._workflow = workflow
        self._from_assay = bool(planned)
        self._committed = bool(planned) or not workflow.is_main_process
        self._plans: dict[str, Planned] = {}
        self._wanted: dict[str, list[str]] = {}
        self._whole: set[str] = set()
        self._record_named = False
        self._held = ExitStack()
        in_plan = store.read(Plan, self._options.paths.plan).study_folders if planned else {}
        catalog.add_folders([*self._options.study_path, *map(Path, in_plan.values())])
        anchor_settings(self._options.backend_path)

    def backend_folders(self) -> list[Path]:
        if self._from_assay:
            plan = store.read(Plan, self._options.paths.plan)
            return list(map(Path, plan.backend_folders.values()))
        return self._options.backend_path

    def latest(self, run: str) -> Planned:
        return self._plans.get(run) or self.whole(run)

    def whole(self, run: str) -> Planned:
        """With all the targets of `--config`."""
        if run not in self._whole:
            self._take_in_named_files(run)
            self._whole.add(run)
            with refusing():
                self._plans[run] = self._read(run) if self._committed else self._make(run)
        return self._plans[run]

    def with_exhibit(self, run: str, study: str, name: str) -> Planned:
        if self._committed:
            return self.whole(run)
        if planned := self._plans.get(run):
            entry = planned.manifest.studies.get(study)
            # The report draws a run's earlier targets from the records that they have.
            earlier = run in self._whole and entry and name in entry.exhibits
            if earlier or name in planned.plan.targets.get(study, ()):
                return planned
        self._wanted.setdefault(run, []).append(f"{study}/{name}")
        with refusing():
            if run in self._whole:  # Its summary and report would not wait for the new cases.
                raise InputError(
                    f"{study}/{name} is wanted beside the summary or report of the run '{run}', "
                    "and is not among its `targets`: add it there"
                )
            self._plans[run] = self._make(run)
        return self._plans[run]

    def with_case(self, run: str, case_id: str) -> Planned:
        if self._committed:
            return self.whole(run)
        planned = self._plans.get(run)
        if planned and (case_id in planned.plan.slots or case_id in planned.plan.targeted_cases):
            return planned
        from fhe_assay.planning.plan import exhibit_reading

        self._record_named = True
        with refusing():
            return self.with_exhibit(run, *exhibit_reading(case_id, self._options_of(run)))

    def _take_in_named_files(self, run: str) -> None:
        """Snakemake comes to a command's targets in any order, and the whole must hold them all."""
        paths = RunPaths(run, self._options.workdir.absolute())
        for target in () if self._committed else sorted(self._workflow.dag_settings.targets):
            path = Path(target).absolute()
            if path.parent.parent == paths.figures:
                self.with_exhibit(run, path.parent.name, path.stem)
            elif path == paths.record(path.stem):
                self.with_case(run, path.stem)

    def _read(self, run: str) -> Planned:
        paths = RunPaths(run, self._options.workdir)
        manifest = store.read(Manifest, paths.manifest)
        recall_studies(paths, manifest)
        plan = store.read(Plan, paths.plan)
        if self._only_drawing:  # The verdict still reads the plan on disk, and misses its cases.
            plan = plan.model_copy(update={"slots": {}, "troubled": True})
        planned = Planned(paths, plan, manifest, manifest)
        self._prepare(planned)
        return planned

    def _make(self, run: str) -> Planned:
        from fhe_assay.planning.plan import plan_run  # Slow to import, and `assay` has planned.

        options = self._options_of(run)
        if self._executing:
            lock_before_planning(options.workdir)
        wanted = self._wanted.get(run, [])
        if run not in self._whole:
            options = options.model_copy(update={"targets": wanted})
        elif options.named_targets or options.config:
            options = options.model_copy(update={"targets": options.named_targets + wanted})
        # A plan for one record leaves its neighbours undone, and would pass for interrupted.
        draft, paths = plan_run(options, resume=not self._record_named), options.paths
        if self._executing:
            lock_work_folder(options.workdir)
            undo_future_dates(paths)
        for warning in draft.warnings:
            print(warning, file=sys.stderr)
        path = self._drafts / f"{run}.json"
        path.write_text(draft.model_dump_json(), encoding="utf-8")
        rewritten = frozenset((*draft.skip_records, *draft.damaged))
        stored = store.read_manifest(paths)
        plan = draft.plan
        if self._inspecting:  # Or `--delete-all-output` would take an open record's final variants.
            slots = {i: slot for i, slot in plan.slots.items() if not paths.record(i).exists()}
            plan = plan.model_copy(update={"slots": slots})
        planned = Planned(paths, plan, draft.manifest, stored, rewritten, path)
        self._prepare(planned)
        return planned

    def _options_of(self, run: str) -> Options:
        changes: dict[str, object] = {"name": run, "dry_run": not self._executing}
        if run in SCALES and run != self.run:
            changes["scale"] = self._options.scale or run
        if self._workflow.non_local_exec:
            changes["profile"] = self._options.profile or "cluster"
        return self._options.model_copy(update=changes)

    def _prepare(self, planned: Planned) -> None:
        stages.hand_on(catalog.added_folders().values())
        exempt_records(self._workflow.persistence, planned.paths)
        if not (self._executing and self._workflow.is_main_process):
            return
        if self._workflow.non_local_exec and not self._workflow.execution_settings.keep_incomplete:
            raise InputError(
                "on a cluster, give Snakemake --keep-incomplete: without it, a job that dies "
                "may take its case's earlier record with it"
            )
        if planned.plan.slots:
            self._held.enter_context(cache_in_use())
        scratch.sweep()

    @property
    def _executing(self) -> bool:
        return not (self._inspecting or self._workflow.dryrun)

    @property
    def _inspecting(self) -> bool:
        """For `--dag`, `--summary`, `--report` and the like."""
        return self._workflow.executor_plugin is None

    @functools.cached_property
    def _drafts(self) -> Path:
        """On the work folder's disk, whose clock dates the files that depend on a draft."""
        folder = tempfile.TemporaryDirectory(prefix="drafts-", dir=Path(".snakemake").absolute())
        return Path(self._held.enter_context(folder))


def _name_as_written(workflow: Any) -> str:
    """Snakemake reads a name such as 1.10 as the number 1.1."""
    pairs = (word.partition("=") for word in workflow.config_settings.config_args or ())
    return next((value for key, _, value in pairs if key == "name"), "")
