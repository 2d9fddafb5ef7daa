"""The paper's conversions to bits, beside ours."""

import numpy as np
import pytest

from fhe_assay.circuits import Input, Program, SecureMod, WordType, conversions
from fhe_assay.studies.bridging import published_conversion
from fhe_assay.studies.bridging.plan import STYLES

PUBLISHED = {"workload": "conversion", "to": "bits", "as_published": True}


@pytest.mark.parametrize(
    ("width", "mistakes"),
    [(4, {-1: 0}), (8, {value: value + 17 for value in range(-8, 0)})],
)
def test_the_circuit_of_listing_9_mistakes_negative_values(width, mistakes):
    word, values = WordType(width, signed=True), np.arange(-8, 8)
    arguments = {"value": Input(SecureMod, low=-8, high=7), "word": word, "t": 17}
    program = Program(published_conversion.to_bits, arguments, word)
    (found,) = program.trace(STYLES["bridged"], 17).evaluate({"value": values})
    assert {v: x for v, x in zip(values, found, strict=True) if v != x} == mistakes
    assert found.tolist() == [published_conversion.answer(int(v), word, 17) for v in values]


@pytest.mark.parametrize(
    ("width", "t", "unsigned", "signed"),
    [(4, 17, 136, 274), (8, 65537, 1572888, 3145778), (16, 65537, 2097184, 4194370)],
)
def test_table_1_is_right_but_for_the_choice_by_sign(once, width, t, unsigned, signed):
    for sign, printed in ((False, unsigned), (True, signed)):
        found = once("model", "bridged", width=width, plain_modulus=t, signed=sign, **PUBLISHED)
        counted = found.get("total_multiplications", found["multiplications"])
        assert counted - printed == (2 * width - 2 if sign else 0)
        assert found.get("total_depth", found["depth"]) == (t - 1).bit_length() + sign
        assert (found["wrong_values"], found["values_tried"]) == (int(sign), 1 << width)


def test_listing_9_mistakes_every_negative_value_where_its_precondition_holds(once):
    found = once("model", "bridged", width=17, signed=True, **PUBLISHED)
    assert (found["wrong_values"], found["values_tried"]) == (32768, 65537)


@pytest.mark.parametrize("as_published", [False, True])
def test_counting_one_turn_gives_the_counts_of_the_whole_circuit(once, monkeypatch, as_published):
    cell = PUBLISHED | {"width": 5, "plain_modulus": 17, "signed": True}
    cell["as_published"] = as_published
    whole = once("model", "bridged", **cell)
    monkeypatch.setattr(conversions, "MAX_SEARCH", 0)
    turn = once("model", "bridged", **cell)
    for name in ("multiplications", "depth"):
        assert turn[f"total_{name}"] == whole[name]
