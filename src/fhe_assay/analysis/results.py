"""What an exhibit reads: one row for each case and variant, and ways to pick among them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from fhe_assay.analysis.estimate import Estimate, from_series, missing, published
from fhe_assay.analysis.marks import Condition, Mark, conditions_of, marks_of
from fhe_assay.analysis.model_error import PREDICTED
from fhe_assay.records.spread import of_model
from fhe_assay.schema.backend import Traits
from fhe_assay.schema.base import Scale, Security, Status
from fhe_assay.schema.record import Attempt, BackendBuild, Case, VariantResult
from fhe_assay.schema.study import Claim

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Row:
    case_id: str
    case: Case
    variant: str
    result: VariantResult
    attempt: Attempt | None
    """None where the case has no record."""
    model_errors: Callable[[Case], Sequence[float]] = field(
        default=lambda _: (), compare=False, repr=False
    )
    """Gives those of the cost model behind a case's modelled times."""

    @property
    def backend(self) -> str:
        return self.case.backend

    @property
    def traits(self) -> Traits:
        """What its backend, or the first of a pair, declared for the workload."""
        return self.case.traits.get(self.case.backends[0], Traits())

    @property
    def params(self) -> dict[str, Any]:
        return self.case.params

    @property
    def details(self) -> dict[str, Any]:
        return self.result.details

    @property
    def status(self) -> Status:
        return self.result.status

    @property
    def security(self) -> Security:
        return self.result.security

    @property
    def builds(self) -> Mapping[str, BackendBuild]:
        """By backend; none where it has no result."""
        return self.attempt.backends if self.attempt and self.result.final else {}

    @property
    def conditions(self) -> frozenset[Condition]:
        """Under which it was timed; none where it has no time."""
        if self.attempt and any(series.is_time for series in self.result.metrics.values()):
            return conditions_of(self.attempt.machine, self.case.threads)
        return frozenset()

    def marks(self, metric: str) -> frozenset[Mark]:
        return marks_of(self.builds.values(), timed=self.result.metrics[metric].is_time)

    def get(self, key: str) -> Any:
        """A parameter, or: case, workload, backend, variant, status, threads, dataset, column."""
        return self._labels.get(key)

    @functools.cached_property
    def _labels(self) -> dict[str, Any]:
        data = self.case.data
        fields = {
            "case": self.case_id,
            "workload": self.case.workload,
            "backend": self.backend,
            "variant": self.variant,
            "status": self.status,
            "threads": self.case.threads,
            "dataset": data.label if data else None,
            "column": data.column if data else None,
        }
        return fields | self.params

    def metric(self, name: str) -> Estimate:
        """The metric with its interval and marks; missing, with the reason, if it has none."""
        series = self.result.metrics.get(name)
        if series is None:
            absent = f"{self.status}: {self.result.reason}"
            reason = f"{name} was not recorded" if self.status == "ok" else absent
            return replace(missing(reason), cases=(self.case_id,))
        estimate = replace(
            from_series(series, self._source, probe_seconds=self.result.probe_seconds),
            security=self.security,
            cases=(self.case_id,),
            marks=self.marks(name),
        )
        if self.status == "wrong":
            estimate = estimate.flagged("wrong", "the answer was wrong")
        if self.attempt and series.is_time:
            estimate = replace(estimate, conditions=self.conditions)
        if series.is_time and series.basis == "modelled":
            estimate = self._with_model_error(estimate, name)
        return estimate

    @property
    def _source(self) -> str:
        """Shared by the variants that took turns."""
        alone = self.attempt and not self.attempt.interleaved
        return f"{self.case_id}/{self.result.attempt}/{self.variant if alone else ''}"

    def _with_model_error(self, estimate: Estimate, name: str) -> Estimate:
        if "one sample" in estimate.flags:
            return estimate
        if not (errors := self.model_errors(self.case)):
            return estimate.unchecked()
        if name == PREDICTED:  # What the model says, to be set against the clock.
            return estimate
        factor = of_model(errors, f"{self.case_id}/{self.variant}/model")
        return estimate * Estimate(1, spread=factor)


@dataclass(frozen=True)
class Results:
    """The rows of the experiments that name an exhibit, in the order of the study's files."""

    run: str
    scale: Scale
    study: str
    rows: Sequence[Row]
    claims: Mapping[str, Claim] = field(default_factory=dict)
    """The study's claims, by id."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The `facts` of the study's files."""

    def published(self, claim_id: str, unit: str = "") -> Estimate:
        """A claim's published number, so that it is written down once."""
        value = self.claims[claim_id].published if claim_id in self.claims else None
        return published(None if isinstance(value, str) else value, unit)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def select(self, **wanted: Any) -> Results:
        """The rows for which `Row.get` gives all these values."""
        kept = [row for row in self if all(row.get(k) == v for k, v in wanted.items())]
        return replace(self, rows=kept)

    def values(self, key: str) -> list[Any]:
        """The distinct values of `Row.get(key)`, in order of appearance."""
        return _column([row.get(key) for row in self]).drop_duplicates().tolist()

    def groups(self, *keys: str) -> list[tuple[tuple[Any, ...], Results]]:
        """The rows split by their values for `keys`, in order of appearance."""
        values = [tuple(row.get(key) for key in keys) for row in self]
        split = _column(self.rows).groupby(_column(list(map(repr, values))), sort=False)
        return [(values[rows.index[0]], replace(self, rows=rows.tolist())) for _, rows in split]

    def metric(self, name: str, **wanted: Any) -> Estimate:
        """The metric of the one row that matches; missing where none does."""
        rows = self.select(**wanted).rows
        if len(rows) > 1:
            cases = ", ".join(f"{row.case_id}/{row.variant}" for row in rows[:4])
            raise LookupError(f"{name}: {wanted} matches {len(rows)} rows, not one: {cases}")
        return rows[0].metric(name) if rows else missing("not part of this run")


def _column(values: Sequence[Any]) -> pd.Series[Any]:
    """Of objects, so that None, lists and whole numbers come out as they went in."""
    import pandas as pd  # Slow to import, and most commands only read rows.

    return pd.Series(values, dtype=object)
