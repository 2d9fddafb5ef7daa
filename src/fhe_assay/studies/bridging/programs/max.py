"""MAX (Listings 15 and 17): the largest of four values, at low depth."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, WordType, product, total
from fhe_assay.studies.bridging.programs._ranking import wins


def inputs(word: WordType) -> dict[str, object]:
    return {"values": Input(shape=4)}


def main(values: list[Any]) -> Any:
    is_largest = [product(map(SecureMod, flags)) for flags in wins(values)]
    return total(flag * SecureMod(value) for flag, value in zip(is_largest, values, strict=True))
