"""Ties the rules to the plan of a run."""

import math
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fhe_assay import store
from fhe_assay.errors import InputError
from fhe_assay.layout import PACKAGE, RunPaths
from fhe_assay.lifetime import lock_work_folder
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import Plan, plan_run
from fhe_assay.schema.base import SCALES, validated
from fhe_assay.schema.manifest import Agenda
from fhe_assay.workflow.drawing import Drawing, harness_sources

_OUTPUT = re.compile(r"(?:figures|results)/([^/]+)/(?:([^/]+/[^/.]+)|[^/]+)\.\w+")


class Wiring:
    """`assay` plans first and passes the run's folder as `planned`; else it happens here."""

    def __init__(self, config: Mapping[str, Any], cores: int | None, is_main: bool) -> None:
        given = {key.replace("-", "_"): value for key, value in config.items()}
        self._plan: Plan | None = None
        try:
            planned = given.pop("planned", "")
            given = _implied(sys.argv) | ({"cores": cores} if cores else {}) | given
            given |= {"name": Path(planned).name} if planned else _written_name(sys.argv)
            options = validated(Options, given, "--config")
            if is_main and not planned:
                self._plan = plan_run(options)
            self.agenda = (
                self._plan.agenda if self._plan else store.read(Agenda, options.paths.agenda)
            )
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            sys.exit(2)
        self.workdir = str(options.workdir.absolute())
        self.run, self.token = self.agenda.run, self.agenda.token
        self.paths = RunPaths(self.run)
        self._cores = cores or 1
        search = shlex.quote(str(PACKAGE.parent)) + '"${PYTHONPATH:+:$PYTHONPATH}"'
        self.job = f"PYTHONPATH={search} exec {shlex.quote(sys.executable)} -P -m fhe_assay.jobs"
        self.drawing = Drawing(self.agenda)

    def start(self) -> None:
        """Called only when jobs will really run, so a dry run writes nothing."""
        if self._plan:
            try:
                lock_work_folder(Path())
            except InputError as error:
                print(f"error: {error}", file=sys.stderr)
                sys.exit(2)
            self._plan.commit(self.paths)

    def stamp(self, stage: str, name: str) -> str:
        return str(self.paths.stamp(self.token, stage, name))

    def log(self, stage: str, name: str) -> str:
        return str(self.paths.log(stage, name))

    def goals(self) -> list[str]:
        checked = self.agenda.slots or self.agenda.troubled
        return self.drawing.goals() + ([self.stamp("status", "all")] if checked else [])

    def case_inputs(self, case_id: str) -> list[str]:
        slot = self.agenda.slots[case_id]
        fetched = [self.stamp("fetch", name) for name in slot.datasets]
        return fetched + [self.stamp("build", name) for name in slot.backends]

    def case_cores(self, case_id: str) -> int:
        """A timed job takes every core, which alone keeps other jobs from running beside it."""
        return max(1, math.ceil(self.agenda.slots[case_id].share * self._cores))

    def summary_inputs(self) -> list[str]:
        stamps = [self.stamp("case", case_id) for case_id in self.agenda.slots]
        stamps += [self.stamp("changed", "records")] if self.agenda.stale else []
        return stamps + harness_sources("analysis")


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
