"""Whoever follows the advice of a refusal gets past it."""

import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fhe_assay.api import InputError
from fhe_assay.schema.base import validated
from fhe_assay.studies.zinc.parameters import Encoding, EncryptParams

PARAMS = st.fixed_dictionaries(
    {
        "scheme": st.sampled_from(["ckks", "bfv", "bgv"]),
        "ring_degree": st.sampled_from([4096, 32768]),
    },
    optional={
        "modulus_bits": st.lists(st.integers(20, 60), min_size=2, max_size=4),
        "scale_bits": st.integers(1, 60),
        "pivots": st.integers(2, 256),
        "plain_modulus": st.sampled_from([3, 65536, 65537, 9007199252840449]),
    },
)


def followed(params, message):
    advice = message.rpartition("; ")[2]
    changes = {
        key: json.loads(value) for key, value in re.findall(r"set (\w+) to (\[.*?\]|\d+)", advice)
    }
    changes |= dict.fromkeys(re.findall(r"leave out (\w+)", advice))
    assert changes, message
    return params | changes


@settings(max_examples=60)
@given(PARAMS, st.integers(0, 50), st.booleans())
@example({"ring_degree": 4096, "modulus_bits": [30, 24], "scale_bits": 20}, 11, False)
@example({"ring_degree": 32768, "modulus_bits": [60, 60]}, 11, False)
def test_each_refusal_takes_one_step(params, bits, with_rache):
    try:
        validated(EncryptParams, params, "params")
    except InputError as refusal:
        params = followed(params, str(refusal))
    try:
        Encoding.fit(EncryptParams(**params), 2.0**bits, with_rache)
    except InputError as refusal:
        params = followed(params, str(refusal))
    assert Encoding.fit(EncryptParams(**params), 2.0**bits, with_rache).noise_bound("zinc") <= 1 / 8


def test_a_fixed_modulus_is_not_mended_by_a_larger_ring():
    params = EncryptParams(ring_degree=4096, modulus_bits=[30, 24], scale_bits=20)
    with pytest.raises(InputError, match="set modulus_bits to") as refusal:
        Encoding.fit(params, 4095, with_rache=False)
    assert "ring_degree" not in str(refusal.value)


def test_values_that_nothing_holds_get_no_false_hope():
    with pytest.raises(InputError, match="scale them down"):
        Encoding.fit(EncryptParams(scheme="bfv"), 2.0**60, with_rache=False)
