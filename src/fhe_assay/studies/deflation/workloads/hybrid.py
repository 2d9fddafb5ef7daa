"""Hybrid encryption: the client uses a symmetric cipher, which the server undoes under FHE."""

import math
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from fhe_assay.api import (
    BackendError,
    Bench,
    DistinctRounds,
    Forecast,
    Metric,
    Metrics,
    Model,
    Settings,
    Task,
    Trial,
    Variant,
    Workload,
    Wrong,
)
from fhe_assay.studies.deflation.ciphers import CIPHERS

_PASTA_ROUNDS = {"pasta-3": 3, "pasta-4": 4}
_RING_DEGREE, _TOY_RING_DEGREE = 2**14, 2**9
# SEAL's default at 2^14, which Pasta's designers use.
_MODULUS_BITS = [48] * 3 + [49] * 6
# Once for a stream, and for each value; counted in tfhe-rs's source.
_BOOTSTRAPS = {"kreyvium": (8064, 120), "aes": (4440, 2090)}
_TOY_BOOTSTRAP_SHARE = 0.005


class HybridParams(Model):
    count: int | None = Field(None, ge=1, le=2**24)
    """Random 16-bit values in the message; by default as many as the server handles at once."""
    layout: Literal["packed", "sliced"] = "packed"
    """Pasta: a block to a ciphertext, or a word to a ciphertext and a block to a slot."""
    toy: bool = False
    """Tiny, insecure FHE keys."""

    @property
    def pasta_ring_degree(self) -> int:
        return _TOY_RING_DEGREE if self.toy else _RING_DEGREE

    def batch(self, variant: str) -> int:
        side_by_side = self.pasta_ring_degree if self.layout == "sliced" else 1
        return CIPHERS[variant].block_values * side_by_side

    def values(self, variant: str) -> int:
        return self.count or self.batch(variant)


class HybridCosts(Model):
    """Only the forecast uses them. Pasta's are at ring degree 2^14."""

    bootstrap_seconds: float = 0.02
    plain_product_seconds: float = 0.004
    key_switch_seconds: float = 0.025
    product_seconds: float = 0.09


class HybridTrial(Trial[HybridParams]):
    def setup(self) -> Metrics:
        params, (variant,) = self.task.params, self.task.variants
        self.count = params.values(variant)
        self.messages = DistinctRounds(self._draw, lambda values: values)
        ring = Settings(ring_degree=params.pasta_ring_degree, modulus_bits=_MODULUS_BITS)
        reply = self.bench.backend().setup(args=ring if variant in _PASTA_ROUNDS else {})
        self.bench.details[variant] |= reply.details
        return {**reply.measurements(), "input_count": Metric(self.count, note="generated values")}

    def run(self, variant: str, round_number: int) -> Metrics:
        values = self.messages(round_number)
        reply = self.bench.backend().run(variant, {"values": values})
        for stage in {"encrypt", "evaluate"} - reply.stages.keys():
            raise BackendError(f"the reply lacks the stage '{stage}'")
        if wrong := np.count_nonzero(reply.array("decrypted", values.shape) != values):
            raise Wrong(f"{wrong} of {values.size} values decrypt wrongly")
        return reply.measurements()

    def finish(self, variant: str) -> Metrics:
        """Right values alone would not show that client and server share the real cipher."""
        cipher = CIPHERS[variant]
        given = {"key": cipher.key, "nonce": cipher.nonce, "values": cipher.plain}
        inputs = {name: np.array(numbers, np.uint64) for name, numbers in given.items()}
        reply = self.bench.backend().run(variant, inputs, step="known-answer")
        if reply.array("encrypted").tolist() != cipher.encrypted:
            raise Wrong(f"its cipher fails the published test vector of {variant}")
        return {}

    def ring_degree(self, variant: str) -> int | None:
        return self.task.params.pasta_ring_degree if variant in _PASTA_ROUNDS else None

    def _draw(self, round_number: int, attempt: int) -> NDArray[np.uint64]:
        rng = self.task.rng("values", round_number, attempt)
        return rng.integers(2**16, size=self.count, dtype=np.uint64)


class Hybrid(Workload[HybridParams]):
    summary = "Sends values under a symmetric cipher, which the server turns into FHE ciphertexts."
    Params = HybridParams
    UnitCosts = HybridCosts
    variants: ClassVar = {name: Variant(cipher.title) for name, cipher in CIPHERS.items()}

    def skip_reason(self, task: Task[HybridParams], variant: str) -> str | None:
        if variant not in CIPHERS:
            return f"there is no test vector for '{variant}'"
        if task.params.layout == "sliced" and variant not in _PASTA_ROUNDS:
            return "TFHE has no slots, and so no layout `sliced`"
        return None

    def key_group(self, task: Task[HybridParams], variant: str) -> str:
        return variant

    def forecast(self, task: Task[HybridParams], variant: str) -> Forecast:
        params, costs = task.params, task.unit_costs(HybridCosts)
        batches = math.ceil(params.values(variant) / params.batch(variant))
        t = CIPHERS[variant].block_values
        if variant in _BOOTSTRAPS:
            once, each = _BOOTSTRAPS[variant]
            seconds = costs.bootstrap_seconds * (_TOY_BOOTSTRAP_SHARE if params.toy else 1)
            # A value comes out as eight blocks, from sixteen bits of stream, of 16 kB each.
            memory_gb = 0.5 + 24 * 16e-6 * batches * t
            return Forecast(seconds * each * batches * t, memory_gb, seconds * (once + 100))
        size, rounds = params.pasta_ring_degree / _RING_DEGREE, _PASTA_ROUNDS[variant]
        layer = t * costs.plain_product_seconds + 2.5 * t**0.5 * costs.key_switch_seconds
        seconds, memory_gb = (rounds + 1) * (layer + costs.product_seconds), 0.4
        if params.layout == "sliced":
            layer = t * costs.plain_product_seconds + costs.product_seconds
            seconds, memory_gb = (rounds + 1) * 2 * t * layer, 0.4 + 0.04 * t
        return Forecast(size * seconds * batches, 0.1 + size * memory_gb, 2 * size)

    def start(self, task: Task[HybridParams], bench: Bench) -> Trial[HybridParams]:
        return HybridTrial(task, bench)


WORKLOAD = Hybrid()
