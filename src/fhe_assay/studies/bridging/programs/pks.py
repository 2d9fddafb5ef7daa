"""PKS (Listings 11 and 12): the entry at an encrypted key of an encrypted list."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, WordType, total


def inputs(word: WordType) -> dict[str, object]:
    # A narrow word has fewer keys, and a signed one needs its negative values for them.
    count = min(32, 1 << word.width)
    first = min(0, word.high + 1 - count)
    return {
        "entries": Input(shape=count),
        "key": Input(low=first, high=first + count - 1),
        "first": first,
    }


def main(entries: list[Any], key: Any, first: int) -> Any:
    return total((i == key) * SecureMod(entry) for i, entry in enumerate(entries, first))
