"""Collects the samples, keys and fate of one variant while its case runs."""

import math
from dataclasses import dataclass, field

from pydantic import JsonValue

from fhe_assay.errors import BackendError
from fhe_assay.metrics import Metric, Metrics, default_combine, default_unit
from fhe_assay.schema.base import Basis, Status
from fhe_assay.schema.protocol import Key
from fhe_assay.schema.record import Series, VariantResult
from fhe_assay.security import judge_keys


@dataclass
class VariantSamples:
    basis: Basis
    known_break: str = ""
    status: Status = "ok"
    reason: str = ""
    keys: list[Key] = field(default_factory=list)
    details: dict[str, JsonValue] = field(default_factory=dict)
    values: dict[str, dict[int, list[float]]] = field(default_factory=dict)
    """By metric and process."""
    labels: dict[str, Metric] = field(default_factory=dict)

    def add(self, metrics: Metrics, process: int) -> None:
        for name, given in metrics.items():
            metric = given if isinstance(given, Metric) else Metric(given)
            if not math.isfinite(metric.value):
                raise BackendError(f"the metric {name} is {metric.value}")
            self.labels[name] = metric
            self.values.setdefault(name, {}).setdefault(process, []).append(float(metric.value))

    def stop(self, status: Status, reason: str, evidence: Metrics | None = None) -> None:
        """End the variant. What it measured so far is dropped: only a right answer has a time."""
        if self.status == "ok":
            self.status, self.reason, self.values = status, reason, {}
            for name, given in (evidence or {}).items():
                metric = given if isinstance(given, Metric) else Metric(given)
                if math.isfinite(metric.value) and (metric.unit or default_unit(name)) != "s":
                    self.add({name: metric}, 0)

    def result(self, main_metric: str, found_break: str) -> VariantResult:
        metrics = {name: self._series(name) for name in sorted(self.values)}
        security, note = judge_keys(self.keys)
        if leak := found_break or (self.keys and self.known_break):
            security, note = "broken", leak
        basis = metrics[main_metric].basis if main_metric in metrics else self.basis
        return VariantResult(
            status=self.status,
            reason=self.reason,
            basis=basis if self.status in ("ok", "wrong") else None,
            security=security,
            security_note=note,
            keys=self.keys,
            metrics=metrics,
            details=self.details,
        )

    def _series(self, name: str) -> Series:
        label = self.labels[name]
        return Series(
            samples=list(self.values[name].values()),
            unit=default_unit(name) if label.unit is None else label.unit,
            basis=label.basis or self.basis,
            combine=label.combine or default_combine(name),
            note=label.note,
        )
