"""One life of the backend processes that a group of variants shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any

from fhe_assay.running.connection import Connection, Launch
from fhe_assay.running.plausibility import key_fault
from fhe_assay.running.privacy import Screen
from fhe_assay.running.scratch import Scratch
from fhe_assay.schema.metrics import Metric
from fhe_assay.schema.plan import Job
from fhe_assay.schema.protocol import Key, SetupRequest
from fhe_assay.system import hardware
from fhe_assay.system.errors import BackendError, Vetted
from fhe_assay.workload.contract import Task, Workload


@dataclass(frozen=True)
class Stage:
    """All that running a case needs."""

    job: Job
    workload: Workload[Any]
    task: Task[Any]
    launches: Mapping[str, Launch]
    """By role; empty for the backend `model`."""
    must_report_keys: bool
    log: IO[bytes]
    """For the harness's own lines, which are screened already."""
    log_name: str
    backend_log: IO[bytes]
    screen: Screen


def _keys(channel: Connection, variant: str) -> list[Key]:
    return [key for owner in (None, variant) for key in channel.keys.get(owner, [])]


class Session:
    def __init__(self, stage: Stage, variants: list[str]) -> None:
        self.variants = variants
        self.warmed: set[str] = set()
        self._timed = stage.job.timed
        self._folder = Scratch()
        self.scratch = self._folder.path
        self.channels: dict[str, Connection] = {}
        case, spoken = stage.job.case, stage.workload.speaks
        if spoken:
            named = stage.workload.variants
            variants = list(dict.fromkeys(named[name].sent_as or name for name in variants))
        for role, launch in stage.launches.items():
            opening = SetupRequest(
                workload=spoken or case.workload,
                role=role,
                variants=variants,
                threads=case.threads,
                params=case.params,
                args={},
                inputs={},
            )
            folder = self.scratch / role
            self.channels[role] = Connection(
                launch, opening, folder, stage.backend_log, stage.job.timeout, stage.screen.text
            )

    def keys(self, variant: str) -> list[Key]:
        return [key for channel in self.channels.values() for key in _keys(channel, variant)]

    def kernel(self, variant: str) -> str:
        named = (c.kernels.get(variant) or c.kernels.get(None) for c in self.channels.values())
        return ", ".join(filter(None, named))

    def check_keys(self, variant: str, ring_degree: int | None) -> None:
        for channel in self.channels.values():
            if fault := key_fault(_keys(channel, variant), ring_degree, encrypts=channel.encrypts):
                raise BackendError(Vetted(f"{channel.name} reports {fault}"))

    def close(self) -> dict[str, Metric]:
        """Let the backends exit, and give their peak memory."""
        endings = {role: channel.close() for role, channel in self.channels.items()}
        self._folder.remove()
        for role, ending in endings.items():
            if ending.status:
                name = self.channels[role].name
                raise BackendError(Vetted(f"{name} {ending} after its last reply"))
        peaks = {f"{role}_peak_memory": ending.peak_bytes or 0 for role, ending in endings.items()}
        largest = max(peaks.values()) if peaks else hardware.own_peak_bytes()
        notes = (
            "" if self._timed else "of the model or simulator",
            "shared by the variants of one process" if len(self.variants) > 1 else "",
        )
        note = Vetted(", ".join(filter(None, notes)))
        named = (peaks if len(peaks) > 1 else {}) | ({"peak_memory": largest} if largest else {})
        return {name: Metric(size, "B", "measured", "max", note) for name, size in named.items()}

    def abandon(self) -> None:
        for channel in self.channels.values():
            channel.close(0)
        self._folder.remove()
