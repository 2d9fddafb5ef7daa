"""Parameters and values that cannot work are refused before anything is built."""

import pytest

from fhe_assay.api import DataSpec, InputError, Task
from fhe_assay.schema.base import validated
from fhe_assay.studies.zinc.inputs import Inputs
from fhe_assay.studies.zinc.parameters import EncryptParams
from fhe_assay.studies.zinc.workloads.encrypt import WORKLOAD


@pytest.fixture
def task(tmp_path):
    def make(values=None, variants=("vanilla", "rache"), **params):
        checked = validated(EncryptParams, params, "params")
        if values is None:
            return Task(checked, ("seal",), variants)
        path = tmp_path / "values.txt"
        path.write_text("\n".join(map(str, values)))
        return Task(checked, ("seal",), variants, data=DataSpec(file="v"), files={"v": path})

    return make


@pytest.mark.parametrize(
    ("values", "params", "message"),
    [
        (None, {"ring_degree": 5000}, "ring_degree.*power of two"),
        (None, {"ring_degree": 1024}, "no default modulus at 1024"),
        (None, {"ring_degree": 65536, "modulus_bits": [20] * 4}, "too few primes of 20 bits"),
        (None, {"scheme": "bfv", "plain_modulus": 65536}, "plain_modulus.*65536"),
        (None, {"scheme": "bfv", "plain_modulus": 16385}, "need a prime.*16385"),
        (None, {"scheme": "bgv", "modulus_bits": [40, 40]}, "no room for a multiplication"),
        (None, {"scale_bits": 10}, "scale_bits: at 10 the noise"),
        (None, {"ring_degree": 4096, "pivots": 64}, "ring_degree: at 4096.*64-bit"),
        (None, {"count": 2**20, "whole_file": True}, "whole_file.*550 GB"),
        (None, {"ring_degree": 256, "modulus_bits": [60] * 9, "pivots": 256, "leakage": True},
         "leakage.*ring degree of 304"),
        ([4956849516], {"pivots": 32}, "pivots: 32 .* Rache needs 33"),
        ([512], {"pivots": 9}, "Rache needs 10"),
        ([1, 2.5], {"scheme": "bfv"}, "bfv holds integers.*2.5"),
        ([-393217], {"scheme": "bgv"}, "plain_modulus.*393217"),
        ([1e300], {}, "no room for a product of 997-bit"),
    ],
)  # fmt: skip
def test_the_refusal_names_key_and_value(task, values, params, message):
    with pytest.raises(InputError, match=message):
        WORKLOAD.validate(task(values, **params))


def test_negative_values_skip_only_rache(task):
    given = task([3, -2])
    assert "-2" in WORKLOAD.skip_reason(given, "rache")
    assert WORKLOAD.skip_reason(given, "vanilla") is None


def test_pivots_are_the_fewest_that_hold_the_values_and_bind_only_rache(task):
    assert Inputs.of(task([511.9])).encoding.pivots == 9
    assert Inputs.of(task([512])).encoding.pivots == 10
    assert Inputs.of(task([512], variants=("zinc",), pivots=4)).values.tolist() == [512]


def test_the_papers_scale_is_the_default_at_its_ring_degree(task):
    inputs = Inputs.of(task(ring_degree=32768, pivots=64))
    assert inputs.encoding.scale_bits == 55
    assert sum(inputs.encoding.params.prime_bits) == 881


@pytest.mark.parametrize("pivots", [4, 32, 64])
def test_generated_values_use_the_top_pivot_and_no_more(task, pivots):
    values = Inputs.of(task(ring_degree=32768, pivots=pivots, count=64)).values
    assert int(values.max()).bit_length() == pivots
    assert values.min() >= 0
