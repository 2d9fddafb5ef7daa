"""A job inside Snakemake's process must fail as a job, and leave its cause in its log."""

import sys

import pytest
from snakemake.exceptions import WorkflowError

from fhe_assay.jobs import reporting
from fhe_assay.layout import RunPaths
from fhe_assay.workflow.inline import run_inline


@pytest.mark.parametrize(
    ("stage", "cause"),
    [(lambda _: sys.exit("no good"), "no good\n"), (lambda _: 1 / 0, "division by zero\n")],
    ids=["refusal", "fault"],
)
def test_a_failure_is_logged_until_the_job_succeeds(stage, cause, tmp_path, monkeypatch):
    paths, log = RunPaths("quick", tmp_path), tmp_path / "job.log"
    monkeypatch.setattr(reporting, "claims", stage)
    with pytest.raises(WorkflowError, match=cause.strip()):
        run_inline("claims", paths, log=log, defer=False)
    assert log.read_text().endswith(cause)

    monkeypatch.setattr(reporting, "claims", lambda _: None)
    run_inline("claims", paths, log=log, defer=False)
    assert log.read_text() == ""
