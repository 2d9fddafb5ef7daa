"""Finds recorded unit costs: this machine's, and the reference run's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fhe_assay.analysis.marks import Mark, in_order, marks_of
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.record import Machine
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped

REFERENCE = "reference"


@dataclass(frozen=True)
class Origin:
    runs: list[str]
    this_machine: bool
    cpu: str


@dataclass(frozen=True, eq=False)
class Source:
    """The records of one machine; times of different machines are never pooled."""

    runs: Sequence[Run]
    machine: str | None
    """Its label; None stands for the machine of the newest record."""
    _read: dict[str, list[tuple[str, Row]]] = field(default_factory=dict)

    def __call__(self, workload: str) -> list[Row]:
        if workload not in self._read:
            self._read[workload] = self._timed_rows(workload)
        return [row for _, row in self._read[workload]]

    def describe(self) -> Origin:
        """Where the rows that were asked for came from."""
        used = [entry for rows in self._read.values() for entry in rows]
        machine = next(row.attempt.machine for _, row in used if row.attempt)
        runs = sorted({run for run, _ in used})
        return Origin(runs, machine.label == Machine.here().label, machine.cpu)

    def marks(self, backend: str) -> list[Mark]:
        """Of the builds that gave this backend, or pair of them, its unit costs."""
        names, rows = backend.split("+"), (row for used in self._read.values() for _, row in used)
        return in_order(marks_of(row.builds[n] for row in rows for n in names if n in row.builds))

    def _timed_rows(self, workload: str) -> list[tuple[str, Row]]:
        found = []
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
                    found.append((row.attempt.started, row.attempt.machine.label, run, row))
        found.sort(key=lambda entry: entry[0])
        machine = self.machine or (found[-1][1] if found else None)
        return [(run.paths.run, row) for _, label, run, row in found if label == machine]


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
