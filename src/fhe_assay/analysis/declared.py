"""Our numbers for what a study file declares: a value, a ratio or an order."""

import itertools
from collections.abc import Mapping
from dataclasses import replace

from fhe_assay.analysis.estimate import Estimate, geometric_mean, greatest, least, missing
from fhe_assay.analysis.results import Results
from fhe_assay.records.layouts import comparisons, sides
from fhe_assay.records.selection import Point, named, point
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.study import Claim
from fhe_assay.system.errors import InputError, unknown


class Readings:
    """An exhibit's results, by their settings."""

    def __init__(self, results: Results) -> None:
        self.rows = {point(row.case_id, row.case, row.variant): row for row in results}
        self.points = list(self.rows)
        self._recorded = {name for row in results for name in row.result.metrics}

    def require(self, metric: str) -> None:
        """Refuse a metric that no record has, unless a variant that did not run might have it."""
        rows = self.rows.values()
        ran = {(row.backend, row.variant) for row in rows if row.status == "ok"}
        all_ran = ran and ran == {(row.backend, row.variant) for row in rows}
        untimed = default_unit(metric) == "s" and all(r.backend == MODEL_BACKEND for r in rows)
        if all_ran and not untimed and metric not in self._recorded:
            raise InputError(self._unrecorded(metric))

    def value(self, each: Point, metric: str) -> Estimate:
        row = self.rows[each]
        if row.status == "ok" and metric not in self._recorded:
            return replace(row.metric(metric), notes=(self._unrecorded(metric),))
        return row.metric(metric)

    def partner_value(
        self, each: Point | None, pick: Mapping[str, object], metric: str
    ) -> Estimate:
        if each is None:
            return missing(f"this run lacks {named(pick)} at the same settings")
        return self.value(each, metric)

    def _unrecorded(self, metric: str) -> str:
        return f"no record has this metric; {unknown('metric', metric, self._recorded)}"


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """As an exhibit's `measure`, for a claim that names its metric."""
    if not claim.metric:
        raise InputError("name the `metric` that the claim is about")
    readings, metric = Readings(results), claim.metric
    readings.require(metric)
    found = []
    for points in comparisons(claim, readings.points, backend):
        paired = zip(points, sides(claim), strict=True)
        values = [readings.partner_value(each, pick, metric) for each, pick in paired]
        if claim.order:
            found += [more - less for less, more in itertools.pairwise(values)]
        else:
            found.append(values[0] / values[1] if claim.over else values[0])
    if not found:
        return None
    if claim.take == "geometric-mean":
        if any(each.value <= 0 for each in found):
            return missing("a geometric mean needs values above zero")
        return geometric_mean(found)
    ours = greatest(found) if claim.take == "largest" else least(found)
    return ours.noted("the smallest step of the order" if claim.order and not ours.missing else "")
