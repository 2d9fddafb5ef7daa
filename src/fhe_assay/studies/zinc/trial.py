"""The requests of `encrypt`, and the checks on their answers; docs/zinc.md has both."""

import math
from functools import cache

import numpy as np

from fhe_assay.api import (
    BackendError,
    Bench,
    DistinctRounds,
    Metric,
    Metrics,
    Reply,
    Settings,
    Skip,
    Task,
    Trial,
    Vetted,
    Wrong,
)
from fhe_assay.studies.zinc import leakage
from fhe_assay.studies.zinc.costs import unavoidable_transforms
from fhe_assay.studies.zinc.inputs import Inputs, Values, representable
from fhe_assay.studies.zinc.parameters import PACKED, EncryptParams

# Encoding and decoding go through an FFT in doubles, which costs the last few of their 53 bits.
_ROUNDING = 2.0**-46
# Draws of a round that keep to the data's own values.
_UNSHIFTED_ATTEMPTS = 8


class EncryptTrial(Trial[EncryptParams]):
    public_names = ("leakage_targets", "recovered_by_*")

    def __init__(self, task: Task[EncryptParams], bench: Bench) -> None:
        super().__init__(task, bench)
        self.params = task.params
        self.inputs = Inputs.of(task)
        self.encoding = self.inputs.encoding
        self.steps: list[str] = []
        self.prepared: dict[str, Metrics] = {}
        self._rounds = cache(self._distinct_rounds)

    def setup(self) -> Metrics:
        reply = self.bench.backend().setup(
            args=Settings(
                modulus_bits=self.params.prime_bits,
                scale_bits=self.encoding.scale_bits,
                pivots=self.encoding.pivots,
            )
        )
        self.steps = reply.details.get("steps", [])
        if not isinstance(self.steps, list):
            raise BackendError(f"the detail 'steps' is not a list: {self.steps!r}")
        for wanted, step in ((self.params.leakage, "export"), (self.params.whole_file, "file")):
            if wanted and step not in self.steps:
                raise Skip(Vetted(f"{self.bench.backend().name} does not offer the step '{step}'"))
        generated = "" if self.task.data else "generated values"
        metrics: dict[str, float | Metric] = {
            "input_count": Metric(self.inputs.values.size, note=generated),
            "input_sum": Metric(math.fsum(self.inputs.values), note=generated),
            "input_dropped": self.inputs.dropped,
            **self.inputs.left_out,
        }
        if self.params.scheme == "ckks":
            metrics["scale_bits"] = self.encoding.scale_bits
        return metrics | reply.measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        self._prepare(variant)
        sample = None if variant in PACKED else self.params.sample
        values = self._rounds(variant, sample)(round_number)
        reply = self._send(variant, "run", values)
        if "encrypt" not in reply.stages:
            raise BackendError("the reply lacks the stage 'encrypt'")
        metrics: dict[str, float | Metric] = {
            **reply.measurements(per=values.size),
            **self._check_fresh(variant, values, reply),
            **self._totals(variant, values.size, reply),
            **self._ntt_limit(variant, values.size),
        }
        if self.params.whole_file:
            values = self._rounds(variant, None)(round_number)
            reply = self._send(variant, "file", values)
            self._check_fresh(variant, values, reply)
            metrics |= reply.measurements()
        return metrics

    def finish(self, variant: str) -> Metrics:
        metrics = dict(self._prepare(variant))
        if "compute" in self.steps:
            metrics |= self._check_arithmetic(variant)
        if self.params.leakage:
            metrics |= self._check_leakage(variant)
        return metrics

    def _prepare(self, variant: str) -> Metrics:
        if reason := self.inputs.refusal(variant):
            raise Skip(reason)
        if variant not in self.prepared and "prepare" in self.steps:
            self.prepared[variant] = (
                self.bench.backend().run(variant, step="prepare").measurements()
            )
        return self.prepared.get(variant, {})

    def _distinct_rounds(self, variant: str, sample: int | None) -> DistinctRounds[Values]:
        """The values in another order or sample; shifted too, if that leaves the answer alike."""
        values = self.inputs.values
        rounding = float(self._rounding(np.abs(values).max()))
        step = 2.0 ** math.ceil(math.log2(max(1, 64 * rounding)))

        def draw(round_number: int, attempt: int) -> Values:
            rng = self.task.rng("sample", round_number, attempt)
            if sample is not None and sample < values.size:
                drawn = rng.choice(values, sample, replace=False)
            else:
                drawn = np.roll(values, rng.integers(values.size) if round_number else 0)
            if attempt < _UNSHIFTED_ATTEMPTS:
                return drawn
            return self._wrapped(drawn + step * rng.integers(1, 4 * round_number + 8), variant)

        tolerance = self.encoding.noise_bound(variant) + 2 * rounding
        return DistinctRounds(draw, lambda drawn: representable(drawn, variant), tolerance)

    def _wrapped(self, values: Values, variant: str) -> Values:
        """Back into the range that the variant holds."""
        half = self.params.plain_modulus // 2
        if variant == "rache":
            end = 2.0**self.encoding.pivots
            return values % (end if self.params.scheme == "ckks" else min(end, half + 1))
        if self.params.scheme == "ckks":
            return values
        return np.where(values > half, (values - half - 1) % (2 * half + 1) - half, values)

    def _send(self, variant: str, step: str, values: Values) -> Reply:
        inputs = {"values": representable(values, variant)}
        return self.bench.backend().run(variant, inputs, step=step)

    def _totals(self, variant: str, timed: int, reply: Reply) -> Metrics:
        count = self.inputs.values.size

        def total(amount: float) -> Metric:
            if timed == count:
                return Metric(amount)
            how = Vetted(f"scaled up from {timed} values a round")
            return Metric(amount * count / timed, basis="modelled", note=how)

        spent = reply.stages["encrypt"]
        metrics = {"total_cpu": total(spent.cpu), "total_wall": total(spent.wall)}
        if self.task.threads == 1:
            metrics["latency_wall"] = Metric(spent.wall / self._ciphertexts(variant, timed))
        if (sent := reply.metrics.get("upload_bytes")) is not None:
            form = str(reply.details.get("form", "raw"))
            metrics |= {
                "upload_bytes": Metric(sent / timed, note="" if form == "raw" else form),
                "ciphertext_bytes": Metric(sent / self._ciphertexts(variant, timed), note=form),
                "total_bytes": total(sent),
            }
        return metrics

    def _ciphertexts(self, variant: str, values: int) -> int:
        return math.ceil(values / self.params.slots) if variant in PACKED else values

    def _ntt_limit(self, variant: str, timed: int) -> Metrics:
        forward, inverse = unavoidable_transforms(self.params.scheme, variant)
        if "transform" not in self.steps or forward + inverse == 0:
            return {}
        args = {"forward": forward, "inverse": inverse}
        reply = self.bench.backend().run(variant, args=args, step="transform")
        return reply.measurements(per=timed / self._ciphertexts(variant, timed))

    def _check_fresh(self, variant: str, values: Values, reply: Reply) -> Metrics:
        readings = _readings(reply, values.size)
        held = representable(values, variant)
        note = "" if np.array_equal(held, values) else "Rache drops fractions"
        if note and self.task.private:  # The error would be the fraction itself.
            values, note = held, "not counting the fractions, which Rache drops"
        errors = np.abs(readings - values[:, None])
        metrics = {
            "mae": Metric(float(errors[:, 0].mean()), note=note),
            "max_error": Metric(float(errors.max()), note=note),
        }
        # Values that share a ciphertext share the rounding of the largest.
        size = np.abs(held).max() if variant in PACKED else np.abs(held)
        bounds = self.encoding.noise_bound(variant) + self._rounding(size)
        _require_close(readings, held, bounds, Vetted("a fresh ciphertext"), metrics)
        return metrics

    def _check_arithmetic(self, variant: str) -> Metrics:
        rng = self.task.rng("arithmetic")
        a, b = representable(rng.choice(self.inputs.values, 2), variant)
        c = float(rng.integers(2, 4))
        expected, bounds = self._sum_and_product(variant, a, b, c)
        if (np.abs(expected) <= 2 * bounds).any():  # Zeros would pass for these answers.
            a, b = 1.0, 2.0
            expected, bounds = self._sum_and_product(variant, a, b, c)
        readings = _readings(self._send(variant, "compute", np.array([a, b, c])), 2)
        what = Vetted("a sum, or that × a number,", f"({a:g} + {b:g}), or that × {c:g},")
        _require_close(readings, expected, bounds, what, {})
        return {"product_error": float(np.abs(readings[1] - expected[1]).max())}

    def _sum_and_product(self, variant: str, a: float, b: float, c: float) -> tuple[Values, Values]:
        """The right answers, and how far off each may be."""
        expected = np.array([a + b, (a + b) * c])
        if self.params.scheme != "ckks":
            t = self.params.plain_modulus
            expected[:] = [leakage.centred(x, t) for x in (int(a + b), int(a + b) * int(c))]
        noise, size = self.encoding.noise_bound(variant), abs(a) + abs(b)
        of_sum = 2 * noise + self._rounding(size)
        of_product = of_sum * (c + noise) + size * (noise + self._rounding(c))
        return expected, np.array([of_sum, of_product])

    def _rounding(self, size: float | Values) -> float | Values:
        return size * _ROUNDING if self.params.scheme == "ckks" else 0.0

    def _check_leakage(self, variant: str) -> Metrics:
        pivots = self.encoding.pivots
        known, count = leakage.known_pairs(pivots), leakage.coefficients_needed(pivots)
        bound = min(2**pivots, 2**leakage.DIGITS, self.params.plain_modulus // 2)
        values = self.task.rng("leakage").integers(bound, size=known + leakage.TARGETS)
        reply = self.bench.backend().run(
            variant, {"values": values.astype(np.float64)}, {"count": count}, step="export"
        )
        moduli = reply.array("moduli")
        limbs = reply.array("coefficients", (values.size, moduli.size, count))
        if moduli.ndim != 1 or moduli.dtype != np.uint64 or limbs.dtype != np.uint64:
            raise BackendError("'moduli' and 'coefficients' must be arrays of uint64")
        if not (limbs < moduli[:, None]).all():
            raise BackendError("the exported coefficients are not reduced")
        if (limbs == limbs[0]).all():
            raise Wrong("different values were exported as the same ciphertext")
        pairs = list(zip(values[:known].tolist(), limbs[:known].tolist(), strict=True))
        knowledge = leakage.Knowledge(self.encoding, moduli.tolist(), pairs)
        metrics: dict[str, float] = {"leakage_targets": leakage.TARGETS}
        for name, check in leakage.CHECKS.items():
            guesses = check(knowledge, limbs[known:].tolist())
            right = sum(g == v for g, v in zip(guesses, values[known:].tolist(), strict=True))
            metrics[f"recovered_by_{name}"] = right
            if right:
                self.bench.breaks[variant] = Vetted(
                    f"the {name} check read {right} of {leakage.TARGETS} values without a key"
                )
        return metrics


def _readings(reply: Reply, count: int) -> Values:
    """One or more decrypted readings of each value, a row for each."""
    readings = reply.array("decrypted")
    if readings.ndim not in (1, 2) or len(readings) != count or readings.size == 0:
        fault = f"the output 'decrypted' has shape {readings.shape}, not {count} rows"
        raise BackendError(Vetted(fault))
    if readings.dtype.kind == "c":
        raise BackendError("the output 'decrypted' holds complex numbers")
    return readings.reshape(count, -1).astype(np.float64)


def _require_close(
    readings: Values, expected: Values, bounds: float | Values, what: Vetted, kept: Metrics
) -> None:
    bounds = np.broadcast_to(bounds, expected.shape)
    faults = np.argwhere(~(np.abs(readings - expected[:, None]) <= bounds[:, None]))
    if faults.size:
        row, column = faults[0]
        place = f"value {row + 1} of the {len(expected)} in the reply"
        raise Wrong(
            Vetted(
                f"{what.if_private} decrypts to a wrong value: {place}",
                f"{what} decrypts to {readings[row, column]:.15g}, not {expected[row]:.15g} "
                f"(tolerance {bounds[row]:.2g}): {place}",
            ),
            kept if np.isfinite(readings).all() else {},
        )
