"""A program is called exact only if it is, and ordinary safe programs are proved."""

import itertools
import operator
import re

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
from fhe_assay.circuits.exactness import objection, proof
from fhe_assay.studies.bridging.workloads.circuit import BENCHMARKS, load_program

T = 65537
either_way = pytest.mark.parametrize("bridged", [False, True])


def judged(main, width, bridged=True, signed=False, t=T, **inputs):
    return objection(Program(main, inputs, WordType(width, signed)).outline(bridged, t))


def distance(a, b):
    return total((x - y) * (x - y) for x, y in zip(a, b, strict=True))


def exchange_sort(xs):
    xs = list(xs)
    for i, j in itertools.combinations(range(len(xs)), 2):
        larger = select(xs[i] > xs[j], xs[i], xs[j])
        xs[i], xs[j] = xs[i] + xs[j] - larger, larger
    return xs


def running_max(xs):
    best = xs[0]
    for x in xs[1:]:
        best = best + (x > best) * (x - best)
    return best


def spread(xs):
    least = most = xs[0]
    for x in xs[1:]:
        least, most = select(x < least, x, least), select(most >= x, most, x)
    return [most - least, most - xs[7], xs[9] - least]


def look_ups(keys, table):
    return total(sum(select(key == i, entry, 0) for i, entry in enumerate(table)) for key in keys)


def by_bits(key, table):
    return total(
        product([*(key[p] if i >> p & 1 else ~key[p] for p in range(4)), SecureMod(entry)])
        for i, entry in enumerate(table)
    )


def gaps(a, b):
    return total(select(x > y, x - y, y - x) for x, y in zip(a, b, strict=True))


