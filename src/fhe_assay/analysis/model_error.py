"""How far a cost model errs, from the variants that were both modelled and measured."""

import math
import statistics
from collections.abc import Iterable

from fhe_assay.schema.record import Series, VariantResult

PREDICTED, MEASURED = "predicted_cpu", "evaluate_cpu"


def log_errors(results: Iterable[VariantResult]) -> list[float]:
    """The logarithm of measured over predicted time, for each result that has both."""
    pairs = (
        (result.metrics[MEASURED], result.metrics[PREDICTED])
        for result in results
        if result.status == "ok" and {MEASURED, PREDICTED} <= result.metrics.keys()
    )
    return [
        math.log(_median(measured) / _median(predicted))
        for measured, predicted in pairs
        if measured.basis == "measured" and _median(measured) > 0 and _median(predicted) > 0
    ]


def _median(series: Series) -> float:
    return statistics.median(each for process in series.samples for each in process)
