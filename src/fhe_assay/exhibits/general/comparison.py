"""Every case and variant of a user's study, side by side."""

from fhe_assay.analysis.inputs import data_notes
from fhe_assay.exhibits.api import Estimate, Label, Results, Table
from fhe_assay.exhibits.general._columns import METRICS, TIME, estimate, labeller, recorded


def tabulate(results: Results) -> Table:
    label = labeller(results)
    headings = [h for h in (TIME, *METRICS) if any(recorded(row, h) for row in results)]
    rows = []
    for _, case in results.groups("case"):
        timed = [row for row in case if recorded(row, TIME)]
        for row in case:
            cells: dict[str, Label | Estimate] = {**label(row), "verdict": row.security}
            if row.status != "ok":
                cells["verdict"] = f"{row.status}: {row.result.reason}"
            for heading in headings:
                cells[heading] = estimate(row, heading) if recorded(row, heading) else ""
                if heading == TIME:
                    cells["speed-up"] = ""
                    if recorded(row, TIME) and row is not timed[0]:
                        cells["speed-up"] = estimate(timed[0], TIME) / estimate(row, TIME)
            rows.append(cells)
    used = {heading for cells in rows for heading, cell in cells.items() if cell != ""}
    return Table(
        "Comparison",
        "Every case and variant. CPU time is that of the workload's main stage, as the workload "
        "reports it; the speed-up is over the first timed variant of the same case.",
        [{heading: cell for heading, cell in cells.items() if heading in used} for cells in rows],
        data_notes(results),
    )
