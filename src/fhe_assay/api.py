"""All that a workload needs from the harness. Exhibits use `fhe_assay.exhibits.api`.

A case's identity covers what its workload imports, and of this module what decides its inputs.
"""

from fhe_assay.schema.base import Model
from fhe_assay.schema.data import DataSpec
from fhe_assay.schema.metrics import Metric, Metrics
from fhe_assay.schema.protocol import RlweKey
from fhe_assay.system.errors import BackendError, InputError, Vetted, unknown
from fhe_assay.workload.channel import Channel, Reply, Settings
from fhe_assay.workload.contract import Bench, Forecast, Skip, Task, Trial, Variant, Workload, Wrong
from fhe_assay.workload.distinct import DistinctRounds
from fhe_assay.workload.security import judge_keys, modulus_limit

__all__ = [
    "BackendError",
    "Bench",
    "Channel",
    "DataSpec",
    "DistinctRounds",
    "Forecast",
    "InputError",
    "Metric",
    "Metrics",
    "Model",
    "Reply",
    "RlweKey",
    "Settings",
    "Skip",
    "Task",
    "Trial",
    "Variant",
    "Vetted",
    "Workload",
    "Wrong",
    "judge_keys",
    "modulus_limit",
    "unknown",
]
