"""§6.1 and §6.2 as models: counts of ciphertexts and bootstraps, times measured unit costs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from fhe_assay.exhibits.api import Claim, Estimate, Results
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.regression import SAMPLE_SLOTS
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

_HOW = "counts times unit costs measured in this run"


@dataclass(frozen=True)
class Application:
    name: str
    images: int
    slots_an_image: int
    bootstraps: float
    """The application's own work, in ordinary bootstraps."""
    assumption: str

    def ciphertexts(self, pixels_a_value: int) -> int:
        return math.ceil(self.images / (PAPER_RING_DEGREE * pixels_a_value // self.slots_an_image))


MNIST = Application(
    "MNIST training",
    11_982,
    SAMPLE_SLOTS,
    96,
    "Training takes 11,982 images of 256 slots, and costs the 96 bootstraps that §3.7 counts.",
)
CIFAR = Application(
    "CIFAR-10 inference",
    10_000,
    32 * 32 * 3,
    157 / 0.035,
    "Inference takes 10,000 images of 3,072 values. No network is run: its cost is inferred from "
    "§6.2, where 157 more bootstraps add 3.5%.",
)
NOTES = (
    "Unit costs are one thread's CPU time at N = 2^16, with 29 primes for plain. The link has its "
    "nominal bandwidth and no latency, nothing overlaps, and keys and answers are not counted.",
    "Packed rows put three 8-bit pixels in a value, which a bootstrap preserves. The paper does "
    "not say how a server separates them, and that work is not counted.",
)


@dataclass(frozen=True)
class Cost:
    approach: str
    upload: Estimate
    client: Estimate
    server: Estimate

    def link(self, bandwidth: str) -> Estimate:
        seconds = (self.upload / _costs.BANDWIDTHS[bandwidth]).in_unit("s")
        return seconds.modelled("bytes over the link's nominal bandwidth")


def cost(results: Results, task: Application, backend: str, variant: str, packed: int) -> Cost:
    count, client = task.ciphertexts(packed), _costs.client(results, backend, variant)
    server = _costs.server(results, _costs.reference_server(results), variant)
    added = _costs.at_paper_size(_costs.overhead(server), server) * count
    return Cost(
        f"{backend}: {variant}" + (", packed" if packed > 1 else ""),
        (_costs.each(client, "upload_bytes") * count).modelled(_HOW),
        (_costs.each(client, "encrypt_cpu") * count).modelled(_HOW),
        (_costs.bootstrap_seconds(results) * task.bootstraps + added).modelled(_HOW),
    )


def costs(results: Results, task: Application) -> Iterator[Cost]:
    compared = [key for key in _costs.clients(results) if key[1] in ("plain", BOOSTED_DEFLATION)]
    for backend, variant in compared:
        yield cost(results, task, backend, variant, 1)
    for backend, variant in compared[-1:]:
        yield cost(results, task, backend, variant, _costs.BYTES_THAT_SURVIVE)


def measure_upload(
    results: Results, claim: Claim, backend: str, task: Application
) -> Estimate | None:
    """The upload, or with `saving` in the claim its saving on the same backend's `plain`."""
    needed = "plain" if claim.where.get("saving") else BOOSTED_DEFLATION
    if (backend, needed) not in _costs.clients(results):
        return None
    upload = cost(results, task, backend, BOOSTED_DEFLATION, 1).upload
    if needed == "plain":
        return 1 - upload / cost(results, task, backend, "plain", 1).upload
    return upload
