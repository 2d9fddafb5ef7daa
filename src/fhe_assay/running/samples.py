"""Collects the samples, keys and fate of one variant while its case runs."""

import math
from dataclasses import dataclass, field, replace
from statistics import median

from pydantic import JsonValue

from fhe_assay.running.privacy import Screen
from fhe_assay.schema.base import Basis, Status
from fhe_assay.schema.metrics import Metric, Metrics, default_combine, default_unit
from fhe_assay.schema.protocol import Key
from fhe_assay.schema.record import Ending, Series, VariantResult
from fhe_assay.system.errors import BackendError, Vetted

_NOISY = {"mae", "max_error", "precision_bits", "noise_ratio"}


@dataclass
class VariantSamples:
    basis: Basis
    screen: Screen
    known_break: str = ""
    status: Status = "ok"
    reason: str = ""
    keys: list[Key] = field(default_factory=list)
    details: dict[str, JsonValue] = field(default_factory=dict)
    values: dict[str, dict[int, list[float]]] = field(default_factory=dict)
    """By metric and process."""
    labels: dict[str, Metric] = field(default_factory=dict)
    public: set[str] = field(default_factory=set)
    """The metrics and details that its trials have declared public."""
    ended_by: Ending | None = None
    probes: list[float] = field(default_factory=list)

    def add(self, metrics: Metrics, process: int) -> None:
        for name, given in metrics.items():
            metric = self.screen.metric(name, given if isinstance(given, Metric) else Metric(given))
            if not math.isfinite(metric.value):
                raise BackendError(Vetted(f"the metric {self.screen.text(name)} is {metric.value}"))
            self.labels[name] = metric
            self.values.setdefault(name, {}).setdefault(process, []).append(float(metric.value))

    def times(self, stage: str) -> list[list[float]]:
        """By process: the stage's CPU time, or its wall time where that clock is too coarse."""
        clocks = (self.values.get(f"{stage}_{clock}", {}).values() for clock in ("cpu", "wall"))
        return next((list(each) for each in clocks if any(map(median, each))), [])

    def stop(self, status: Status, reason: str, evidence: Metrics | None = None) -> None:
        """End the variant. What it measured so far is dropped: only a right answer has a time."""
        if self.status != "ok":
            return
        self.status, self.reason, self.values = status, reason, {}
        # The error of a wrong answer, such as zero, is the value itself.
        for name, given in evidence.items() if evidence and not self.screen.private else ():
            metric = given if isinstance(given, Metric) else Metric(given)
            if math.isfinite(metric.value) and (metric.unit or default_unit(name)) != "s":
                self.add({name: metric}, 0)

    def settle_zero_times(self, main_stage: str) -> str:
        """No time of zero is recorded. Gives a fault if that leaves the main stage without one."""
        for name in [name for name in self.values if name.endswith("_wall")]:
            self._settle(name)
        for name in [name for name in self.values if name.endswith("_cpu")]:
            self._settle(name, name.removesuffix("_cpu") + "_wall")
        cycles = f"{main_stage}_cycles"
        if cycles in self.values and not all(self._all(cycles)):
            return f"the backend reports 0 for '{cycles}'"
        for name in (f"{main_stage}_cpu", f"{main_stage}_wall"):
            if self.basis == "measured" and name in self.labels and name not in self.values:
                return (
                    f"the backend reports 0 s for '{name}' in every round; "
                    "if its clock is that coarse, give a round more work"
                )
        return ""

    def _settle(self, name: str, wall: str = "") -> None:
        times, label = self._all(name), self.labels[name]
        if min(times) > 0 or (label.basis or self.basis) == "simulated":
            return
        if median(times) == 0 and wall in self.values:
            note = "wall time, as the CPU clock is too coarse"
            self.values[name] = self.values[wall]
            self.labels[name] = replace(self.labels[wall], basis="modelled", note=note)
        elif any(times):
            note = ", ".join(filter(None, (label.note, "a mean, as the clock is coarse")))
            self.labels[name] = replace(label, combine="mean", note=note)
        else:
            del self.values[name]

    def _all(self, name: str) -> list[float]:
        return [value for values in self.values[name].values() for value in values]

    def result(self, main_metric: str, found_break: str) -> VariantResult:
        shown = {n for n in (*self.values, *self.details) if self.screen.passes(n, self.public)}
        metrics = {name: self._series(name) for name in sorted(self.values) if name in shown}
        basis = metrics[main_metric].basis if main_metric in metrics else self.basis
        return VariantResult(
            status=self.status,
            reason=self.reason,
            basis=basis if self.status in ("ok", "wrong") else None,
            keys=self.keys,
            leak=self.screen.text(found_break) or (self.known_break if self.keys else ""),
            metrics=metrics,
            details={name: detail for name, detail in self.details.items() if name in shown},
            ended_by=self.ended_by if self.status == "ok" else None,
            probe_seconds=round(median(self.probes), 7) if self.probes and metrics else None,
        )

    def _series(self, name: str) -> Series:
        label = self.labels[name]
        series = Series(
            samples=list(self.values[name].values()),
            unit=default_unit(name) if label.unit is None else label.unit,
            basis=label.basis or self.basis,
            combine=label.combine or default_combine(name),
            note=label.note,
            too_deep=label.too_deep,
        )
        noisy = series.is_time or (series.basis == "measured" and name in _NOISY)
        return _to_seven_digits(series) if noisy else series


def _to_seven_digits(series: Series) -> Series:
    """One digit more than any table has. The rest are noise, and only make records larger."""
    samples = [[float(f"{value:.7g}") for value in each] for each in series.samples]
    return series.model_copy(update={"samples": samples})
