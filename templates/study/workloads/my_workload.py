"""The task, in the clear. It draws the inputs and checks the answers; the backend encrypts."""

import numpy as np
from pydantic import Field

from fhe_assay.api import Bench, Forecast, Metrics, Model, Task, Trial, Variant, Workload, Wrong

# To add a variant, name it here and write its function in backend/main.py.
VARIANTS = {
    "eager": Variant("the baseline: relinearises every product"),
    "lazy": Variant("adds the products up, then relinearises once"),
}
SLOTS = 4096
# The error that the task can bear. Settle it before you measure.
TOLERANCE = 1e-4


class Vectors(Model):
    """A study file sets these, and the backend gets them as `params`."""

    length: int = Field(8, ge=1, le=1024)


class DotProductTrial(Trial[Vectors]):
    def run(self, variant: str, round_number: int) -> Metrics:
        # Every round has new inputs, and every variant gets the same ones.
        rng = self.task.rng("vectors", round_number)
        xs, ys = rng.uniform(-1, 1, (2, self.task.params.length, SLOTS))
        reply = self.bench.backend().run(variant, {"xs": xs, "ys": ys})
        error = float(np.abs(reply.array("result", [SLOTS]) - (xs * ys).sum(axis=0)).max())
        if not error <= TOLERANCE:  # Written so that NaN fails too.
            raise Wrong(f"the result is off by {error:.2g}")
        # Tables and claims can use any metric that is returned here.
        return {**reply.measurements(), "max_error": error}


class DotProduct(Workload[Vectors]):
    summary = "A dot product of two encrypted vectors in each slot, under CKKS."
    Params = Vectors
    variants = VARIANTS

    def forecast(self, task: Task[Vectors], variant: str) -> Forecast:
        """Rough needs, for timeouts and --dry-run."""
        length = task.params.length
        return Forecast(round_seconds=0.02 * length, memory_gb=0.2 + length / 1000, setup_seconds=1)

    def start(self, task: Task[Vectors], bench: Bench) -> Trial[Vectors]:
        return DotProductTrial(task, bench)


WORKLOAD = DotProduct()
