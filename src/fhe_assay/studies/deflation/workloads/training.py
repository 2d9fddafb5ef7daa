"""Logistic regression on MNIST, trained by a server on samples uploaded at one limb (§6.1)."""

from typing import Literal, Self

import numpy as np
from pydantic import Field, PositiveInt, model_validator

from fhe_assay.api import Bench, Forecast, Metrics, Skip, Task, Trial, Workload
from fhe_assay.studies.deflation import digits, regression
from fhe_assay.studies.deflation.costs import ServerCosts, forecast_server
from fhe_assay.studies.deflation.message import accuracy
from fhe_assay.studies.deflation.parties import Pair
from fhe_assay.studies.deflation.regression import SAMPLE_SLOTS
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, VARIANTS, RingParams


class TrainingParams(RingParams):
    images: Literal["mnist", "mnist-5k"] = "mnist"
    steps: PositiveInt = 2
    batch: PositiveInt = 256
    """Samples in a step, which fill whole ciphertexts of N/256."""
    learning_rate: float = Field(1, gt=0)
    required_bits: float = Field(16, gt=0, le=48)
    """Of agreement between the decrypted weights and those trained in the clear."""

    @property
    def batch_ciphertexts(self) -> int:
        return self.ciphertexts(self.batch * SAMPLE_SLOTS)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        held = self.ring_degree // SAMPLE_SLOTS
        if held < 2:
            raise ValueError(
                f"ring_degree: a row must hold a sample, so at least {2 * SAMPLE_SLOTS}"
            )
        if self.batch % held:
            raise ValueError(
                f"batch: {self.batch} is no multiple of {held}, a ciphertext's samples"
            )
        if self.steps * self.batch > (images := digits.TRAINING_IMAGES[self.images]):
            raise ValueError(f"steps × batch is {self.steps * self.batch}, of {images} images")
        return self


class TrainingTrial(Trial[TrainingParams]):
    def setup(self) -> Metrics:
        params = self.task.params
        training, test = digits.load(self.task.datasets[params.images])
        mean = training.pixels.mean(axis=0)
        self.test = regression.signed_samples(test, mean)
        shuffled = self.task.rng("samples").permutation(regression.signed_samples(training, mean))
        self.batches = shuffled[: params.steps * params.batch].reshape(
            params.steps, params.batch, -1
        )
        self.polynomial = regression.step_polynomial(params.learning_rate, params.batch)
        self.clear = regression.descend(self.batches, self.polynomial)
        if self.clear.largest_weight > 1:
            raise Skip(
                f"in the clear a weight reaches {self.clear.largest_weight:.3g}, and a server "
                "bootstraps only ±1: lower `learning_rate` or `steps`"
            )
        size, tolerance = np.abs(self.clear.weights).max(), 2**-params.required_bits
        if size <= 4 * tolerance:
            raise Skip(
                f"the weights reach only {size:.3g} and the tolerance is {tolerance:.3g}, so zeros "
                "would pass: raise `learning_rate` or `required_bits`"
            )
        self.pair = Pair(self.bench, params, self.task.variants[0])
        return self.pair.setup_metrics

    def run(self, variant: str, round_number: int) -> Metrics:
        params = self.task.params
        args = {
            "polynomial": self.polynomial.tolist(),
            "batch_ciphertexts": params.batch_ciphertexts,
        }
        # The features change places, and the weights with them, so that no stored answer passes.
        batches = np.roll(self.batches, round_number, axis=-1)
        answer, measured = self.pair.ask(
            variant, batches.ravel(), "train", args, answers=params.ring_degree, reorder=True
        )
        weights = np.roll(answer[:SAMPLE_SLOTS], -round_number)
        return {
            **measured,
            **accuracy(weights, self.clear.weights, 2**-params.required_bits),
            "test_accuracy": regression.share_right(self.test, weights),
            "cleartext_accuracy": regression.share_right(self.test, self.clear.weights),
            "training_samples": params.steps * params.batch,
            "test_samples": len(self.test),
        }


class Training(Workload[TrainingParams]):
    summary = "Trains logistic regression under encryption on MNIST's threes and eights."
    Params = TrainingParams
    UnitCosts = ServerCosts
    variants = {BOOSTED_DEFLATION: VARIANTS[BOOSTED_DEFLATION]}
    roles = ("client", "server")

    def input_datasets(self, params: TrainingParams) -> list[str]:
        return [params.images]

    def forecast(self, task: Task[TrainingParams], variant: str) -> Forecast:
        refreshes = task.params.steps - 1
        uploads = task.params.steps * task.params.batch_ciphertexts
        return forecast_server(task, variant, uploads + refreshes)

    def start(self, task: Task[TrainingParams], bench: Bench) -> Trial[TrainingParams]:
        return TrainingTrial(task, bench)


WORKLOAD = Training()
