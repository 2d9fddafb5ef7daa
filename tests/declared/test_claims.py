"""Declared claims and hypotheses get the right number and the right verdict."""

import pytest
from declared_run import planned

from fhe_assay.system.errors import InputError


def judged(folder, keys, changed=()):
    text = f"claims:\n  - {{id: it, statement: It holds, metric: encrypt_cpu, {keys}}}"
    return planned(folder, text, changed).judged()


@pytest.mark.parametrize(
    ("keys", "seal", "lattigo"),
    [
        ("of: zinc, where: {ring_degree: 2^12}, at_most: 5", (4, "reproduced"), (6, "differs")),
        ("of: {variant: zinc, ring_degree: 2^12}, below: 6", (4, "reproduced"), (6, "differs")),
        (
            "of: zinc, over: vanilla, where: {ring_degree: 2^12}, published: 0.45, within: 0.2, "
            "source: Table 1",
            (0.5, "reproduced"),
            (0.25, "differs"),
        ),
        (
            "of: vanilla, over: zinc, take: smallest, at_least: 2",
            (1.6, "differs"),
            (4, "reproduced"),
        ),
        (
            "of: vanilla, over: zinc, take: largest, at_least: 2",
            (2, "reproduced"),
            (4, "reproduced"),
        ),
        ("of: vanilla, over: zinc, take: largest, above: 2", (2, "differs"), (4, "reproduced")),
        ("of: zinc, take: geometric-mean, above: 7", (40**0.5, "differs"), (60**0.5, "reproduced")),
        ("order: [packed, zinc, vanilla]", (3, "reproduced"), (0, "differs")),
        ("order: [packed, zinc, vanilla], at_least: 0", (3, "reproduced"), (0, "reproduced")),
        ("order: [vanilla, zinc]", (-6, "differs"), (-30, "differs")),
        ("order: [{ring_degree: 2^12}, {ring_degree: 2^13}]", (3, "reproduced"), (-4, "differs")),
    ],
)
def test_values_ratios_and_orders(tmp_path, keys, seal, lattigo):
    found = {name: (j.ours.value, j.verdict) for name, j in judged(tmp_path, keys).items()}
    assert found == {"seal": pytest.approx(seal), "lattigo": pytest.approx(lattigo)}


def test_a_claim_across_backends_is_judged_once(tmp_path):
    keys = "of: {backend: lattigo}, over: {backend: seal}, take: smallest, above: 1"
    found = judged(tmp_path, keys + ", where: {variant: [vanilla, zinc], ring_degree: 2^12}")
    assert {name: each.ours.value for name, each in found.items()} == {"lattigo": 1.5}


@pytest.mark.parametrize(
    ("nearest", "changed", "verdict"),
    [
        ("[seal, lattigo]", {}, ("seal", "reproduced")),
        ("[lattigo, seal]", {}, ("lattigo", "differs")),
        ("[seal, lattigo]", {("seal", 4096, "zinc"): None}, ("lattigo", "differs")),
        ("[seal]", {("seal", 4096, "zinc"): None}, ("seal", "not-run")),
    ],
)
def test_only_the_nearest_library_decides(tmp_path, nearest, changed, verdict):
    keys = f"of: zinc, where: {{ring_degree: 2^12}}, at_most: 5, decided_on: {nearest}"
    found = judged(tmp_path, keys, changed).values()
    assert [(each.backend, each.verdict) for each in found if each.decides] == [verdict]
    assert {each.cells["accepted_high"] for each in found} == {5}


def test_a_mistyped_nearest_library_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 9.*decided_on.*did you mean 'seal'"):
        judged(tmp_path, "of: zinc, where: {ring_degree: 2^12}, at_most: 5, decided_on: [seall]")


def test_a_claim_on_all_cases_needs_them_all(tmp_path):
    keys = "of: vanilla, over: zinc, take: smallest, at_least: 2"
    seal = judged(tmp_path, keys, {("seal", 8192, "zinc"): None})["seal"]
    assert (seal.verdict, seal.note) == ("not-run", "failed: it crashed")


def test_a_noisy_case_leaves_it_open_though_it_is_not_the_smallest(tmp_path):
    noisy = {("seal", 8192, "packed"): [1, 1, 1, 1, 9, 9, 9]}
    seal = judged(tmp_path, "of: vanilla, over: packed, take: smallest, at_least: 5", noisy)["seal"]
    assert (seal.ours.value, seal.verdict) == (8, "inconclusive")
    low, high = seal.ours.interval
    assert low < 16 / 9 and high == pytest.approx(8)


def test_a_claim_of_another_scale_is_not_run(tmp_path):
    (only,) = judged(tmp_path, "of: zinc, where: {ring_degree: 2^14}, above: 0").values()
    assert (only.verdict, only.note, only.fault) == ("not-run", "not part of this run", "")


def test_a_claim_may_say_why_it_is_not_run(tmp_path):
    keys = "of: theirs, published: 3, within: 0.1, source: p. 4, not_run: It needs HElib"
    (only,) = judged(tmp_path, keys).values()
    assert (only.verdict, only.note) == ("not-run", "It needs HElib; source: p. 4")


def test_a_metric_that_no_record_has_is_a_fault_with_its_line(tmp_path):
    text = "claims:\n  - {id: it, statement: x, metric: encrypt_time, order: [zinc, vanilla]}"
    (only,) = planned(tmp_path, text).judged().values()
    assert only.verdict == "not-run"
    assert only.fault.startswith("mine.yaml: line 9: no record has this metric")
    assert "did you mean 'encrypt_cpu'?" in only.fault


def test_a_group_lends_its_quantity_to_its_claims(tmp_path):
    text = """
    claims:
      - exhibit: comparison
        rule: {within: 0, reason: a test}
        metric: encrypt_cpu
        over: vanilla
        where: {backend: seal}
        source: Table 2
        items:
          - {id: it, statement: x, published: 0.25, of: packed, where: {ring_degree: 2^13}}
    """
    ((backend, only),) = planned(tmp_path, text).judged().items()
    assert (backend, only.verdict, only.hypothesis) == ("seal", "reproduced", "")
    assert only.note == "rule: equal (a test); source: Table 2"
