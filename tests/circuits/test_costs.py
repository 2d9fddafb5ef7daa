"""What the circuits cost."""

import operator
from functools import reduce

import pytest

from fhe_assay.circuits import Input, Program, SecureMod, Style, Word, WordType, total

PUBLISHED, TUNED = Style(bridged=True, tuned=False), Style(bridged=True, tuned=True)


def counts(main, width, style=PUBLISHED, t=65537, signed=False, **inputs):
    program = Program(main, inputs or {"x": Input(), "y": Input()}, WordType(width, signed))
    return program.trace(style, t).circuit.counts


@pytest.mark.parametrize(
    ("main", "authors"),
    [
        (lambda x, y: x + y, (14, 34, 74)),
        (lambda x, y: x + 1, (5, 13, 29)),
        (lambda x, y: x == y, (7, 15, 31)),
        (lambda x, y: x > y, (13, 29, 64)),
        (lambda x, y: x * y, (24, 148, 717)),
    ],
)
def test_ripple_circuits_are_near_the_authors(main, authors):
    ours = [counts(main, width).multiplications for width in (4, 8, 16)]
    assert ours == pytest.approx(authors, rel=0.1)


@pytest.mark.parametrize("width", [4, 7, 8, 16])
def test_conversions_to_modular_cost_what_table_2_says(width):
    for signed, expected in ((False, (0, 2 * width - 2, 0)), (True, (2, 2 * width + 1, 1))):
        cost = counts(lambda x, y: SecureMod(x), width, signed=signed)
        assert (cost.multiplications, cost.additions + cost.subtractions, cost.depth) == expected


def test_xor_needs_no_multiplication_at_t_2():
    assert counts(lambda x, y: x ^ y, 8).multiplications == 8
    assert counts(lambda x, y: x ^ y, 8, t=2).multiplications == 0
    assert counts(lambda x, y: x == y, 8, t=2).multiplications == 7


@pytest.mark.parametrize("exponent", [1, 2, 3, 7, 15, 16, 23, 65536])
def test_a_power_has_the_least_depth(exponent):
    cost = counts(lambda x: x**exponent, 8, x=Input(SecureMod))
    assert cost.depth == (exponent - 1).bit_length()
    assert cost.multiplications == exponent.bit_length() + exponent.bit_count() - 2


@pytest.mark.parametrize(("width", "log"), [(4, 2), (16, 4), (32, 5)])
def test_tuned_comparators_and_adders_have_logarithmic_depth(width, log):
    assert counts(lambda x, y: x > y, width, TUNED).depth == log + 1
    assert counts(lambda x, y: x + y, width, TUNED).depth <= log + 2


def test_tuning_shares_subexpressions_and_folds_constants():
    once = counts(lambda x, y: x > y, 8, TUNED).multiplications
    assert counts(lambda x, y: [x > y, y < x, x <= y], 8, TUNED).multiplications == once
    assert counts(lambda x, y: x * (Word(1) + Word(3)), 8, TUNED).multiplications == 0


def test_tuning_balances_a_chain_of_products():
    def chain(xs):
        return reduce(operator.mul, xs)

    assert counts(chain, 8, xs=Input(SecureMod, 16)).depth == 15
    assert counts(chain, 8, TUNED, xs=Input(SecureMod, 16)).depth == 4


def test_tuning_factors_a_sum_of_products():
    def main(c, xs):
        return total(c * x for x in xs)

    assert counts(main, 8, TUNED, c=Input(SecureMod), xs=Input(SecureMod, 9)).multiplications == 1


@pytest.mark.parametrize("flags", [5, 20])
def test_a_tuned_counter_costs_the_same_in_any_word_that_holds_it(flags):
    def main(xs):
        return total(x[0] for x in xs) == 3

    narrow, wide = (counts(main, width, TUNED, xs=Input(shape=flags)) for width in (5, 32))
    assert narrow == wide
