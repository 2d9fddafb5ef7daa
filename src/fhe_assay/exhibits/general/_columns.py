"""The columns that both general exhibits draw from."""

from collections.abc import Callable

from fhe_assay.exhibits.api import Estimate, Label, Results, Row
from fhe_assay.records.titles import settings, varying, worded
from fhe_assay.workload import catalog

TIME = "CPU time"
METRICS = {
    "all values": "total_cpu",
    "counted work": "cost_units",
    "largest error": "max_error",
    "upload": "upload_bytes",
    "multiplications": "multiplications",
    "depth": "depth",
    "cycles": "encrypt_cycles",
}
"""By heading. Each is shown where some case recorded it."""


def metric_name(row: Row, heading: str) -> str:
    if heading == TIME:
        return f"{catalog.workload(row.case.workload).main_stage}_cpu"
    return METRICS[heading]


def recorded(row: Row, heading: str) -> bool:
    return metric_name(row, heading) in row.result.metrics


def estimate(row: Row, heading: str) -> Estimate:
    return row.metric(metric_name(row, heading))


def labeller(results: Results) -> Callable[[Row], dict[str, Label]]:
    """Names a row by the settings that differ among the cases of its workload."""
    keys = {
        workload: varying({row.case_id: row.case for row in group}.values())
        for (workload,), group in results.groups("workload")
    }
    columns = list(dict.fromkeys(key for group in keys.values() for key in group))

    def label(row: Row) -> dict[str, Label]:
        own, shown = settings(row.case), keys[row.case.workload]
        differing = {
            # A setting may share its name with a result.
            f"{key} (set)" if key in METRICS else key: worded(own.get(key)) if key in shown else ""
            for key in columns
        }
        case = {"workload": row.case.workload, "backend": row.backend}
        return {**case, **differing, "variant": row.variant}

    return label
