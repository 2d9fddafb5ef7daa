"""`claims`, `explain` and `--version`, with no run and with one."""

import csv
import re
import shlex

import pytest
import toy_run
from support import REPOSITORY

from fhe_assay import __version__


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    return toy_run.make_run(tmp_path_factory.mktemp("answers"))


def shipped_claims():
    with (REPOSITORY / "results/reference/claims.csv").open(encoding="utf-8") as stream:
        return [row for row in csv.DictReader(stream) if row["decides"] == "true"]


def listed(outcome):
    return re.findall(r"(?m)^  (\S+) +(\S+/\S+)$", outcome.out)


def entries(outcome):
    found = re.findall(r"(?m)^([A-Z][a-z ]{3,11}?)  +(.*(?:\n {13}.*)*)", outcome.out)
    return {label: " ".join(text.split()) for label, text in found}


def test_with_no_run_the_shipped_claims_are_listed_once_each(sandbox):
    outcome = sandbox.assay("claims", expect=0)
    assert "no run here" in outcome.err and "shipped reference" in outcome.err
    expected = [(row["verdict"], f"{row['study']}/{row['id']}") for row in shipped_claims()]
    assert listed(outcome) == expected
    assert list(sandbox.work.iterdir()) == []


def test_claims_are_picked_by_study_and_verdict(sandbox):
    outcome = sandbox.assay("claims", "zinc", "--verdict", "differs", expect=0)
    assert ("differs", "zinc/zinc-ind-cpa") in listed(outcome)
    assert {(verdict, name[:5]) for verdict, name in listed(outcome)} == {("differs", "zinc/")}


def test_a_shipped_claim_is_explained(sandbox):
    (row,) = (row for row in shipped_claims() if row["id"] == "zinc-hg38")
    outcome = sandbox.assay("explain", "zinc/zinc-hg38", expect=0)
    told = entries(outcome)
    assert "shipped reference" in outcome.err
    assert outcome.out.startswith(f"zinc/zinc-hg38: {row['verdict']}\n")
    assert told["Statement"] == row["statement"]
    assert "Jonathan Ly" in told["Place"] and "Table 2" in told["Place"]
    ours, low, high = (f"{float(row[key]):#.3g}" for key in ("ours", "low", "high"))
    assert told["Ours"] == f"{ours} on seal-gcc (95% interval {low}–{high}, broken)"
    assert told["Rule"].startswith("within 15%") and "7% apart" in told["Reason"]
    assert (REPOSITORY / f"results/reference/records/{told['Cases'].split(':')[0]}.json").exists()

    _, *again = shlex.split(outcome.out.splitlines()[-1])
    plan = sandbox.assay(*again, "--dry-run", expect=0).out
    assert "at scale standard" in plan and "hg38" in plan and "lattigo" not in plan


def test_a_run_here_comes_first_and_the_reference_serves_its_gaps(ran):
    here = ran.assay("claims", expect=0)
    assert "the run 'quick'" in here.err
    assert listed(here) == [
        ("reproduced", "toy/four_fold"),
        ("differs", "toy/hundred-fold"),
        ("not-run", "toy/unswept"),
    ]
    assert "No run here holds zinc" in ran.assay("claims", "zinc", expect=0).err
    assert "zinc/" in ran.assay("claims", "--name", "reference", expect=0).out


def test_the_command_that_explain_gives_measures_again(ran):
    outcome = ran.assay("explain", "toy/hundred-fold", expect=0)
    assert entries(outcome)["Cause"] == "The paper used a bigger toy."
    _, folder = ran.backend()
    _, *again = (folder if w == "DIR" else w for w in shlex.split(outcome.out.splitlines()[-1]))
    assert "2 cases to run" in ran.assay(*again, "--dry-run", expect=0).out


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("claims zink", "zinc"),
        ("claims --verdict difers", "differs"),
        ("claims --name quik", "quick"),
        ("explain zinc/zinc-indcpa", "zinc/zinc-ind-cpa"),
        ("explain zink/zinc-ind-cpa", "zinc"),
        ("explain hundred-fold", "toy/hundred-fold"),
        ("explain zinc-ind-cpa", "zinc/zinc-ind-cpa"),
        ("report --name quik", "quick"),
        ("run --scale standrad", "standard"),
    ],
)
def test_a_mistyped_name_gets_the_nearest(ran, words, meant):
    ran.assay(*words.split()).refused(f"did you mean '{meant}'?")


def test_version(sandbox):
    assert sandbox.assay("--version", expect=0).out == f"fhe-assay {__version__}\n"
