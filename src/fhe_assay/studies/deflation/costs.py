"""Forecasts for clients and servers, from unit costs at the paper's ring degree."""

from typing import Any

from fhe_assay.api import Forecast, Model, Task
from fhe_assay.studies.deflation.techniques import ONE_LIMB, PAPER_LIMBS, PAPER_RING_DEGREE


class ClientCosts(Model):
    ciphertext_seconds: float = 0.1
    limb_seconds: float = 0.02
    """What each limb adds to a ciphertext."""
    keygen_seconds: float = 1


class ServerCosts(Model):
    """A round trip of one ciphertext. In a pair, the server's count."""

    plain_seconds: float = 2
    deflate_seconds: float = 15
    naive_seconds: float = 35
    boost_seconds: float = 25
    """Also of each variant that has no cost of its own."""
    keygen_seconds: float = 170
    key_gb: float = 12

    def seconds(self, variant: str) -> float:
        own = {
            "plain": self.plain_seconds,
            "deflate": self.deflate_seconds,
            "naive": self.naive_seconds,
        }
        return own.get(variant, self.boost_seconds)


def forecast_client(task: Task[Any], variant: str, values: int) -> Forecast:
    params, costs = task.params, task.unit_costs(ClientCosts)
    size = params.ring_degree / PAPER_RING_DEGREE
    limbs = 1 if variant in ONE_LIMB else params.limbs
    work = params.ciphertexts(values) * size
    return Forecast(
        round_seconds=work * (costs.ciphertext_seconds + costs.limb_seconds * limbs),
        memory_gb=0.5 + 0.005 * work * limbs,
        setup_seconds=0.2 + costs.keygen_seconds * size,
    )


def forecast_server(task: Task[Any], variant: str, ciphertexts: int) -> Forecast:
    costs, size = task.unit_costs(ServerCosts), task.params.ring_degree / PAPER_RING_DEGREE
    megabytes_each = 1 + 5 * (1 if variant in ONE_LIMB else PAPER_LIMBS)
    return Forecast(
        round_seconds=costs.seconds(variant) * size * ciphertexts,
        memory_gb=0.3 + size * (costs.key_gb + ciphertexts * megabytes_each / 1000),
        setup_seconds=costs.keygen_seconds * size,
    )


def forecast_short_chain(task: Task[Any], ciphertexts: int) -> Forecast:
    """Of `plain` at `limbs`, which needs no key for a transform."""
    size, limbs = task.params.ring_degree / PAPER_RING_DEGREE, task.params.limbs
    share = size * limbs / PAPER_LIMBS
    return Forecast(
        round_seconds=task.unit_costs(ServerCosts).plain_seconds * share * ciphertexts,
        memory_gb=0.3 + size * limbs * (0.004 * limbs + 0.005 * ciphertexts),
        setup_seconds=0.2 + 0.01 * size * limbs**2,
    )
