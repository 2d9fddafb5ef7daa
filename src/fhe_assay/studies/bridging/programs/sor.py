"""SOR (Listings 19 and 20): six values in rising order, each placed by its rank."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, Word, WordType, total
from fhe_assay.studies.bridging.programs._ranking import wins


def inputs(word: WordType) -> dict[str, object]:
    return {"values": Input(shape=6)}


def main(values: list[Any]) -> Any:
    ranks = [total(map(Word, flags)) for flags in wins(values)]
    converted = [SecureMod(value) for value in values]
    return [
        total((place == rank) * value for rank, value in zip(ranks, converted, strict=True))
        for place in range(len(values))
    ]
