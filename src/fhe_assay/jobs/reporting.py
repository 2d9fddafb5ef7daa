"""The jobs that read only the manifest and the records; each imports only what it needs."""

import sys

from fhe_assay import store
from fhe_assay.analysis.claims import claims_csv
from fhe_assay.analysis.run import load_run
from fhe_assay.analysis.summary import summary_csv
from fhe_assay.exhibits import drawn
from fhe_assay.files import write_atomically
from fhe_assay.layout import RunPaths


def summary(paths: RunPaths) -> None:
    run = load_run(paths)
    write_atomically(paths.summary, summary_csv(run))
    write_atomically(paths.summarised, store.fingerprint(paths, run.manifest))


def exhibits(paths: RunPaths, study: str) -> None:
    from fhe_assay.exhibits.draw import draw_study

    draw_study(load_run(paths), study)


def claims(paths: RunPaths) -> None:
    studies = drawn.read_studies(paths, load_run(paths).manifest).values()
    write_atomically(paths.claims, claims_csv(c.line for study in studies for c in study.claims))


def report(paths: RunPaths) -> None:
    from fhe_assay.exhibits.report.pages import write_report

    write_report(load_run(paths))


def faultless(paths: RunPaths) -> None:
    """Fails, once all else is written, if an exhibit raised."""
    studies = drawn.read_studies(paths, load_run(paths).manifest)
    faults = [
        f"error: {fault} (log: {paths.log('exhibits', name)})"
        for name, study in studies.items()
        for fault in study.faults
    ]
    if faults:
        sys.exit("\n".join(faults))
    write_atomically(drawn.faultless_path(paths), "")
