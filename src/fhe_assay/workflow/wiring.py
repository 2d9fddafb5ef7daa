"""Ties the rules to the plan of a run."""

import atexit
import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from fhe_assay import storage, store
from fhe_assay.errors import AssayError, InputError
from fhe_assay.layout import RunPaths
from fhe_assay.lifetime import lock_before_planning, lock_work_folder
from fhe_assay.planning.options import Options
from fhe_assay.provision.locks import cache_in_use
from fhe_assay.running import scratch
from fhe_assay.schema.base import SCALES, validated
from fhe_assay.schema.manifest import Agenda
from fhe_assay.workflow.allocation import Allocation
from fhe_assay.workflow.drawing import Drawing, harness_sources
from fhe_assay.workflow.inline import run_inline
from fhe_assay.workflow.interpreter import python_settings

if TYPE_CHECKING:
    from fhe_assay.planning.plan import Plan

_OUTPUT = re.compile(r"(?:figures|results)/([^/]+)/(?:([^/]+/[^/.]+)|[^/]+)\.\w+")


class Wiring:
    """`assay` plans first and passes the run's folder as `planned`; else it happens here."""

    def __init__(self, config: Mapping[str, Any], cores: int | None, is_main: bool) -> None:
        given = {key.replace("-", "_"): value for key, value in config.items()}
        self._plan: Plan | None = None
        self._busy: InputError | None = None
        self._held = ExitStack()
        try:
            planned = given.pop("planned", "")
            given = _implied(sys.argv) | ({"cores": cores} if cores else {}) | given
            given |= {"name": Path(planned).name} if planned else _written_name(sys.argv)
            options = validated(Options, given, "--config")
            if is_main and not planned:
                self._plan = self._make_plan(options)
            self.agenda = (
                self._plan.agenda if self._plan else store.read(Agenda, options.paths.agenda)
            )
        except (AssayError, OSError) as error:
            _refuse(error)
        self.workdir = str(options.workdir.absolute())
        self.run, self.token = self.agenda.run, self.agenda.token
        self.paths = RunPaths(self.run)
        self.allocation = Allocation(self.agenda, cores or 1)
        settings = [f"{key}={shlex.quote(value)}" for key, value in python_settings().items()]
        start = f"exec {shlex.quote(sys.executable)} -P -m fhe_assay.jobs --parent {os.getpid()}"
        self.job = " ".join([*settings, start, *(["--defer"] if self.agenda.slots else [])])
        self.drawing = Drawing(self.agenda)

    def _make_plan(self, options: Options) -> "Plan":
        from fhe_assay.planning.plan import plan_run  # Slow to import, and `assay` has planned.

        try:
            lock_before_planning(options.workdir)
        except InputError as error:
            self._busy = error  # Only a dry run may go on, and we are not told whether it is one.
        return plan_run(options)

    def start(self) -> None:
        """Called only when jobs will really run, so a dry run writes nothing."""
        if self._busy:
            _refuse(self._busy)
        try:
            if self._plan:
                lock_work_folder(Path())
                self._plan.commit(self.paths)
            if self.agenda.slots:
                self._held.enter_context(cache_in_use())
        except (AssayError, OSError) as error:
            _refuse(error)
        scratch.sweep()

    def inline(self, stage: str, *names: str, log: str) -> None:
        run_inline(stage, self.paths, *names, log=Path(log), defer=bool(self.agenda.slots))

    def stamp(self, stage: str, name: str) -> str:
        return str(self.paths.stamp(self.token, stage, name))

    def log(self, stage: str, name: str) -> str:
        return str(self.paths.log(stage, name))

    def goals(self) -> list[str]:
        checked = self.agenda.slots or self.agenda.troubled
        status = [self.stamp("status", "all")] if checked else []
        return self._news() + self.drawing.goals() + status

    def case_inputs(self, case_id: str) -> list[str]:
        slot = self.agenda.slots[case_id]
        fetched = [self.stamp("fetch", name) for name in slot.datasets]
        return fetched + [self.stamp("build", name) for name in slot.backends]

    def summary_inputs(self) -> list[str]:
        """An input that is only missing does not make Snakemake remake a file that exists. So
        `all` asks for the stamps too, and a run for named files gets an input that is new."""
        inputs = self._news() + harness_sources("analysis")
        if self._plan and self._news():
            new = scratch.Scratch()
            atexit.register(new.remove)
            inputs.append(str(new.path))
        return inputs

    def _news(self) -> list[str]:
        stamps = [self.stamp("batch", first) for first in self.agenda.batches]
        return stamps + ([self.stamp("changed", "records")] if self.agenda.stale else [])


def _refuse(error: Exception) -> NoReturn:
    print(f"error: {storage.explain(error)}", file=sys.stderr)
    sys.exit(2 if isinstance(error, InputError) else 1)


def _written_name(words: Sequence[str]) -> dict[str, str]:
    """Snakemake would read a name such as 1.10 as the number 1.1."""
    pairs = (word.partition("=") for word in words)
    return {key: value for key, _, value in pairs if key == "name" and value}


def _implied(words: Sequence[str]) -> dict[str, Any]:
    """Files asked of Snakemake name their run and exhibits; a Snakefile is not told of them."""
    asked = [match for word in words if (match := _OUTPUT.fullmatch(word))]
    if not asked:
        return {}
    run, exhibits = asked[0][1], [match[2] for match in asked]
    implied = {"name": run, "targets": exhibits if all(exhibits) else []}
    return implied | ({"scale": run} if run in SCALES else {})
