"""A client alone: encryption, and decryption of the upload's first limb."""

from pydantic import PositiveInt

from fhe_assay.api import Bench, DistinctRounds, Forecast, Metrics, Task, Trial, Workload
from fhe_assay.studies.deflation.costs import ClientCosts, forecast_client
from fhe_assay.studies.deflation.message import Source, accuracy
from fhe_assay.studies.deflation.noise import fresh_error_bound
from fhe_assay.studies.deflation.parties import PUBLIC_NAMES, Client
from fhe_assay.studies.deflation.techniques import (
    CLIENT_ENCODES,
    ONE_LIMB,
    WITH_SEEDED,
    LoneClientParams,
)


class ClientParams(LoneClientParams):
    count: PositiveInt | None = None
    """Values in the message: by default N, or all of `data`."""


class ClientTrial(Trial[ClientParams]):
    public_names = PUBLIC_NAMES

    def setup(self) -> Metrics:
        self.source = Source(self.task)
        loosest = fresh_error_bound(self.task.params, in_slots=True)
        self.messages = DistinctRounds(self.source.draw, lambda drawn: drawn.values, loosest)
        self.client = Client(self.bench.backend(), self.task.params)
        reply = self.client.set_up()
        for variant in self.task.variants:
            self.bench.details[variant] |= reply.details
        return reply.measurements() | self.source.metrics

    def run(self, variant: str, round_number: int) -> Metrics:
        message = self.messages(round_number)
        found = self.client.round_trip(variant, message.values)
        in_slots = variant in CLIENT_ENCODES or variant not in WITH_SEEDED
        bound = fresh_error_bound(self.task.params, in_slots)
        errors = accuracy(found, message.values, bound, message.scale)
        return self.client.metrics | errors | {"input_scale": message.scale}


class LoneClient(Workload[ClientParams]):
    summary = "Times a CKKS client's encryption and decryption, and counts the bytes it sends."
    Params = ClientParams
    UnitCosts = ClientCosts
    variants = WITH_SEEDED
    main_stage = "encrypt"
    takes_data = True

    def validate(self, task: Task[ClientParams]) -> None:
        Source(task)

    def key_group(self, task: Task[ClientParams], variant: str) -> str:
        """Apart, so that the peak memory of a one-limb client does not include the long key."""
        return "one-limb" if variant in ONE_LIMB else "chain"

    def forecast(self, task: Task[ClientParams], variant: str) -> Forecast:
        return forecast_client(task, variant, Source(task).count)

    def start(self, task: Task[ClientParams], bench: Bench) -> Trial[ClientParams]:
        return ClientTrial(task, bench)


WORKLOAD = LoneClient()
