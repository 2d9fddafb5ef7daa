"""A client uploads, a server computes on the slots, and the client decrypts the answer."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from fhe_assay.api import Bench, Forecast, Metrics, Task, Trial, Workload
from fhe_assay.studies.deflation.functions import plan_polynomial, plan_window
from fhe_assay.studies.deflation.message import Source, accuracy
from fhe_assay.studies.deflation.parties import Pair, forecast_server
from fhe_assay.studies.deflation.techniques import VARIANTS, RingParams

Coefficient = Annotated[float, Field(ge=-1e30, le=1e30)]


class OffloadParams(RingParams):
    count: PositiveInt | None = None
    """Values in the message: by default N, or all of `data`."""
    function: Literal["polynomial", "window"] = "polynomial"
    polynomial: list[Coefficient] = Field([0, 1, 1], min_length=3, max_length=3)
    """a, b and c of a + bx + cx², on each value."""
    window: list[Coefficient] = Field([0.5, 0.3, 0.2], min_length=2, max_length=64)
    """Weights of each value and those after it, which takes rotations."""
    required_bits: float = Field(16, gt=0, le=48)
    """An answer is wrong with less precision. A bootstrap keeps 20 bits or more, a fault none."""


class OffloadTrial(Trial[OffloadParams]):
    def setup(self) -> Metrics:
        self.source = Source(self.task)
        self.pair = Pair(self.bench, self.task.params, self.task.variants[0])
        return self.pair.setup_metrics | self.source.metrics

    def run(self, variant: str, round_number: int) -> Metrics:
        params, message = self.task.params, self.source.draw(round_number)
        rotates = params.function == "window"
        if rotates:
            plan = plan_window(params.window, message, params.ring_degree)
        else:
            plan = plan_polynomial(params.polynomial, message)
        found, measured = self.pair.ask(
            variant, plan.values, "evaluate", plan.args, answers=len(plan.values), reorder=rotates
        )
        errors = accuracy(found, plan.expected, 2**-params.required_bits, plan.scale)
        return measured | errors | {"input_scale": message.scale, "output_scale": plan.scale}


class Offload(Workload[OffloadParams]):
    summary = "Sends values to a CKKS server, which bootstraps them and evaluates a function."
    Params = OffloadParams
    variants = VARIANTS
    roles = ("client", "server")
    takes_data = True

    def validate(self, task: Task[OffloadParams]) -> None:
        Source(task)

    def forecast(self, task: Task[OffloadParams], variant: str) -> Forecast:
        return forecast_server(task.params, variant, task.params.ciphertexts(Source(task).count))

    def start(self, task: Task[OffloadParams], bench: Bench) -> Trial[OffloadParams]:
        return OffloadTrial(task, bench)


WORKLOAD = Offload()
