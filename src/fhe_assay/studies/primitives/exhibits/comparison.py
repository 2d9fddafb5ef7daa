"""Each time beside the parameters that the library really took. Users' own studies get it too."""

from fhe_assay.exhibits.api import Results, Table
from fhe_assay.studies.primitives.exhibits._contests import BESIDE, RULE, contests, finding
from fhe_assay.studies.primitives.exhibits._shared import PARAMETERS, Cells, in_order, parameters

_HEADINGS = ("setting", "operation", "backend", "time", "rank", "binding", *PARAMETERS, "size")


def tabulate(results: Results) -> Table:
    listed, rows = contests(results), []
    left_out: dict[str, dict[str, None]] = {}
    for contest in listed:
        for backend, entry in contest.entries.items():
            row = entry.row
            if row.status == "skipped":
                left_out.setdefault(row.result.reason, {})[contest.operation] = None
                continue
            cells: Cells = {
                "setting": contest.setting,
                "operation": contest.operation,
                "backend": backend,
                "time": entry.time,
                "rank": "fastest" if backend == contest.winner else "",
                "size": entry.size or "",
            }
            if contest.operation not in BESIDE:
                cells |= parameters(row)
                if "binding_cpu" in row.result.metrics:
                    cells["binding"] = row.metric("binding_cpu")
            rows.append(cells)
    return Table(
        "Each operation, with the parameters that each library took",
        f"{finding(listed)} {RULE} Binding is the part of a time that one call through a binding "
        "takes. Precision is that of the worst slot. The size is of the result, the fresh "
        "ciphertext or the keys.",
        in_order(rows, _HEADINGS),
        [f"Skipped {', '.join(names)}: {why}." for why, names in left_out.items()],
    )
