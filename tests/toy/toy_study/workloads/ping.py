import numpy as np

from fhe_assay.api import Forecast, Model, Trial, Variant, Workload


class Params(Model):
    ballast_mb: int = 0


class PingTrial(Trial):
    def run(self, variant, round_number):
        return self.bench.backend().run(variant).measurements()


class Ping(Workload):
    summary = "Asks for nothing, so that a shell script can answer."
    Params = Params
    variants = {"slow": Variant("an empty request")}

    def forecast(self, task, variant):
        # A cheap case, whose second process is started with the ballast on board.
        return Forecast(round_seconds=0.01, memory_gb=0.1)

    def start(self, task, bench):
        self.ballast = np.ones(task.params.ballast_mb << 20, np.uint8)
        return PingTrial(task, bench)


WORKLOAD = Ping()
