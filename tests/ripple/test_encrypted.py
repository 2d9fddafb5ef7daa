"""Each library against the bit-exact model. Cases share a process, and so its keys."""

from dataclasses import replace

import pytest
from ripple.live import started, trial_on

from fhe_assay.api import Skip, Wrong, judge_keys
from fhe_assay.studies.ripple import fused
from fhe_assay.studies.ripple.batched import bfv_plan

pytestmark = pytest.mark.native

# As flat as a table can be: a constant one could not be checked.
TWO_VALUES = {"function": "where(x > 0, -1.5, -1.25)"}
WAVE = {"function": "3*sin(2*x)", "domain": [-2, 2], "precision_bits": 5, "table_bits": 4}
GELU = {"function": "0.5*x*(1+erf(x/sqrt(2)))", "domain": (-4, 4), "precision_bits": 2}


@pytest.fixture(scope="module")
def radix(tmp_path_factory):
    with started("tfhe-rs", tmp_path_factory.mktemp("radix")) as channel:
        yield channel


@pytest.fixture(scope="module")
def bfv(tmp_path_factory):
    with started("seal", tmp_path_factory.mktemp("bfv")) as channel:
        yield channel


def check_lookup(channel, variant, **params):
    """The trial raises Wrong unless every result is the model's, at random and at the edges."""
    trial = trial_on(channel, "lookup", check_edges=True, **params)
    metrics = trial.run(variant, 0) | trial.finish(variant)
    assert metrics["edges_checked"].value >= 3
    assert metrics["decrypted_error"].value <= metrics["max_error"].value
    return metrics


@pytest.mark.parametrize("variant", ["haar", "bior", "bior-fused"])
def test_radix_lookups_of_a_signed_falling_function_at_odd_widths(radix, variant):
    check_lookup(radix, variant, **WAVE | {"precision_bits": 4, "table_bits": 3})


@pytest.mark.parametrize("variant", ["haar-tuned", "bior-slope", "paper-quantized", "paper-bior"])
def test_further_radix_lookups_at_odd_widths(radix, variant):
    trial_on(radix, "lookup", **WAVE | {"precision_bits": 4, "table_bits": 3}).run(variant, 0)


def test_a_product_that_is_the_sum_of_many_tables(radix, monkeypatch):
    monkeypatch.setattr(fused, "_GROUPED_INDEX_BITS", 0)
    check_lookup(radix, "bior-fused", **WAVE | {"precision_bits": 10, "table_bits": 3})


def test_radix_lookup_of_more_entries_than_a_polynomial_holds(radix):
    check_lookup(
        radix, "bior-fused", function="tanh", domain=(-2, 2), precision_bits=12, table_bits=12
    )


@pytest.mark.parametrize(
    "params",
    [
        GELU
        | {
            "symmetry": {"constant": 1, "after_tails": True},
            "tails": {"interval": (-2, 2), "right": (0, 1)},
        },
        {"function": "sigmoid", "domain": (-4, 4), "precision_bits": 1, "symmetry": {"y": 0.5}},
        GELU | {"precision_bits": 1, "tails": {"interval": (-1, 1), "left": (0.5, 0, -0.5)}},
    ],
    ids=["symmetric after its tails", "symmetric", "a quadratic tail"],
)
def test_algorithm_1_under_encryption(radix, params):
    check_lookup(radix, "bior-fused", table_bits=2, **params)


def test_a_result_that_is_not_the_models_is_wrong(radix):
    trial = trial_on(radix, "lookup", **WAVE)
    lookup = trial.tables["haar"]
    other = replace(lookup.table, entries=lookup.table.entries ^ 1)
    radix.run("haar", other.arrays(), lookup.describe(), step="load")
    with pytest.raises(Wrong, match="differ from the model"):
        trial.run("haar", 0)


