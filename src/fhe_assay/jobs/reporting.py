"""The jobs that read only the manifest and the records."""

from fhe_assay import store
from fhe_assay.analysis.claims import claims_csv, judge_claims
from fhe_assay.analysis.run import load_run
from fhe_assay.analysis.summary import summary_csv
from fhe_assay.files import write_atomically
from fhe_assay.layout import RunPaths


def summary(paths: RunPaths) -> None:
    run = load_run(paths)
    write_atomically(paths.summary, summary_csv(run))
    write_atomically(paths.summarised, store.fingerprint(paths, run.manifest))


def claims(paths: RunPaths) -> None:
    write_atomically(paths.claims, claims_csv(judge_claims(load_run(paths))))


def exhibit(paths: RunPaths, study: str, name: str) -> None:
    from fhe_assay.exhibits.draw import draw_exhibit  # Only these two need matplotlib or Jinja.

    draw_exhibit(paths, study, name)


def report(paths: RunPaths) -> None:
    from fhe_assay.exhibits.report import render_report

    write_atomically(paths.report, render_report(paths))
