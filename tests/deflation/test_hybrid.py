"""The checks of `hybrid` must be able to fail. The backends pass them in the conformance suite."""

from types import SimpleNamespace

import numpy as np
import pytest

from fhe_assay.api import Bench, Task, Wrong
from fhe_assay.studies.deflation.ciphers import CIPHERS
from fhe_assay.studies.deflation.workloads.hybrid import WORKLOAD, HybridParams


class Impostor:
    """Hands the values back, as if it had transciphered them."""

    def __init__(self, flipped=0):
        self.flipped = flipped

    def setup(self, **_):
        return SimpleNamespace(details={}, measurements=dict)

    def run(self, variant, inputs, **_):
        found = inputs["values"] ^ np.uint64(self.flipped) * (np.arange(inputs["values"].size) == 0)
        stages = dict.fromkeys(("encrypt", "evaluate"))
        return SimpleNamespace(stages=stages, array=lambda *_: found, measurements=dict)


def trial(tmp_path, variant, backend):
    task = Task(HybridParams(), ("mock",), (variant,))
    started = WORKLOAD.start(task, Bench(tmp_path, {"main": backend}, {variant: {}}, {}))
    started.setup()
    return started


@pytest.mark.parametrize("variant", CIPHERS)
def test_right_values_without_the_cipher_are_wrong(tmp_path, variant):
    echo = trial(tmp_path, variant, Impostor())
    echo.run(variant, 0)
    with pytest.raises(Wrong, match="published test vector"):
        echo.finish(variant)


def test_one_flipped_bit_is_wrong(tmp_path):
    with pytest.raises(Wrong, match="1 of 32 values"):
        trial(tmp_path, "pasta-4", Impostor(flipped=1)).run("pasta-4", 0)


@pytest.mark.native
def test_the_exhibit_has_a_checked_row_for_each_cipher(real):
    real.assay("run", "deflation/hybrid", "--strict", expect=0)
    cells = real.table("figures/quick/deflation/hybrid.csv")
    sent = {c["cipher"]: float(c["value"]) for c in cells if c["quantity"] == "bytes a value"}
    assert sent["pasta-3 (BFV)"] == (8 + 128 * 17 / 8) / 128
    assert sent["pasta-4, sliced (BFV)"] == pytest.approx(17 / 8, rel=1e-3)
    assert 2 < sent["aes (TFHE)"] == sent["kreyvium (TFHE)"] < 4
    assert {row["security"] for row in real.summary()} == {"toy"}
