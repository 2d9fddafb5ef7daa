"""`summary.csv`: a row for each case, variant and metric."""

import json
from collections.abc import Iterator

from fhe_assay.analysis.csv_text import bounds, csv_text
from fhe_assay.analysis.marks import in_order
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records.titles import settings

COLUMNS = (
    "study",
    "case",
    "workload",
    "backend",
    "variant",
    "params",
    "status",
    "reason",
    "basis",
    "security",
    "metric",
    "value",
    "low",
    "high",
    "unit",
    "marks",
    "machine",
)


def summary_csv(run: Run) -> str:
    return csv_text(COLUMNS, (line for row in run.rows() for line in _lines(row)))


def _lines(row: Row) -> Iterator[dict[str, object]]:
    params = settings(row.case)
    common: dict[str, object] = {
        "study": row.case.study,
        "case": row.case_id,
        "workload": row.case.workload,
        "backend": row.backend,
        "variant": row.variant,
        "params": json.dumps(params, sort_keys=True, separators=(",", ":"), ensure_ascii=False),
        "status": row.status,
        "reason": row.result.reason,
        "basis": row.result.basis,
        "security": row.security,
    }
    if not row.result.metrics:
        yield common
    for name, series in row.result.metrics.items():
        estimate = row.metric(name)
        # A sum that is checked against the data keeps all its digits.
        value = repr(estimate.value).removesuffix(".0") if name == "input_sum" else estimate.value
        yield common | {
            "reason": row.result.reason or series.note,
            "basis": series.basis,
            "metric": name,
            "value": value,
            "unit": series.unit,
            "marks": "; ".join(in_order(estimate.marks)),
            "machine": row.attempt.machine.label if row.attempt and estimate.conditions else "",
            **bounds(estimate),
        }
