"""What the built-in studies declare for the report is complete, and names things that exist."""

import pytest

from fhe_assay.exhibits.report.matrix import NO_REASON, library_matrix
from fhe_assay.workload import catalog

STUDIES = pytest.mark.parametrize("study", catalog.studies().values(), ids=lambda study: study.name)
PAPERS = pytest.mark.parametrize(
    "study", [each for each in catalog.studies().values() if each.paper], ids=lambda each: each.name
)


def test_every_gap_of_the_matrix_has_a_reason():
    unexplained = [
        f"{line.backend} lacks {', '.join(entry.lacks)} of {study}"
        for line in library_matrix([])
        for study, entry in line.entries.items()
        if entry.reason == NO_REASON
    ]
    assert unexplained == []


@PAPERS
def test_a_paper_has_its_findings(study):
    findings = study.declarations.findings
    assert all((findings.summary, findings.found, findings.variants))


@STUDIES
def test_a_gap_names_a_backend(study):
    named = {backend for config in study.configs.values() for backend in config.gaps}
    assert named <= set(catalog.backends())


@PAPERS
def test_a_scorecard_has_headlines_and_improvements_that_its_exhibits_can_show(study):
    claims = [claim for group in study.claim_groups for claim in group.items]
    improvements = [each for config in study.configs.values() for each in config.improvements]
    assert not study.paper or (any(claim.headline for claim in claims) and improvements)
    assert {each.exhibit for each in improvements} <= set(study.exhibits)
    assert {group.exhibit for group in study.claim_groups} <= set(study.exhibits)
    macro_keys = [each.id for each in (*claims, *improvements)]
    assert len(macro_keys) == len(set(macro_keys))
