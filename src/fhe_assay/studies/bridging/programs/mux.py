"""MUX (Listings 16 and 18): one of two values, as two others are equal or not."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, WordType


def inputs(word: WordType) -> dict[str, object]:
    return {name: Input() for name in ("query", "item", "if_equal", "otherwise")}


def main(query: Any, item: Any, if_equal: Any, otherwise: Any) -> Any:
    equal = query == item
    return equal * SecureMod(if_equal) + ~equal * SecureMod(otherwise)
