"""Advice that works: changes to the parameters of `encrypt` are tried before one is named."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from fhe_assay.api import Model

M = TypeVar("M", bound=Model)


def remedy(
    params: M, searches: Iterable[Mapping[str, Sequence[Any]]], works: Callable[[M], bool]
) -> str:
    """The fewest changes that work, in the first search that has any. None leaves a key out."""
    for choices in searches:
        for size in range(1, len(choices) + 1):
            for keys in itertools.combinations(choices, size):
                for values in itertools.product(*(choices[key] for key in keys)):
                    changes = dict(zip(keys, values, strict=True))
                    if works(params.model_copy(update=changes)):
                        return ", and ".join(
                            f"leave out {key}" if value is None else f"set {key} to {value}"
                            for key, value in changes.items()
                        )
    return "no parameters can hold such values: scale them down"
