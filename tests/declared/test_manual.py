"""The manual's examples of exhibits and claims load, and give numbers."""

import re

import pytest
from declared_run import SECONDS, planned
from support import REPOSITORY

from fhe_assay.analysis.claims import judge_claims

MANUAL = (REPOSITORY / "docs/configuration.md").read_text(encoding="utf-8")
LISTINGS = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
STUDY = next(listing for listing in LISTINGS if listing.startswith("study:"))


@pytest.mark.parametrize("listing", LISTINGS[LISTINGS.index(STUDY) + 1 :], ids=lambda _: "listing")
def test_an_example_continues_the_study_file(tmp_path, monkeypatch, listing):
    monkeypatch.setitem(SECONDS, ("seal", 2**14), SECONDS["seal", 2**13])
    run = planned(tmp_path, listing, experiment=STUDY.replace("my-readings", "mine"))
    tables = [run.table(name) for name in run.study("mine").declarations.exhibits]
    numbers = [table.rows[e.row][e.heading] for table in tables for e in table.entries]
    numbers += [judged.ours for judged in judge_claims(run)]
    assert numbers
    assert not any(number.missing for number in numbers)
