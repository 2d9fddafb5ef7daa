"""What a batch of cases asks of the scheduler."""

import math

from fhe_assay.schema.manifest import Agenda, Slot

# Forecasts are rough, and a job also holds Snakemake and the harness.
_MEMORY_MARGIN, _HARNESS_GB = 1.25, 1
_TIME_MARGIN, _START_MINUTES = 3, 10


class Allocation:
    """A batch is named by its first case; `attempt` counts Snakemake's tries from 1."""

    def __init__(self, agenda: Agenda, cores: int) -> None:
        self._agenda, self._cores = agenda, cores

    def threads(self, batch: str) -> int:
        """Locally a timed job takes every core, which alone keeps other jobs from its side."""
        slot = self._agenda.slots[batch]
        return slot.threads if self._agenda.on_cluster else math.ceil(slot.share * self._cores)

    def memory_mb(self, batch: str, attempt: int) -> int:
        forecast = max(slot.memory_gb for slot in self._slots(batch))
        asked = (_MEMORY_MARGIN * forecast + _HARNESS_GB) * attempt
        return math.floor(1024 * min(asked, self._agenda.memory_gb))

    def minutes(self, batch: str, attempt: int) -> int:
        forecast = sum(slot.seconds for slot in self._slots(batch)) / 60
        return math.ceil(_TIME_MARGIN * forecast + _START_MINUTES) * attempt

    def slurm_flags(self, batch: str) -> str:
        return "--exclusive" if self._agenda.slots[batch].timed else ""

    def _slots(self, batch: str) -> list[Slot]:
        return [self._agenda.slots[case_id] for case_id in self._agenda.batches[batch]]
