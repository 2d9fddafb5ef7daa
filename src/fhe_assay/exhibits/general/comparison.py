"""Every case and variant of a user's study, side by side."""

from fhe_assay.analysis.estimate import rounded
from fhe_assay.analysis.inputs import data_notes
from fhe_assay.exhibits.api import Estimate, Label, Results, Row, Table, in_words
from fhe_assay.exhibits.general._columns import METRICS, TIME, estimate, labeller, recorded
from fhe_assay.workload import catalog


def tabulate(results: Results) -> Table:
    workloads = set(results.values("workload"))
    # A study knows better what to show of its workloads, whose variants need not be rivals.
    for study in catalog.studies().values() if workloads else ():
        if workloads <= study.workloads.keys() and "comparison" in study.exhibit_modules:
            own: Table = study.exhibit_modules["comparison"].load().tabulate(results)
            return own
    label = labeller(results)
    headings = [h for h in (TIME, *METRICS) if any(recorded(row, h) for row in results)]
    rows, gains = [], []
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
                        cells["speed-up"] = gain = estimate(timed[0], TIME) / estimate(row, TIME)
                        gains += [(gain, row, timed[0])] if in_words([gain]) else []
            rows.append(cells)
    used = {heading for cells in rows for heading, cell in cells.items() if cell != ""}
    return Table(
        "Comparison",
        f"{_finding(gains)}Every case and variant. CPU time is that of the workload's main stage, "
        "as the workload reports it; the speed-up is over the first timed variant of its case.",
        [{heading: cell for heading, cell in cells.items() if heading in used} for cells in rows],
        data_notes(results),
    )


def _finding(gains: list[tuple[Estimate, Row, Row]]) -> str:
    if not gains:
        return ""
    gain, row, first = max(gains, key=lambda each: rounded(each[0].value))
    pair = f"{row.variant} over {first.variant} on {row.backend}"
    return f"The greatest speed-up is {in_words([gain])}, of {pair}. "
