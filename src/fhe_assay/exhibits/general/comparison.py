"""Every case and variant of a user's study, side by side."""

from fhe_assay import catalog
from fhe_assay.exhibits.api import Estimate, Label, Results, Table
from fhe_assay.titles import settings, varying, worded


def tabulate(results: Results) -> Table:
    keys = varying(row.case for row in results)
    rows = []
    for row in results:
        stage = catalog.workload(row.case.workload).main_stage
        cells: dict[str, Label | Estimate] = {"workload": row.case.workload, "backend": row.backend}
        cells |= {key: worded(settings(row.case).get(key)) for key in keys}
        cells |= {"variant": row.variant, "verdict": row.security}
        cells |= {"CPU time": row.metric(f"{stage}_cpu"), "largest error": row.metric("max_error")}
        rows.append(cells)
    return Table("Comparison", "Every case and variant of the study.", rows)
