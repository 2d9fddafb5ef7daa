"""A run's summary, claims and samples as pandas frames, and any frame as CSV.

A frame keeps every digit; an absent number is NaN, and absent text is empty.
"""

import json
import math
import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from fhe_assay.analysis.claims import Judgement, judge_claims
from fhe_assay.analysis.estimate import rounded
from fhe_assay.analysis.marks import in_order
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.records.titles import settings

_WHAT_RAN = ["study", "case", "workload", "backend", "variant", "params", "status"]
_RESULT = ["reason", "basis", "security", "metric", "value", "low", "high", "unit"]
_CLAIM = ["id", "study", "exhibit", "backend", "statement", "published"]
_OURS = ["ours", "low", "high"]
_ACCEPTED = ["accepted_low", "accepted_high"]
_FORMULA = re.compile(r"\s*[=+\-@](?![\d.]+([eE][-+]?\d+)?$)")


def summary(run: Run) -> pd.DataFrame:
    """A row for each case, variant and metric; a variant with no metric still has one."""
    lines: list[tuple[object, ...]] = []
    for row in run.rows():
        what_ran = _what_ran(row)
        lines += ((*what_ran, *_result(row, name)) for name in row.result.metrics or [""])
    frame = pd.DataFrame(lines, columns=[*_WHAT_RAN, *_RESULT, "marks", "machine"])
    return frame.astype(dict.fromkeys(("value", "low", "high"), float))


def claims(run: Run) -> pd.DataFrame:
    """A row for each claim and backend."""
    return claims_of(judge_claims(run))


def claims_of(judgements: Iterable[Judgement]) -> pd.DataFrame:
    columns = [*_CLAIM, *_OURS, "basis", "verdict", "note", "decides", *_ACCEPTED]
    frame = pd.DataFrame([each.cells for each in judgements], columns=columns)
    return frame.astype(dict.fromkeys(_OURS + _ACCEPTED, float) | {"decides": bool})


def read_claims(path: Path) -> pd.DataFrame:
    """A `claims.csv`, with the types that `claims` gives."""
    frame = pd.read_csv(path, dtype=str, keep_default_na=False).map(_unguarded)
    for name, kind in claims_of([]).dtypes.items():
        if name in frame and kind.kind in "fb":
            cells = frame[name]
            frame[name] = (
                cells == "true" if kind.kind == "b" else cells.replace("", "nan").astype(float)
            )
    return frame


def samples(run: Run) -> pd.DataFrame:
    """A row for each case, variant, metric, process and round.

    `process` counts the processes that gave the metric, and `round` the samples of one, from 0.
    """
    lines: list[tuple[object, ...]] = []
    for row in run.rows():
        what_ran = _what_ran(row)
        lines += (
            (*what_ran, series.basis, row.security, name, series.unit, process, values)
            for name, series in row.result.metrics.items()
            for process, values in enumerate(series.samples)
        )
    columns = [*_WHAT_RAN, "basis", "security", "metric", "unit", "process", "value"]
    frame = pd.DataFrame(lines, columns=columns).explode("value")
    frame.insert(len(columns) - 1, "round", frame.groupby(level=0).cumcount())
    return frame.astype({"process": int, "value": float}).reset_index(drop=True)


def summary_csv(run: Run) -> str:
    frame = summary(run).astype({"value": object})
    # A sum that is checked against the data keeps all its digits.
    sums = frame["metric"] == "input_sum"
    frame.loc[sums, "value"] = [repr(total).removesuffix(".0") for total in frame["value"][sums]]
    return csv_text(frame)


def csv_text(frame: pd.DataFrame) -> str:
    """Six significant digits, whole numbers whole, and text that stays text."""
    header = [_guarded(name) for name in frame.columns]
    return frame.map(_guarded).to_csv(header=header, index=False, lineterminator="\n")


def cell_text(value: object) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return ""
        whole = value.is_integer() and abs(value) < 2**63
        return str(int(value)) if whole else f"{rounded(value):.6g}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _guarded(value: object) -> str:
    text = cell_text(value)
    if isinstance(value, float):
        return text
    # The writer leaves a lone carriage return unquoted, where readers end the line.
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet would run such a cell as a formula.
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


def _what_ran(row: Row) -> tuple[str, ...]:
    case = row.case
    params = json.dumps(settings(case), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return case.study, row.case_id, case.workload, row.backend, row.variant, params, row.status


def _result(row: Row, metric: str) -> tuple[object, ...]:
    estimate, series = row.metric(metric), row.result.metrics.get(metric)
    return (
        row.result.reason or (series.note if series else ""),
        estimate.basis or row.result.basis or "",
        row.security,
        metric,
        estimate.value,
        *estimate.bounds.values(),
        estimate.unit,
        "; ".join(in_order(estimate.marks)),
        row.attempt.machine.label if row.attempt and estimate.conditions else "",
    )