PAIR = {"a": Input(), "b": Input()}
SAFE = {
    "sorting": (exchange_sort, {"xs": Input(shape=8)}),
    "maximum": (running_max, {"xs": Input(shape=40)}),
    "spread": (spread, {"xs": Input(shape=30)}),
    "maximum by ranks": (BENCHMARKS["max"].main, {"values": Input(shape=7)}),
    "look-ups": (look_ups, {"keys": Input(shape=4), "table": Input(shape=100, high=16383)}),
    "look-up by bits": (by_bits, {"key": Input(), "table": Input(shape=16)}),
    "differences squared": (distance, dict.fromkeys("ab", Input(SecureMod, 6, high=100))),
    "guarded differences": (gaps, dict.fromkeys("ab", Input(shape=64, high=1023))),
    "guarded conversion": (lambda a, b: (a >= b) * SecureMod(a - b), PAIR),
    "guarded halving": (lambda a, b: select(a < b, 0, (a - b) // 2), PAIR),
    "guarded division": (lambda a, b: [select(b == 0, 0, a // b), (b != 0) * (a % b)], PAIR),
    "guard by or": (lambda a, b: (b == 0) | (a // b > 2), PAIR),
    "guarded shift": (lambda a, b: select(b < 8, (a & 255) << b, 0), PAIR),
    "saturating sum": (lambda a, b: select(a <= 65535 - b, a + b, 65535), PAIR),
    "two flags": (lambda a, b: (a < b) * a + (a >= b) * b, PAIR),
    "masks": (lambda a, b: [a * b & 255, (a + b) % 16, (a - b)[3], Word(a * b), ~a & 7], PAIR),
    "a difference that is zero": (lambda a, b: a - b == 0, PAIR),
    "a part of the whole": (lambda a, b: [a - a % 10, a - (a >> 3), a + b - b], PAIR),
    "a digit": (lambda a: a - a // 10 * 10, {"a": Input()}),
    "bits that wrapping spares": (lambda a: (a * a >> 1) & 3, {"a": Input()}),
}


@either_way
@pytest.mark.parametrize("name", SAFE)
def test_a_safe_program_is_proved(name, bridged):
    main, inputs = SAFE[name]
    assert judged(main, 16, bridged, **inputs) is None


@pytest.mark.parametrize(
    ("width", "signed", "bridged"), [(4, True, True), (5, False, False), (16, False, True)]
)
@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_is_proved(name, width, signed, bridged):
    assert objection(load_program(name, WordType(width, signed)).outline(bridged, T)) is None


@pytest.mark.parametrize(("bridged", "gives"), [(True, 14463), (False, 14464)])
def test_a_distance_that_wraps_only_at_its_extremes(bridged, gives):
    found = judged(distance, 16, bridged, **dict.fromkeys("ab", Input(SecureMod, 8, high=100)))
    assert f"gives {gives} for result 0, not 80000" in found.message
    assert sorted(found.example.values()) == [[0] * 8, [100] * 8]


def test_the_remedies_work():
    def summed(width, t, kind):
        return judged(lambda xs: total(xs), width, t=t, xs=Input(kind, 26, high=10))

    message = summed(8, T, Word).message
    assert "with xs all 10, the circuit gives 4 for result 0, not 260" in message
    assert summed(int(re.search(r"width to (\d+)$", message)[1]), T, Word) is None
    message = summed(8, 257, SecureMod).message
    assert summed(8, int(re.search(r"plain_modulus to (\d+)$", message)[1]), SecureMod) is None


def test_the_one_input_that_wraps_is_found():
    found = judged(lambda a, b: select(a == 123456, b + 1, b), 32, **PAIR)
    assert found.example == {"a": [123456], "b": [2**32 - 1]}


def test_a_weighted_sum_that_wraps_at_one_corner():
    def score(xs):
        return 200 + total(x if i % 3 else -x for i, x in enumerate(xs))

    found = judged(score, 8, xs=Input(shape=84, high=1))
    assert found.example == {"xs": [int(i % 3 > 0) for i in range(84)]}


@pytest.mark.parametrize(
    ("main", "message"),
    [
        (lambda a, b: a // b, "not defined on plain integers: a divisor is zero"),
        (lambda a, b: select(a == 0, 0, a % b), "a divisor is zero"),
        (lambda a, b: (a >> b) & 1, "a shift is negative"),
    ],
)
def test_what_python_would_refuse_must_be_guarded(main, message):
    assert message in judged(main, 8, signed=True, **PAIR).message


def test_neither_a_proof_nor_an_example(monkeypatch):
    monkeypatch.setattr(proof, "_MOST_RANGES", 2000)
    found = judged(lambda a, b: (a | b) - (a & b), 32, **PAIR)
    assert found.example is None
    assert re.match("neither a proof .* nor inputs .* mask with &", found.message)
    assert judged(lambda a, b: ((a | b) - (a & b)) & 0xFFFFFFFF, 32, **PAIR) is None


def test_a_value_that_plain_integers_cannot_reach():
    def squares(a):
        for _ in range(60):
            a = a * a
        return a & 1

    with pytest.raises(ProgramError, match="grows past 65,536 bits"):
        judged(squares, 8, a=Input())


STEPS = [
    *(operator.add, operator.add, operator.sub, operator.mul),
    *(operator.and_, operator.or_, operator.xor),
    lambda x, y: Word(x < y) + (x == y),
    lambda x, y: select(x >= y, x - y, y - x),
    lambda x, y: select(x > 2, x - 3, y),
    lambda x, y: (x > y) * x + ~(x > y) * y,
    lambda x, y: (x == 1) * y + (x == 2) * y + (x >= 2) * 3,
    lambda x, y: x + (y > x) * (y - x),
    lambda x, y: select(y == 0, x, x // y),
    lambda x, y: (y != 0) * (x % y),
    lambda x, y: select((y < 0) | (y > 2), 1, (x << y) + (x >> y)),
    lambda x, y: select(x, y, 2) + SecureBool(y),
    lambda x, y: Word(SecureUint(x, 2)) + Word(SecureInt(y, 7) >> 3),
    lambda x, y: (x - y) ** 2,
    lambda x, y: x - x // 3 + y % 4,
    lambda x, y: Word(x[1] ^ y[0]),
    lambda x, y: select(x <= y, y, x) - select(y < x, y, x),
    lambda x, y: select(x <= y, x, y) - x,
    lambda x, y: select(x > 1, x, 1) - y,
    lambda x, y: abs(x),
    lambda x, y: -x,
    lambda x, y: ~x & 7,
    lambda x, y: ~select(x == 2, y < 3, 0) & 3,
    lambda x, y: ~(x - (y > 1)) & 3,
    lambda x, y: Word((x == 1) & y[-1]),
    lambda x, y: x + 1,
]
ENDINGS = [
    lambda x, y: x,
    lambda x, y: x <= y,
    lambda x, y: SecureMod(x) * y + 3,
    lambda x, y: select(x < y, SecureMod(y) - x, SecureMod(x - y)),
]


def random_program(rng, width):
    word = WordType(width, bool(rng.integers(2)))
    choices = rng.integers(1000, size=(rng.integers(1, 5), 3)).tolist()
    ending = ENDINGS[rng.integers(len(ENDINGS))]

    def main(**inputs):
        values = list(inputs.values())
        for step, i, j in choices:
            values.append(STEPS[step % len(STEPS)](values[-1 - i % 2], values[j % len(values)]))
        return ending(values[-1], values[-2])

    bounds = np.sort(rng.integers(word.low, word.high + 1, size=(3, 2)) >> rng.integers(width - 1))
    inputs = {n: Input(low=low, high=high) for n, (low, high) in zip("abc", bounds, strict=True)}
    return Program(main, inputs, word)


def extreme_inputs(program):
    """Every combination of the bounds, their neighbours and the numbers around zero."""
    axes = [
        sorted({n for n in (low, low + 1, -1, 0, 1, 2, high - 1, high) if low <= n <= high})
        for low, high in (declared.bounds(program.word) for declared in program.inputs.values())
    ]
    return dict(zip(program.inputs, np.array(list(itertools.product(*axes))).T, strict=True))


@pytest.mark.parametrize(("width", "t"), [(4, 17), (7, 131)])
def test_random_programs_against_their_extreme_inputs(width, t, seeds=range(120)):
    proved = refuted = 0
    for seed in seeds:
        program = random_program(np.random.default_rng(seed), width)
        style = [Style(False, False), Style(True, False), Style(True, True)][seed % 3]
        found, traced = objection(program.outline(style.bridged, t)), program.trace(style, t)
        if found is None:
            values = extreme_inputs(program)
            assert (traced.evaluate(values) == program.expected(values)).all(), seed
            proved += 1
        elif found.example:
            values = {name: np.array(given) for name, given in found.example.items()}
            gives, true = traced.evaluate(values).item(), program.expected(values).item()
            assert gives != true, seed
            assert f"gives {gives} for result 0, not {true} as" in found.message, seed
            refuted += 1
    assert min(proved, refuted) >= len(seeds) // 6
