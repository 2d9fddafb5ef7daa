import numpy as np
from pydantic import Field

from fhe_assay.api import Forecast, Model, Trial, Variant, Workload, Wrong
from toy_study.inputs import draw


class Params(Model):
    count: int = Field(4, ge=1)
    ring_degree: int = 8192
    modulus_bits: int = 200
    memory_gb: float = 0.1
    dataset: str = ""


class SquareTrial(Trial):
    def run(self, variant, round_number):
        values = draw(self.task, round_number)
        if self.task.is_model:
            return {"multiplications": len(values)}
        reply = self.bench.backend().run(variant, {"values": values})
        if not np.array_equal(reply.array("squares", values.shape), values**2):
            raise Wrong("the squares differ from the cleartext ones")
        return reply.measurements()


class Square(Workload):
    summary = "Squares integers."
    Params = Params
    variants = {
        "slow": Variant("the baseline"),
        "fast": Variant("the technique"),
        "leaky": Variant("unsafe", known_break="it sends the key along"),
    }
    model_variants = ("slow", "fast")

    def input_datasets(self, params):
        return [params.dataset] if params.dataset else []

    def forecast(self, task, variant):
        return Forecast(round_seconds=0.05, memory_gb=task.params.memory_gb)

    def start(self, task, bench):
        return SquareTrial(task, bench)


WORKLOAD = Square()
