"""The sentences of the first screen are true of whichever run is drawn."""

from dataclasses import replace

import pytest
from declared_run import planned
from toy_run import FIGURES

from fhe_assay.analysis.claims import judge_claims
from fhe_assay.exhibits.findings import answer
from fhe_assay.exhibits.safety import safety
from fhe_assay.exhibits.scorecard_entries import worded_claim
from fhe_assay.schema.findings import Findings
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog

# At this degree, Zinc takes 0.5 of vanilla's time on seal and 0.25 on lattigo.
CLAIMS = """
exhibits: {speed: {metric: encrypt_cpu}}
claims:
  - &half {id: half, statement: Zinc halves it., metric: encrypt_cpu, of: zinc, over: vanilla,
     at_most: 0.5, where: {ring_degree: 2^12}, published: 0.5, source: Abstract, headline: true}
"""
TENTH = "  - {<<: *half, id: tenth, statement: Packing takes a tenth., of: packed, at_most: 0.1}\n"
FINDINGS = """\
findings:
  summary: It is fast.
  found:
    - {claim: half, about: its speed, reproduced: "it takes {ours:%}, as {{claimed}}",
       differs: "it takes {ours}, not {published}"}
"""
ZINC = "seal", 4096, "zinc"


def answered(folder, text, **more):
    run = planned(folder, text, **more)
    study, rows = run.study("mine"), list(run.rows())
    findings = study.declarations.findings or Findings()
    claims = list(map(worded_claim, judge_claims(run)))
    return answer(findings, claims, rows, safety(study, rows, findings.variants))


@pytest.mark.parametrize(
    ("run", "holds", "found"),
    [
        ({}, "Holds", "On seal, it takes 50.0%, as {claimed}."),
        ({"backend": ["lattigo"]}, "Holds", "On lattigo, it takes 25.0%, as {claimed}."),
        ({"changed": {ZINC: [6] * 3}}, "Does not hold", "On seal, it takes 0.750, not 0.5."),
        (
            {"changed": {ZINC: [3]}},
            "Undecided",
            "On seal, its speed is undecided (ours 0.375, paper's 0.5).",
        ),
        (
            {"changed": {ZINC: None}, "backend": ["seal"]},
            "Not tested",
            "This run did not test its speed.",
        ),
    ],
)
def test_the_verdict_chooses_the_sentence(tmp_path, run, holds, found):
    given = answered(tmp_path, CLAIMS + FINDINGS, **run)
    assert (given.summary, given.holds.words, given.found) == ("It is fast.", holds, found)


def test_findings_cannot_hide_a_headline_claim(tmp_path):
    given = answered(tmp_path, CLAIMS + TENTH + FINDINGS)
    assert given.holds.words == "Holds in part"
    assert "; “Packing takes a tenth” does not hold (ours 0.125, " in given.found
    changed = {("seal", 4096, "packed"): [1]}
    given = answered(tmp_path, CLAIMS + TENTH + FINDINGS, changed=changed)
    assert given.holds.words == "Holds where decided: 1 of 2"
    assert given.found.endswith("Of its other main claims, 1 is undecided.")


def test_a_hypothesis_of_ours_is_told_but_does_not_count_against_a_paper(tmp_path):
    guess = TENTH.replace("at_most: 0.1", "at_most: 0.1, headline: false, published: null")
    cited = "    - {claim: tenth, about: packing, differs: packing gains less than we expected}\n"
    given = answered(tmp_path, CLAIMS + guess + FINDINGS + cited)
    assert given.holds.words == "Holds"
    assert given.found.endswith("; packing gains less than we expected.")


def test_hypotheses_decide_where_nothing_is_published(tmp_path):
    guess = CLAIMS.replace(", published: 0.5, source: Abstract, headline: true", "")
    assert answered(tmp_path, guess, changed={ZINC: [6] * 3}).holds.words == "Does not hold"


def test_a_run_that_tested_only_lesser_claims_says_so(tmp_path):
    lesser = TENTH.replace("at_most: 0.1", "at_most: 0.2, headline: false")
    given = answered(tmp_path, CLAIMS + lesser + FINDINGS, changed={ZINC: None}, backend=["seal"])
    assert given.holds.words == "Not tested"
    assert given.found.endswith("its speed. Of the lesser claims that it did test, 1 holds.")


def test_a_study_without_findings_is_told_by_its_claims(tmp_path):
    given = answered(tmp_path, CLAIMS)
    assert given.summary == "Zinc halves it."
    assert given.found == "On seal, “Zinc halves it” holds (ours 0.500, paper's 0.5)."


def test_a_study_without_claims_says_what_ran(tmp_path):
    given = answered(tmp_path, "findings: {summary: It times things.}", changed={ZINC: None})
    assert (given.summary, given.holds.words) == ("It times things.", "No claims")
    assert given.found == "11 results ok, from 3 variants on seal and lattigo; 1 failed."


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    return list(planned(tmp_path_factory.mktemp("rows"), "").rows())


def keyed(rows, **changes):
    """By backend or variant: a security verdict, or the status `wrong`."""

    def change(row):
        word = changes.get(row.variant) or changes.get(row.backend, "")
        update = {"status": word} if word == "wrong" else {"security": word}
        return replace(row, result=row.result.model_copy(update=update))

    return list(map(change, rows))


