"""Finds recorded unit costs: this machine's, and the reference run's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from fhe_assay.analysis.marks import Mark, in_order, marks_of
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records import store
from fhe_assay.records.paths import REFERENCE, RunPaths
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.record import Attempt, Machine
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped


@dataclass(frozen=True)
class Origin:
    runs: list[str]
    this_machine: bool
    cpu: str


class _Timed(NamedTuple):
    run: str
    row: Row
    attempt: Attempt


@dataclass(frozen=True, eq=False)
class Source:
    """The records of one machine; times of different machines are never pooled."""

    runs: Sequence[Run]
    machine: str | None
    """Its label; None stands for the machine of each workload's newest record."""
    _read: dict[str, list[_Timed]] = field(default_factory=dict)
    """Of every machine, for the workloads that were asked for; the newest last."""

    def __call__(self, workload: str) -> list[Row]:
        if workload not in self._read:
            self._read[workload] = sorted(self._timed(workload), key=lambda t: t.attempt.started)
        return [each.row for each in self._used(workload)]

    def unmixed(self) -> "Source":
        """Itself, unless it answered from several machines: then the one with most workloads."""
        if len({each.attempt.machine.label for each in self._used(*self._read)}) <= 1:
            return self
        timed = [(each.attempt, name) for name, read in self._read.items() for each in read]
        covered = Counter(label for label, _ in {(a.machine.label, name) for a, name in timed})
        best = max((a for a, _ in timed), key=lambda a: (covered[a.machine.label], a.started))
        return replace(self, machine=best.machine.label)

    def describe(self) -> Origin:
        """Where the rows that were asked for came from."""
        used = list(self._used(*self._read))
        machine, runs = used[0].attempt.machine, sorted({each.run for each in used})
        return Origin(runs, machine.label == Machine.here().label, machine.cpu)

    def marks(self, backend: str) -> list[Mark]:
        """Of the builds that gave this backend, or pair of them, its unit costs."""
        names, rows = backend.split("+"), (each.row for each in self._used(*self._read))
        return in_order(marks_of(row.builds[n] for row in rows for n in names if n in row.builds))

    def _used(self, *workloads: str) -> Iterator[_Timed]:
        for read in filter(None, map(self._read.get, workloads)):
            label = self.machine or read[-1].attempt.machine.label
            yield from (each for each in read if each.attempt.machine.label == label)

    def _timed(self, workload: str) -> Iterator[_Timed]:
        for run in self.runs:
            cases = run.manifest.cases
            wanted = [
                case_id
                for case_id, case in cases.items()
                if (case.workload, case.threads) == (workload, 1) and case.backend != MODEL_BACKEND
            ]
            for row in run.rows(wanted):
                timed = row.status == "ok" and row.result.basis != "simulated"
                misleading = marks_of(row.builds.values()) & {"unencrypted", "unoptimised"}
                if timed and row.attempt and not misleading:
                    yield _Timed(run.paths.run, row, row.attempt)


def sources(workdir: Path, name: str | None) -> list[Source]:
    """In order of preference. A named run is the only source, whatever its machine."""
    folders = sorted(path.parent for path in workdir.glob("results/*/manifest.json"))
    local = {folder.name: RunPaths(folder.name, workdir) for folder in folders}
    bundled = RunPaths(REFERENCE, shipped())
    known = ({REFERENCE: bundled} if bundled.manifest.exists() else {}) | local
    if name is not None:
        if name not in known:
            raise InputError(f"--name: {unknown('run', name, known)}")
        return [Source(list(_runs([known[name]])), None)]
    runs = list(_runs(list(known.values())))
    reference = [run for run in runs if run.paths.run == REFERENCE]
    return [Source(runs, Machine.here().label), Source(reference, None)]


def _runs(places: list[RunPaths]) -> Iterator[Run]:
    for paths in places:
        if manifest := store.read_manifest(paths):
            yield Run(paths, manifest, manifest.cases)
