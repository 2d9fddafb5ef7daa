"""FIB (Listings 3 and 4): the Fibonacci number at an encrypted index."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, Word, WordType


def inputs(word: WordType) -> dict[str, object]:
    # A narrow counter would wrap, and match the index a second time.
    iterations = min(32, 1 << word.width)
    last, following, a = 0, 1, 0
    while following <= word.high and last + 1 < min(iterations, word.high + 1):
        last, following, a = last + 1, following + a, following
    return {"index": Input(low=0, high=last), "iterations": iterations}


def main(index: Any, iterations: int) -> Any:
    i = Word(0)
    a, b, result = SecureMod(0), SecureMod(1), SecureMod(0)
    for _ in range(iterations):
        result += (i == index) * a
        i += 1
        a, b = b, a + b
    return result
