"""Checks that a study's findings name claims and improvements that it has."""

from collections.abc import Collection, Iterator

from fhe_assay.schema.base import Place
from fhe_assay.schema.findings import Findings
from fhe_assay.system.errors import unknown


def dangling(
    findings: Findings, claims: Collection[str], improvements: Collection[str]
) -> Iterator[tuple[Place, str]]:
    """Each fault with its place in the file."""
    cited = [finding.claim for finding in findings.found]
    for index, claim in enumerate(cited):
        if claim not in claims:
            yield ("findings", "found", index, "claim"), unknown("claim", claim, claims)
        elif claim in cited[:index]:
            yield ("findings", "found", index, "claim"), f"another finding is on '{claim}'"
    if findings.gain and findings.gain not in improvements:
        yield ("findings", "gain"), unknown("improvement", findings.gain, improvements)
