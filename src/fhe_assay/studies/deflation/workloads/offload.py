"""A client uploads, a server computes on the slots, and the client decrypts the answer."""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, PositiveInt

from fhe_assay.api import (
    Bench,
    DistinctRounds,
    Forecast,
    InputError,
    Metrics,
    Skip,
    Task,
    Trial,
    Vetted,
    Workload,
)
from fhe_assay.studies.deflation.costs import ServerCosts, forecast_server, forecast_short_chain
from fhe_assay.studies.deflation.functions import Plan, plan_polynomial, plan_window
from fhe_assay.studies.deflation.message import Message, Source, accuracy
from fhe_assay.studies.deflation.noise import fresh_error_bound
from fhe_assay.studies.deflation.parties import PUBLIC_NAMES, Pair
from fhe_assay.studies.deflation.techniques import (
    ORDINARY_BOOTSTRAP,
    PAPER_RING_DEGREE,
    WITH_SEEDED,
    RingParams,
)

Coefficient = Annotated[float, Field(ge=-1e30, le=1e30)]
# Answers must range over this many tolerances for a check to tell those of two rounds apart.
_LEAST_SPREAD = 8
# Encoded uniform values keep most bits when Δ·prescale is this times √N, at N = 2^16. The exhibit
# `precision` shows the optimum: below it noise wins, which grows as N, and above it the error of
# the arcsine of degree 7, which grows as the ninth power. So it moves with the ninth root of N.
_BEST_SCALE = 0.4 * 2**54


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
    limbs: int | None = Field(None, ge=2, le=60)
    """A chain of this many primes, for `plain` alone; by default the server's own."""
    prescale: int | None = Field(None, ge=1, le=2**12)
    """What the server multiplies a message by before it bootstraps; by default the best."""

    def plan(self, message: Message) -> Plan:
        if self.function == "window":
            return plan_window(self.window, message, self.ring_degree)
        return plan_polynomial(self.polynomial, message)


def prescale(task: Task[OffloadParams], variant: str) -> int:
    """Encoding spreads independent values thinly over the coefficients, which can then be raised
    above the bootstrap's noise. Data may be constant, and then stays at full size."""
    params = task.params
    if params.prescale or variant not in ORDINARY_BOOTSTRAP or task.data:
        return params.prescale or 1
    degree = params.ring_degree
    best = _BEST_SCALE * math.sqrt(degree) * math.pow(degree / PAPER_RING_DEGREE, 1 / 9)
    return max(1, round(math.ldexp(best, -params.log_scale)))


class OffloadTrial(Trial[OffloadParams]):
    public_names = PUBLIC_NAMES

    def setup(self) -> Metrics:
        params = self.task.params
        self.source = Source(self.task)
        self.messages = DistinctRounds(
            self.source.draw, lambda drawn: params.plan(drawn).expected, 2**-params.required_bits
        )
        self.pair = Pair(self.bench, params, self.task.variants[0])
        return self.pair.setup_metrics | self.source.metrics

    def run(self, variant: str, round_number: int) -> Metrics:
        params, message = self.task.params, self.messages(round_number)
        plan, rotates = params.plan(message), params.function == "window"
        factor = prescale(self.task, variant)
        args = {**plan.args, **({"prescale": factor} if factor > 1 else {})}
        found, measured = self.pair.ask(
            variant, plan.values, "evaluate", args, answers=len(plan.values), reorder=rotates
        )
        if params.limbs and (sent := measured["upload_limbs"]) != params.limbs:
            raise Skip(f"the server's chain takes {sent} limbs, and `limbs` is {params.limbs}")
        errors = accuracy(found, plan.expected, 2**-params.required_bits, plan.scale)
        return measured | errors | {"input_scale": message.scale, "output_scale": plan.scale}


class Offload(Workload[OffloadParams]):
    summary = "Sends values to a CKKS server, which bootstraps them and evaluates a function."
    Params = OffloadParams
    UnitCosts = ServerCosts
    variants = WITH_SEEDED
    roles = ("client", "server")
    takes_data = True

    def validate(self, task: Task[OffloadParams]) -> None:
        params, scale = task.params, Source(task).draw(0).scale
        plan = params.plan(Message(np.linspace(-1, 1, params.ring_degree), scale))
        spread, tolerance = float(np.ptp(plan.expected)), 2**-params.required_bits
        if spread < _LEAST_SPREAD * tolerance and (task.data is None or task.data_at_hand):
            cause = f"params.{params.function}: over the range of the values its answers differ by"
            effect = (
                "so a server that ignores its input would pass; "
                "choose a function that varies more on these values"
            )
            raise InputError(
                Vetted(
                    f"{cause} under {_LEAST_SPREAD} times the tolerance, which is "
                    f"2^-{params.required_bits:g} of their size, {effect}",
                    f"{cause} {spread * plan.scale:.3g}, and the tolerance is "
                    f"{tolerance * plan.scale:.3g}, {effect}",
                )
            )

    def skip_reason(self, task: Task[OffloadParams], variant: str) -> str | None:
        params = task.params
        if params.limbs and variant != "plain":
            return "`limbs` is for `plain` alone: the other variants need the server's own chain"
        # Whoever encodes, the values reach the slots with about this noise.
        bits = -math.log2(fresh_error_bound(params, in_slots=True))
        if bits >= params.required_bits:
            return None
        return (
            f"at log_scale {params.log_scale} and ring_degree {params.ring_degree} the noise may "
            f"leave only {math.floor(bits)} bits, and required_bits is {params.required_bits:g}"
        )

    def forecast(self, task: Task[OffloadParams], variant: str) -> Forecast:
        ciphertexts = task.params.ciphertexts(Source(task).count)
        if task.params.limbs:
            return forecast_short_chain(task, ciphertexts)
        return forecast_server(task, variant, ciphertexts)

    def start(self, task: Task[OffloadParams], bench: Bench) -> Trial[OffloadParams]:
        return OffloadTrial(task, bench)


WORKLOAD = Offload()
