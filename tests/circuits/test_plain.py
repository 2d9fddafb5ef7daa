"""On plain integers, `~` and `x[i]` mean what they mean in the circuit."""

import itertools
import operator

import numpy as np
import pytest

from fhe_assay.circuits import (
    Input,
    Program,
    ProgramError,
    SecureBool,
    SecureInt,
    SecureMod,
    SecureUint,
    Style,
    Word,
    WordType,
    product,
    select,
    total,
)
from fhe_assay.circuits.plain import PlainBool

BIT_LEVEL = Style(bridged=False, tuned=False)
ARITHMETIC = ("add", "sub", "mul", "floordiv", "mod", "pow")
BITWISE = ("and_", "or_", "xor", "lshift", "rshift")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
OPERATIONS = {
    **{name: (getattr(operator, name), 2) for name in ARITHMETIC + BITWISE + COMPARISONS},
    **{name: (getattr(operator, name), 1) for name in ("neg", "abs", "invert")},
    **{cast.__name__: (cast, 1) for cast in (Word, SecureUint, SecureInt, SecureBool, SecureMod)},
    "select": (select, 3),
    "total": (lambda *terms: total(terms), 2),
    "product": (lambda *factors: product(factors), 3),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_result_is_a_flag_on_plain_integers_just_where_it_is_one_in_the_circuit(name):
    operation, arity = OPERATIONS[name]
    operands = (Input(SecureBool), Input(), 0, 1, 2, 3, True, False, np.int64(1))
    compared = 0
    for chosen in itertools.product(operands, repeat=arity):
        is_flag = set()

        def main(**values):
            result = operation(*values.values())
            is_flag.add(isinstance(result, SecureBool | PlainBool))  # noqa: B023 (used at once)
            return 0

        try:
            program = Program(main, dict(zip("abc", chosen, strict=False)), WordType(4))
            program.trace(BIT_LEVEL, 2)
        except ProgramError:  # Such as a secure exponent.
            continue
        columns = np.array(list(itertools.product((0, 1), repeat=len(program.inputs)))).T
        program.expected(dict(zip(program.inputs, columns, strict=True)))
        assert len(is_flag) == 1, chosen
        compared += 1
    assert compared


def top_bit_of(declared, place=-1):
    return Program(lambda x: x[place], {"x": declared}, WordType(8))


@pytest.mark.parametrize("declared", [Input(), Input(SecureInt), Input(SecureInt, width=4)])
def test_the_top_bit_of_a_word_or_the_sign_of_a_narrower_value_may_be_counted_from_the_end(
    declared,
):
    program = top_bit_of(declared)
    low, high = declared.bounds(program.word)
    values = {"x": np.arange(low, high + 1)}
    assert np.array_equal(program.trace(BIT_LEVEL, 2).evaluate(values), program.expected(values))


@pytest.mark.parametrize(
    ("declared", "place", "remedy"),
    [(Input(width=16), -1, 15), (Input(width=4), -1, 3), (Input(SecureInt, width=4), -2, 2)],
)
def test_a_bit_counted_from_the_end_of_another_width_is_refused_with_its_place(
    declared, place, remedy
):
    with pytest.raises(ProgramError, match=rf"write \[{remedy}\]"):
        top_bit_of(declared, place).outline(bridged=False, plain_modulus=2)
