"""A mistake in a declaration is refused before anything is measured, with its line."""

import pytest
from declared_run import EXPERIMENT, planned

from fhe_assay.system.errors import InputError

EXHIBIT = "exhibits:\n  speed:\n    metric: encrypt_cpu\n    "
CLAIM = "claims:\n  - id: it\n    statement: It holds\n    metric: encrypt_cpu\n    "
PAPER = EXHIBIT + "published:\n      - {of: encrypt_cpu, source: p. 1, "
LONE = "\n  - {id: it, statement: x, metric: encrypt_cpu, order: [zinc, vanilla]}"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (EXHIBIT + "colums: variant", 11, "did you mean 'columns'?"),
        (EXHIBIT + "rows: ring_degre", 11, "did you mean 'ring_degree'?"),
        (EXHIBIT + "baseline: vanila", 11, "unknown variant 'vanila': did you mean 'vanilla'?"),
        (EXHIBIT + "baseline: rache", 11, "(known: packed, vanilla, zinc)"),
        (EXHIBIT + "baseline: [zinc]", 11, "give a variant's name"),
        (EXHIBIT + "where: {backend: [seal, latigo]}", 11, "did you mean 'lattigo'?"),
        (EXHIBIT + "where: {ring_degree: 4069}", 11, "did you mean '4096'?"),
        (EXHIBIT + "rows: scheme", 9, "differ in ring_degree (4096, 8192): add that to `rows`"),
        (EXHIBIT + "plot: line", 11, "'lines' or 'bars'"),
        (EXHIBIT + "log: y", 9, "need `plot: lines`"),
        (EXHIBIT + "x: backend\n    plot: lines\n    log: x", 13, "no place for backend=seal"),
        (EXHIBIT + "plot: bars\n    y: ratio", 9, "unknown column 'ratio'"),
        (EXHIBIT + "labels: {zink: Zinc}", 11, "did you mean 'zinc'?"),
        (EXHIBIT + "labels: {zinc: Ours, packed: Ours}", 9, "'Ours' is there twice"),
        (PAPER + "by: variant, values: {zink: 1}}", 12, "did you mean 'zinc'?"),
        (PAPER + "by: variant, values: {zinc: 8 ms}}", 12, "give a number"),
        ("exhibits:\n  comparison: {metric: depth}", 9, "has an exhibit of this name"),
        ("exhibits:\n  fig.1: {metric: depth}", 9, "letters, digits"),
        ("exhibits:\n  speed:", 9, "expected `key: value` lines"),
        (CLAIM + "atleast: 2", 12, "claims[0]: unknown key 'atleast': did you mean 'at_least'?"),
        (CLAIM + "of: zink\n    above: 1", 12, "did you mean 'zinc'?"),
        (CLAIM + "of: zinc\n    over: vanila\n    above: 1", 13, "did you mean 'vanilla'?"),
        (CLAIM + "of: zinc\n    above: 1", 9, "differ in ring_degree (4096, 8192): choose one"),
        (CLAIM + "order: [zinc, pakced]", 12, "did you mean 'packed'?"),
        (CLAIM + "order: [zinc, zinc]", 9, "with itself"),
        (CLAIM + "order: [zinc, packed]\n    exhibit: comparsion", 13, "mean 'comparison'?"),
        (CLAIM + "of: zinc", 9, "give either `within`, or bounds"),
        (CLAIM + "within: 0.1", 9, "`within` needs a published number"),
        (CLAIM + "within: 0.1\n    published: 2", 9, "needs its `source`"),
        (CLAIM + "at_least: 3\n    at_most: 2", 9, "no value lies between 3 and 2"),
        (CLAIM + "over: zinc\n    above: 1", 9, "`over` needs `of`"),
        ("claims:\n  - {id: it, statement: x, above: 1}", 9, "name its `metric`"),
        ("claims:" + LONE * 2, 10, "another claim has the id 'it'"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, words):
    with pytest.raises(InputError) as refusal:
        planned(tmp_path, text)
    assert str(refusal.value).startswith(f"{tmp_path / 'mine.yaml'}: line {line}: ")
    assert words in str(refusal.value)


def test_a_baseline_at_other_settings_must_be_asked_for(tmp_path):
    experiment = (
        "study: mine\nexperiments:\n"
        "  - {workload: encrypt, backends: [seal], variants: [zinc], params: {ring_degree: 2^13}}\n"
        "  - {workload: encrypt, backends: [seal], variants: [vanilla],\n"
        "     params: {ring_degree: 2^12}}\n"
    )
    text = CLAIM + "above: 1\n    of: zinc\n    over: "
    with pytest.raises(InputError, match="vanilla is never run at the same ring_degree"):
        planned(tmp_path, text + "vanilla", experiment=experiment)
    run = planned(tmp_path, text + "{variant: vanilla, ring_degree: 4096}", experiment=experiment)
    assert run.judged()["seal"].ours.value == 10 / 8


def test_a_backend_that_this_run_leaves_out_is_no_mistake(tmp_path):
    text = EXHIBIT + "baseline: {backend: lattigo}"
    table = planned(tmp_path, text, experiment=EXPERIMENT, backend=["seal"]).table("speed")
    (note,) = table.rows[0]["zinc over lattigo"].notes
    assert note == "this run lacks backend=lattigo at the same settings"
