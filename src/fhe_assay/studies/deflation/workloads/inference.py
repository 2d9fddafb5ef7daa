"""A server classifies an uploaded CIFAR-10 image with ResNet-20, under CKKS (§6.2)."""

import math

import numpy as np
from pydantic import Field

from fhe_assay.api import Bench, Forecast, Metric, Metrics, Model, Skip, Task, Trial, Workload
from fhe_assay.studies.deflation.message import accuracy
from fhe_assay.studies.deflation.network import checkpoint, clear, images, resnet, slots
from fhe_assay.studies.deflation.parties import Pair
from fhe_assay.studies.deflation.techniques import (
    BOOSTED_DEFLATION,
    PAPER_RING_DEGREE,
    VARIANTS,
    RingParams,
)

_DATASETS = ["resnet20", "cifar10"]
# A normal error passes this many deviations twice in 10^9.
_DEVIATIONS = 6
# The outputs must span this many tolerances for the check to mean anything.
_LEAST_SPREAD = 8
_HALF = images.COUNT // 2


class InferenceParams(RingParams):
    ring_degree: int = Field(PAPER_RING_DEGREE, ge=2**9, le=2**16)
    """Under 2^15, only the middle of an image fits."""
    log_scale: int = Field(50, ge=48, le=50)
    """log2 Δ. More would need an arcsine in each bootstrap, and pass the security limit."""
    blocks: int = Field(resnet.BLOCKS, ge=1, le=resnet.BLOCKS)
    """Of two layers each. With fewer than all, the answer is each channel's mean."""
    degree: int = Field(127, ge=7, le=127)
    """Of the polynomial that stands for ReLU."""
    required_bits: float = Field(16, gt=0, le=48)
    """Each value may gain an error of deviation 2^-this of its layer's range."""
    generated: bool = False
    """Random weights and images, for checks that cannot reach the datasets."""

    @property
    def side(self) -> int:
        room = self.ring_degree // (2 * resnet.FIRST_CHANNELS)
        return min(images.SIDE, 1 << (room.bit_length() - 1) // 2)

    @property
    def classifies(self) -> bool:
        return (self.blocks, self.side, self.generated) == (resnet.BLOCKS, images.SIDE, False)


class InferenceCosts(Model):
    """At the paper's ring degree."""

    layer_seconds: float = 25
    keygen_seconds: float = 110
    key_gb: float = 14


class InferenceTrial(Trial[InferenceParams]):
    def setup(self) -> Metrics:
        params = self.task.params
        network, self.images = self._load()
        self.activation = clear.polynomial_relu(params.degree)
        self.with_relu = [clear.forward(network, each, clear.relu) for each in self.images.pixels]
        # Each half of the images is scored with the other's ranges. The second is encrypted.
        for_first, _ = clear.normalised(network, self.with_relu[_HALF:])
        self.network, self.scale = clear.normalised(network, self.with_relu[:_HALF])
        self.order = _HALF + self.task.rng("images").permutation(_HALF)
        program = slots.compile_network(self.network, params.side)
        inputs = {**program.arrays, "activation": self.activation.coef.astype(np.float64)}
        self.pair = Pair(
            self.bench, params, self.task.variants[0], inputs, {"layers": program.layers}
        )
        scores = self._scores([for_first, self.network]) if params.classifies else {}
        return {**self.pair.setup_metrics, **scores}

    def _load(self) -> tuple[resnet.Network, images.Images]:
        params = self.task.params
        if params.generated:
            rng = self.task.rng("network")
            return resnet.generated(rng, params.blocks), images.generate(rng, params.side)
        (weights,), (table,) = (self.task.datasets[name].values() for name in _DATASETS)
        network = resnet.trained(checkpoint.load(weights), params.blocks)
        return network, images.load(table, params.side)

    def _scores(self, halves: list[resnet.Network]) -> Metrics:
        passes = (
            clear.within_range(halves[number // _HALF], image, self.activation)
            for number, image in enumerate(self.images.pixels)
        )
        classes = np.array([each.outputs.argmax() if each else -1 for each in passes])
        with_relu = np.array([each.outputs.argmax() for each in self.with_relu])
        shares = {
            "cleartext_accuracy": classes == self.images.labels,
            "relu_accuracy": with_relu == self.images.labels,
            "relu_agreement": classes == with_relu,
        }
        note = f"in the clear, on {images.COUNT} images"
        return {
            name: Metric(hit.mean(), "", "simulated", note=note) for name, hit in shares.items()
        }

    def run(self, variant: str, round_number: int) -> Metrics:
        params, number = self.task.params, int(self.order[round_number % _HALF])
        seen, tolerance = self._expected(number)
        row = slots.repeated(
            slots.places(images.COLOURS, params.side), seen.image, params.ring_degree // 2
        )
        answer, measured = self.pair.ask(
            variant, np.pad(row, (0, len(row))), "infer", {}, answers=2 * len(row), reorder=True
        )
        found = answer[: len(seen.outputs)]
        measured |= accuracy(found, seen.outputs, tolerance, self.scale)
        note = "generated weights and images" if params.generated else ""
        measured["allowed_error"] = Metric(tolerance * self.scale, combine="max", note=note)
        if params.classifies:
            others = {
                "class_as_clear": seen.outputs.argmax(),
                "class_as_relu": self.with_relu[number].outputs.argmax(),
                "class_as_label": self.images.labels[number],
            }
            for name, other in others.items():
                measured[name] = Metric(float(found.argmax() == other), "", combine="mean")
            self.bench.details[variant][f"logits of image {number}"] = (found * self.scale).tolist()
        return measured

    def _expected(self, number: int) -> tuple[clear.Pass, float]:
        """The polynomial network in the clear, and the tolerance, in the outputs' range."""
        seen = clear.within_range(self.network, self.images.pixels[number], self.activation)
        if seen is None:
            raise Skip(f"in the clear, image {number} leaves the ranges that other images set")
        deviation = math.pow(2, -self.task.params.required_bits)
        tolerance = _DEVIATIONS * deviation * clear.error_gain(self.network, seen, self.activation)
        if (spread := np.ptp(seen.outputs)) < _LEAST_SPREAD * tolerance:
            raise Skip(
                f"the outputs span {spread * self.scale:.3g} and the tolerance is "
                f"{tolerance * self.scale:.3g}, so a guess would pass: raise `required_bits`"
            )
        return seen, tolerance


class Inference(Workload[InferenceParams]):
    summary = "Classifies an encrypted CIFAR-10 image with ResNet-20, bootstrapping between layers."
    Params = InferenceParams
    UnitCosts = InferenceCosts
    variants = {name: VARIANTS[name] for name in ("plain", BOOSTED_DEFLATION)}
    roles = ("client", "server")

    def input_datasets(self, params: InferenceParams) -> list[str]:
        return [] if params.generated else _DATASETS

    def forecast(self, task: Task[InferenceParams], variant: str) -> Forecast:
        costs, size = task.unit_costs(InferenceCosts), task.params.ring_degree / PAPER_RING_DEGREE
        return Forecast(
            round_seconds=costs.layer_seconds * size * (1 + 2 * task.params.blocks),
            memory_gb=0.3 + costs.key_gb * size,
            setup_seconds=costs.keygen_seconds * size,
        )

    def start(self, task: Task[InferenceParams], bench: Bench) -> Trial[InferenceParams]:
        return InferenceTrial(task, bench)


WORKLOAD = Inference()
