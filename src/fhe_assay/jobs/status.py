"""The last job, which fails when a case is wrong or failed."""

import sys

from fhe_assay import store
from fhe_assay.analysis.run import load_run
from fhe_assay.layout import RunPaths
from fhe_assay.schema.manifest import Agenda, Stamp


def status(paths: RunPaths, token: str) -> None:
    agenda = store.read(Agenda, paths.agenda)
    run = load_run(paths, agenda.targeted_cases)
    troubles = [
        f"{row.status}: {row.case_id} {row.variant}: {row.result.reason}"
        for row in run.rows()
        if row.status in ("wrong", "failed")
    ]
    if troubles:
        sys.exit("\n".join(troubles))
    store.write(paths.stamp(token, "status", "all"), Stamp(status="ok"))
