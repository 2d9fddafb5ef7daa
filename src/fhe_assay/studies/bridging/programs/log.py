"""LOG (Listings 13 and 14): logistic regression's linear layer, with the first feature capped."""

from math import isqrt
from typing import Any

from fhe_assay.circuits import Input, SecureMod, Word, WordType, total

SAMPLES, FEATURES, CLASSES = 4, 8, 5


def inputs(word: WordType) -> dict[str, object]:
    # The ranges keep every score within the word, where all variants agree with plain integers.
    cap = min(63, word.high >> 3 | 1)
    weight = max(1, isqrt(word.high) // 8)
    feature = max(0, (word.high // weight - cap - 1) // (FEATURES - 1))
    return {
        "capped": Input(shape=SAMPLES, low=max(word.low, -cap)),
        "features": Input(shape=(SAMPLES, FEATURES - 1), low=max(word.low, -feature), high=feature),
        "weights": Input(
            SecureMod, (CLASSES, FEATURES + 1), low=max(word.low, -weight), high=weight
        ),
        "cap": cap,
    }


def main(capped: list[Any], features: list[list[Any]], weights: list[list[Any]], cap: int) -> Any:
    threshold, one = Word(cap), SecureMod(1)
    scores = []
    for first, others in zip(capped, features, strict=True):
        above = first > threshold
        first = above * threshold + ~above * first
        row = [SecureMod(first), *map(SecureMod, others), one]
        scores.append([total(x * w for x, w in zip(row, ws, strict=True)) for ws in weights])
    return scores
