"""Any ring degree and depth get a modulus within the limit, or a reason that says what would."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial.chebyshev import chebval
from pydantic import ValidationError

from fhe_assay.api import Task, modulus_limit
from fhe_assay.studies.primitives import sign
from fhe_assay.studies.primitives.parameters import OperationParams
from fhe_assay.studies.primitives.ring import ring_of
from fhe_assay.studies.primitives.workloads.operation import WORKLOAD


def reason(variant="multiply", **params):
    return WORKLOAD.skip_reason(Task(OperationParams(**params), ("any",), (variant,)), variant)


@settings(max_examples=60)
@given(st.sampled_from(["ckks", "bfv", "bgv"]), st.integers(10, 17), st.integers(1, 60))
def test_a_pair_fits_or_names_one_that_does(scheme, log_degree, depth):
    params = {"scheme": scheme, "ring_degree": 2**log_degree, "depth": depth}
    if ring := ring_of(OperationParams(**params)):
        assert sum(ring.modulus_bits) + max(ring.modulus_bits) < modulus_limit(2**log_degree)
        assert scheme == "bfv" or len(ring.modulus_bits) == depth + 1
        return
    remedies = re.findall(r"(depth|ring_degree) (\d+)", reason(**params).split("; try ")[1])
    assert remedies
    for key, value in remedies:
        assert reason(**params | {key: int(value)}) is None


def test_the_scale_gives_way_to_the_depth_unless_it_is_fixed():
    assert ring_of(OperationParams(depth=7)).modulus_bits == (50, *[40] * 7)
    assert ring_of(OperationParams(depth=10)).scale_bits == 32
    assert "the default in place of scale_bits 40" in reason(depth=10, scale_bits=40)


@pytest.mark.parametrize(
    ("variant", "params", "words"),
    [
        ("bootstrap", {}, "ring degree 65536"),
        ("compare", {"depth": 7}, "takes depth 12"),
        ("compare", {"depth": 12}, "more precision"),
        ("dot-product", {"depth": 1, "scale_bits": 55}, "cannot hold the sum"),
    ],
)
def test_what_the_parameters_do_not_allow_is_skipped(variant, params, words):
    assert words in reason(variant, **params)


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"ring_degree": 10000}, "power of two"),
        ({"depth": None}, "needs a ring_degree and a depth"),
        ({"scheme": "bfv", "plain_modulus": 32769}, "a prime that is 1 modulo 32768"),
        ({"scheme": "bgv", "plain_modulus": 257}, "a prime that is 1 modulo 32768"),
        ({"scheme": "tfhe", "width": 65}, "64"),
    ],
)
def test_impossible_parameters_are_refused(params, words):
    with pytest.raises(ValidationError, match=words):
        OperationParams(**params)


def test_a_scheme_drops_what_it_does_not_use():
    assert OperationParams(scheme="tfhe", ring_degree=8192) == OperationParams(scheme="tfhe")
    assert OperationParams(scheme="tfhe").ring_degree is None


@pytest.mark.parametrize("width", range(1, 25))
def test_the_sign_is_within_its_tolerance_under_the_most_noise_allowed(width):
    composite = sign.sign_for(width)
    gap, later = composite.gaps[0], min(composite.gaps[1] / 8, 1 / 64)
    for direction in (-1, 1):
        x = np.concatenate([np.geomspace(gap, 1 - gap, 2000), np.linspace(gap, 1 - gap, 2000)])
        x += direction * gap / 8
        for stage in composite.stages:
            assert np.abs(x).max() <= 1 + 1e-9
            x = chebval(x, stage) + direction * later
        assert np.abs(x - 1).max() <= sign.TOLERANCE