@pytest.mark.parametrize(
    ("changes", "words", "reason"),
    [
        ({}, "Not tested", "This run did not encrypt with it."),
        (
            {"seal": "128-bit"},
            "Yes, as far as checked",
            "Its keys give 128-bit security on seal.",
        ),
        ({"seal": "toy"}, "Not with these keys", "Its keys are toys on seal."),
        (
            {"seal": "128-bit", "lattigo": "below-128"},
            "Only with secure keys",
            "Its keys give 128-bit security on seal, and fall short of 128 bits on lattigo.",
        ),
        ({"seal": "wrong"}, "Not as it ran here", "It gave wrong answers on seal: 2 results."),
        (
            {"seal": "128-bit", "packed": "broken"},
            "No",
            "Do not use packed: it is known to leak its values without a key.",
        ),
        (
            {"seal": "128-bit", "zinc": "broken"},
            "Yes, as far as checked",
            "Its keys give 128-bit security on seal. "
            "Do not use zinc: it is known to leak its values without a key.",
        ),
    ],
)
def test_safety_follows_the_techniques_verdicts(rows, changes, words, reason):
    found = safety(catalog.own_study("mine"), keyed(rows, **changes), ["packed"])
    assert (found.reply.words, found.reason) == (words, reason)


@pytest.mark.parametrize(
    ("technique", "holds"), [("zinc", "Insecure"), ("packed", "Does not hold")]
)
def test_only_a_leak_of_the_technique_itself_makes_it_insecure(tmp_path, technique, holds):
    run = planned(tmp_path, CLAIMS, changed={ZINC: [6] * 3})
    claims, rows = list(map(worded_claim, judge_claims(run))), list(run.rows())
    safe = safety(run.study("mine"), keyed(rows, zinc="broken", packed="wrong"), [technique])
    assert answer(Findings(), claims, rows, safe).holds.words == holds


def test_keys_that_fall_short_for_one_cause_name_it(rows):
    note = {"security_note": "Trivium has a key of 80 bits"}
    short = keyed(rows, lattigo="below-128")
    noted = [replace(row, result=row.result.model_copy(update=note)) for row in short]
    assert safety(catalog.own_study("mine"), noted, []).reason == (
        "Its keys fall short of 128 bits on lattigo, where Trivium has a key of 80 bits."
    )


def test_a_circuit_that_is_too_deep_qualifies_the_answer(rows):
    first, *others = keyed(rows, seal="128-bit")
    metrics = {k: v.model_copy(update={"too_deep": True}) for k, v in first.result.metrics.items()}
    deep = replace(first, result=first.result.model_copy(update={"metrics": metrics}))
    found = safety(catalog.own_study("mine"), [deep, *others], [])
    assert found.reply.words == "Only if the circuit is shallow"


def test_a_known_break_is_told_though_this_run_left_the_variant_out(rows):
    study = catalog.studies()["zinc"]
    vanilla = [row for row in keyed(rows, seal="128-bit") if row.variant == "vanilla"]
    found = safety(study, vanilla, study.declarations.findings.variants)
    assert (found.reply.words, found.broken) == ("No", ["zinc", "rache"])


@pytest.mark.parametrize(
    ("findings", "message"),
    [
        (
            "{found: [{claim: halve, about: it}]}",
            r"line 12: findings.found\[0\].claim: unknown claim 'halve': did you mean 'half'",
        ),
        ("{found: [{claim: half, about: a}, {claim: half, about: b}]}", "another finding is on"),
        ("{gain: ours}", "line 12: findings.gain: unknown improvement 'ours'"),
        ("{variants: [zink]}", r"findings.variants\[0\]: unknown variant 'zink': did you mean"),
        ("{found: [{claim: half, about: it, differs: '{our}'}]}", r"use \{ours\}"),
        ("{found: [{claim: half, about: it, differs: '{ours.real}'}]}", r"use \{ours\}"),
        ("{found: [{claim: half, about: it, differs: 'a }'}]}", "a brace is not matched"),
    ],
)
def test_a_dangling_name_is_refused(tmp_path, findings, message):
    with pytest.raises(InputError, match=message):
        planned(tmp_path, f"{CLAIMS}findings: {findings}\n")


def test_a_run_ends_with_the_findings_and_then_the_path(leaky):
    *_, found, safe, _, first_look, _, path = leaky.outcome.out.splitlines()
    assert found.split(maxsplit=2)[2] == (
        "On toy, it is 4 times as fast (broken). This run did not test five values."
    )
    assert safe.startswith("  Safe to use?  No. Do not use fast: ")
    assert "first look" in first_look
    assert path == "Report: figures/quick/index.html"


def test_every_file_marks_a_broken_scheme(leaky, drawn):
    names = ["scorecard.md", "macros.tex", "setup.tex"]
    names += [f"toy/fig1.{suffix}" for suffix in ("csv", "md", "tex", "svg")]
    for run, marked in ((leaky, names), (drawn, [])):
        assert [n for n in names if "broken" in (run.work / FIGURES / n).read_text()] == marked
    card, macros = ((leaky.work / FIGURES / name).read_text() for name in names[:2])
    assert card.startswith(
        "- **toy: holds where tested: 1 of 2.** On toy, it is 4 times as fast (broken)."
    )
    assert "| toy | Our gain: 4 (broken) |" in card
    for kind in ("value}{toy/four_fold/toy", "published}{toy/four_fold", "value}{toy/gain"):
        assert rf"\assaydefine{{{kind}}}{{4 (broken)}}" in macros
