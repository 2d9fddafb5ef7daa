"""Shallow enough for the smallest rings, with results whose masks cancel or that are constant."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, WordType


def inputs(word: WordType) -> dict[str, object]:
    return {"x": Input(), "y": Input()}


def main(x: Any, y: Any) -> Any:
    return [x == y, x == x, x ^ y, SecureMod(x) - SecureMod(x), SecureMod(y) * 0, 1]
