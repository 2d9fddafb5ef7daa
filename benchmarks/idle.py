"""A workload that does nothing, so that all of a case's time is the harness's."""

from fhe_assay.api import Bench, Forecast, Metrics, Model, Task, Trial, Variant, Workload

_STAGES = ("encrypt", "evaluate", "decrypt")


class IdleParams(Model):
    count: int


class IdleTrial(Trial[IdleParams]):
    def run(self, variant: str, round_number: int) -> Metrics:
        """The times are invented. They vary, so that the summary has intervals to work out."""
        rng = self.task.rng(variant, round_number)
        self.bench.backend().run(variant, {"values": rng.random(8)})
        times = {f"{stage}_{clock}": rng.random() for stage in _STAGES for clock in ("cpu", "wall")}
        return times | {"upload_bytes": 1024, "max_error": rng.random()}


class Idle(Workload[IdleParams]):
    summary = "Does nothing."
    Params = IdleParams
    variants = dict.fromkeys(("slow", "fast", "other"), Variant("nothing"))
    encrypts = False

    def forecast(self, task: Task[IdleParams], variant: str) -> Forecast:
        return Forecast(round_seconds=0.01, memory_gb=0.1)

    def start(self, task: Task[IdleParams], bench: Bench) -> Trial[IdleParams]:
        return IdleTrial(task, bench)


WORKLOAD = Idle()
