"""Every operator against Python's integers, in every style."""

import operator

import numpy as np
import pytest

from fhe_assay.circuits import (
    Input,
    Program,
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

T = 65537
STYLES = {
    "bit-level": (Style(bridged=False, tuned=False), T),
    "bit-level-t2": (Style(bridged=False, tuned=False), 2),
    "tuned-t2": (Style(bridged=False, tuned=True), 2),
    "bridged": (Style(bridged=True, tuned=False), T),
    "bridged-tuned": (Style(bridged=True, tuned=True), T),
}
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
WRAPPING = [operator.add, operator.sub, operator.mul, operator.and_, operator.or_, operator.xor]
DIVISIONS = [operator.floordiv, operator.mod]

every_style = pytest.mark.parametrize("style", STYLES)
every_word = pytest.mark.parametrize(
    "word", [WordType(width, signed) for width in (4, 8, 16) for signed in (False, True)], ids=str
)
narrow_words = pytest.mark.parametrize("word", [WordType(4), WordType(4, signed=True)], ids=str)


def pairs(word):
    """All pairs at 4 bits; above, the corner cases crossed with each other and seeded values."""
    if word.width == 4:
        values = range(word.low, word.high + 1)
    else:
        corners = {word.low, word.low + 1, word.wrap(-1), 0, 1, 2, word.high - 1, word.high}
        drawn = np.random.default_rng(word.width).integers(word.low, word.high, 16).tolist()
        values = sorted(corners | set(drawn))
    return [(x, y) for x in values for y in values]


def run(main, word, style, operands):
    traced = Program(main, {"x": Input(), "y": Input()}, word).trace(*STYLES[style])
    xs, ys = np.array(operands).T
    rows = traced.circuit.evaluate(traced.encode({"x": xs, "y": ys}))
    results = traced.decode(rows)
    assert (traced.encode_results(results) == rows).all(), "a bit is neither 0 nor 1"
    return results.T.tolist()


def agrees(main, word, style, operands=None, reference=None):
    operands = operands or pairs(word)
    expected = [[word.wrap(int(r)) for r in (reference or main)(x, y)] for x, y in operands]
    assert run(main, word, style, operands) == expected


@every_style
@every_word
def test_arithmetic_logic_and_comparisons(word, style):
    def main(x, y):
        return [*(op(x, y) for op in WRAPPING + COMPARISONS), -x, ~x, abs(x), x + 1]

    agrees(main, word, style)


@every_style
@every_word
def test_division_rounds_down_as_in_python(word, style):
    nonzero = [(x, y) for x, y in pairs(word) if y]
    agrees(lambda x, y: list(divmod(x, y)), word, style, nonzero)


@every_style
@narrow_words
def test_every_constant_on_either_side(word, style):
    def main(x, y):
        constants = range(word.low, word.high + 1)
        results = [op(x, k) for k in constants for op in WRAPPING + COMPARISONS]
        results += [op(k, x) for k in constants for op in WRAPPING + COMPARISONS]
        return results + [op(x, k) for k in constants if k for op in DIVISIONS]

    agrees(main, word, style, [(x, 0) for x in range(word.low, word.high + 1)])
    nonzero = [(x, y) for x, y in pairs(word) if y]
    agrees(lambda x, y: [7 // y, 7 % y, x // y, x % y], word, style, nonzero)


@every_style
@every_word
def test_shifts(word, style):
    shifts = (operator.lshift, operator.rshift)
    agrees(lambda x, y: [op(x, k) for op in shifts for k in range(word.width + 2)], word, style)
    small = [(x, y % min(word.high + 1, word.width + 3)) for x, y in pairs(word)]
    agrees(lambda x, y: [x << y, x >> y, 5 << y, 5 >> y], word, style, small)


@every_style
@narrow_words
def test_an_operand_with_itself_and_powers(word, style):
    def main(x, y):
        return [op(x, x) for op in WRAPPING + COMPARISONS] + [x**k for k in range(6)]

    agrees(main, word, style)


@every_style
@every_word
def test_select_and_masks(word, style):
    def main(x, y):
        less = x < y
        chosen = [select(less, x, y), select(less, 3, y), select(less, x, 3), select(less, 2, 5)]
        return [*chosen, select(x, y, x), less * x + (1 - less) * y, x * less, less * 5, 2 - less]

    agrees(main, word, style)


@every_style
@narrow_words
def test_flags(word, style):
    def main(x, y):
        p, q = x < y, x + x == y
        logic = [op(p, q) for op in WRAPPING + COMPARISONS]
        return [*logic, ~p, p & True, -p, p << 1, select(p, q, ~q), SecureBool(x), x[0], x[-1]]

    def reference(x, y):
        p, q = x < y, word.wrap(x + x) == y
        logic = [op(p, q) for op in WRAPPING + COMPARISONS]
        return [*logic, not p, p, -p, p << 1, q == p, x != 0, x & 1, x >> 3 & 1]

    agrees(main, word, style, reference=reference)


@every_style
@narrow_words
@pytest.mark.parametrize("flags", [1, 2, 3, 5, 7, 8, 12, 18])
def test_counters(word, style, flags):
    def count(x, y):
        return total((x > k % 7) ^ (y > k % 5) for k in range(flags)) + 0

    def compared(n):
        return [n, n + 1, *(op(n, k) for op in COMPARISONS for k in (word.low, 0, 2, 7))]

    def reference(x, y):
        return compared(word.wrap(count(x, y)))

    agrees(lambda x, y: compared(count(x, y)), word, style, reference=reference)


@every_style
@narrow_words
def test_casts_extend_by_the_source_and_wrap(word, style):
    targets = [(kind, width) for kind in (SecureUint, SecureInt) for width in (1, 3, 4, 7)]
    results = run(lambda x, y: [kind(x, w) for kind, w in targets], word, style, pairs(word))
    assert results == [
        [WordType(width, kind is SecureInt).wrap(x) for kind, width in targets]
        for x, _ in pairs(word)
    ]


@pytest.mark.parametrize("style", ["bit-level", "bridged", "bridged-tuned"])
@every_word
def test_modular_arithmetic_and_implicit_conversions(word, style):
    def formulas(x, y, a, b):
        mixed = [a + y, x - b, x * b, (x < y) * a, select(x < y, a, b), product([x == y, b, a])]
        return [a, a + b, a - b, a * b, -a, a**3, a**0, 3 - a, a * 0, a * 5 + 2, a - a, *mixed]

    modulus = T if STYLES[style][0].bridged else 1 << word.width
    results = run(lambda x, y: formulas(x, y, SecureMod(x), SecureMod(y)), word, style, pairs(word))
    expected = [formulas(x, y, x, y) for x, y in pairs(word)]
    assert (np.array(results) % modulus == np.array(expected) % modulus).all()


@pytest.mark.parametrize("tuned", [False, True])
@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(("width", "t"), [(4, 17), (8, 17), (2, 5), (7, 131), (4, 3), (8, 257)])
def test_every_residue_converts_to_bits(width, t, signed, tuned):
    word = WordType(width, signed)
    residue = Input(SecureMod, width=16, low=0, high=t - 1)
    traced = Program(lambda x: Word(x), {"x": residue}, word).trace(Style(True, tuned), t)
    values = [r - t if signed and r > t // 2 else r for r in range(t)]
    assert traced.evaluate({"x": np.arange(t)}).tolist() == [[word.wrap(v) for v in values]]


@pytest.mark.parametrize("style", ["bridged", "bridged-tuned"])
@pytest.mark.parametrize("signed", [False, True])
def test_every_16_bit_value_converts_to_a_residue(signed, style):
    word = WordType(16, signed)
    values = np.arange(word.low, word.high + 1)
    traced = Program(lambda x: SecureMod(x), {"x": Input()}, word).trace(*STYLES[style])
    assert (traced.evaluate({"x": values}) == values).all()
