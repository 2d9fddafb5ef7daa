"""`client` as a device pays for it: a whole process that reads a key and a file, and writes one."""

from dataclasses import replace

from pydantic import Field

from fhe_assay.api import Bench, Forecast, Task, Trial, Workload
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, VARIANTS
from fhe_assay.studies.deflation.workloads import client
from fhe_assay.studies.deflation.workloads.client import ClientParams


class CommandParams(ClientParams):
    runs: int = Field(10, ge=2)
    """Processes that hyperfine averages in each round. The last one's output is checked."""


class ClientCommand(Workload[ClientParams]):
    summary = "Times a client's command with hyperfine, start-up and files included."
    Params = CommandParams
    UnitCosts = client.WORKLOAD.UnitCosts
    variants = {BOOSTED_DEFLATION: VARIANTS[BOOSTED_DEFLATION]}
    main_stage = "encrypt"
    takes_data = True

    def validate(self, task: Task[ClientParams]) -> None:
        client.WORKLOAD.validate(task)

    def forecast(self, task: Task[ClientParams], variant: str) -> Forecast:
        assert isinstance(task.params, CommandParams)
        once = client.WORKLOAD.forecast(task, variant)
        return replace(once, round_seconds=once.round_seconds * (1 + task.params.runs / 10))

    def start(self, task: Task[ClientParams], bench: Bench) -> Trial[ClientParams]:
        return client.WORKLOAD.start(task, bench)


WORKLOAD = ClientCommand()