def check_applications(channel, variant):
    logistic = trial_on(channel, "logistic", attributes=2, word_bits=12, table_bits=4)
    whole = logistic.run(variant, 0)
    assert whole["evaluate_cpu"] == whole["sum_cpu"] + whole["function_cpu"]
    distance = trial_on(
        channel, "distance", elements=4, measured_elements=2, word_bits=10, precision_bits=2
    )
    assert distance.run(variant, 0)["evaluate_cpu"].basis == "modelled"


def test_applications_on_radix_integers(radix):
    check_applications(radix, "bior-fused")


def test_heir_in_the_next_native_word(tmp_path):
    with started("tfhe-rs", tmp_path, ["heir"]) as channel:
        logistic = trial_on(channel, "logistic", ("heir",), attributes=2, word_bits=12)
        assert logistic.run("heir", 0)["function_cpu"] > 0
        distance = trial_on(
            channel, "distance", ("heir",), elements=1, word_bits=18, precision_bits=2
        )
        metrics = distance.run("heir", 0)
        assert metrics["evaluate_cpu"] == metrics["sum_cpu"]


def test_applications_on_gates(tmp_path):
    with started("tfhe-rs", tmp_path, ["gates"]) as channel:
        check_applications(channel, "gates")


@pytest.mark.parametrize(
    ("variant", "change"),
    [
        ("full", {"precision_bits": 2}),
        ("quantized", {"table_bits": 1, "values": 9000}),
        ("haar", TWO_VALUES),
        ("bior", {"function": "x", "precision_bits": 2}),
        ("bior", {"table_bits": 5, "precision_bits": 10}),
    ],
    ids=["full", "two batches", "two values", "no low bits", "wide"],
)
def test_bfv_lookups(bfv, variant, change):
    bfv.keys.pop(variant, None)
    metrics = check_lookup(bfv, variant, **{"values": 500} | WAVE | change)
    assert metrics["noise_budget_bits"] > 0
    # The adviser's plan is what the backend chose.
    params = WAVE | change
    plan = bfv_plan(trial_on(bfv, "lookup", **params).tables[variant].table)
    key = bfv.keys[variant][-1]
    assert (plan.slots, plan.modulus_bits) == (
        key.ring_degree,
        pytest.approx(key.modulus_bits, abs=8),
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"symmetry": {}}, "need a comparison"), ({"precision_bits": 24}, "plain modulus takes")],
)
def test_bfv_declines_what_it_cannot_do(bfv, change, cause):
    with pytest.raises(Skip, match=cause):
        trial_on(bfv, "lookup", **WAVE | change).run("bior", 0)


@pytest.mark.parametrize(
    "change",
    [
        {"table_bits": 1, "values": 1100},
        {"table_bits": 6, "precision_bits": 14, "values": 500},
        TWO_VALUES,
        {"table_bits": 9, "precision_bits": 7},
    ],
    ids=["two batches", "two limbs", "two values", "dense secret"],
)
def test_ckks_lookups_on_a_toy_ring(tmp_path, change):
    with started(
        "openfhe-python", tmp_path, params=WAVE | change | {"ring_degree": 1024}
    ) as channel:
        check_lookup(channel, "haar", **WAVE | change)
        assert judge_keys(channel.keys[None])[0] == "toy"


@pytest.mark.parametrize(
    ("table_bits", "degree", "weight"),
    [(4, 2**16, 192), (7, 2**16, 192), (8, 2**16, 192), (12, 2**17, None)],
)
def test_ckks_reports_its_secret_and_reaches_128_bits(tmp_path, table_bits, degree, weight):
    """A toy ring has the chain of the default one, whose keys take minutes to make."""
    params = {"table_bits": table_bits, "ring_degree": 1024}
    with started("openfhe-python", tmp_path, params=params) as channel:
        keys = [key.model_copy(update={"ring_degree": degree}) for key in channel.keys[None]]
    assert keys[0].hamming_weight == weight
    assert judge_keys(keys)[0] == "128-bit"
