import numpy as np

from fhe_assay.api import Forecast, Model, Trial, Variant, Workload, Wrong


class Params(Model):
    pass


class RelayTrial(Trial):
    def setup(self):
        for role in ("client", "server"):
            self.bench.backend(role).setup()
        return {}

    def run(self, variant, round_number):
        client, server = self.bench.backend("client"), self.bench.backend("server")
        values = self.task.rng(round_number).integers(2, 100, size=4)
        sent = client.run(variant, {"values": values}, step="encrypt")
        answered = server.run(variant, {"upload": sent.file("upload")}, step="evaluate")
        opened = client.run(variant, {"answer": answered.file("answer")}, step="decrypt")
        if not np.array_equal(opened.array("doubled"), 2 * values):
            raise Wrong("the doubles differ from the cleartext ones")
        return sent.measurements() | answered.measurements() | opened.measurements()


class Relay(Workload):
    summary = "A server doubles what a client has masked."
    Params = Params
    variants = {"masked": Variant("an additive mask")}
    roles = ("client", "server")

    def forecast(self, task, variant):
        return Forecast(round_seconds=0.01, memory_gb=0.1)

    def start(self, task, bench):
        return RelayTrial(task, bench)


WORKLOAD = Relay()
