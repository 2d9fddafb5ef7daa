"""Listings 8 and 9 as Table 1 counts them: t turns for a search, and two searches for a sign."""

from functools import cache
from typing import Any

from fhe_assay.circuits import Word, WordType, conversions
from fhe_assay.circuits.builder import Wire
from fhe_assay.circuits.context import current_tracer, is_tracing
from fhe_assay.circuits.logic import Bits, Logic


def to_bits(value: Any, word: WordType, t: int) -> Any:
    """A program. On plain integers it gives the listings' answer, even where that is wrong."""
    if not is_tracing():
        return answer(int(value), word, t)
    logic = current_tracer().logic
    positive = Word().of(_search(logic, value.wire, word.width))
    if not word.signed:
        return positive
    shifted = logic.builder.add(value.wire, logic.builder.public((1 << word.width) - t))
    return choose_by_sign(positive, Word().of(_search(logic, shifted, word.width)))


def choose_by_sign(positive: Any, negative: Any) -> Any:
    """Listing 9's last line. One of the two terms is zero, so their sum needs no carries."""
    logic, sign = current_tracer().logic, positive.bits[-1]
    unsigned = logic.not_(sign)
    return positive.of(
        [
            logic.builder.add(logic.and_(sign, if_set), logic.and_(unsigned, otherwise))
            for if_set, otherwise in zip(negative.bits, positive.bits, strict=True)
        ]
    )


def answer(value: int, word: WordType, t: int) -> int:
    positive = word.wrap(value % t)
    return positive if positive >= 0 else word.wrap((value + (1 << word.width) - t) % t)


@cache
def count_wrong(values: range, word: WordType, t: int) -> int:
    return sum(answer(value, word, t) != value for value in values)


def _search(logic: Logic, x: Wire, width: int) -> Bits:
    """From 0, as in the authors' program; Listing 8 prints a loop from 1."""
    bits = conversions.search_step(logic, x, 0, width, signed=False)
    for residue in range(1, logic.builder.plain_modulus):
        step = conversions.search_step(logic, x, residue, width, signed=False)
        bits = [logic.builder.add(a, b) for a, b in zip(bits, step, strict=True)]
    return bits
