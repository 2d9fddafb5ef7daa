"""The comparisons with which MAX and SOR both begin."""

from itertools import combinations
from typing import Any


def wins(values: list[Any]) -> list[list[Any]]:
    """For each value, whether it beats each other one. Of two equal values the later wins."""
    flags: list[list[Any]] = [[] for _ in values]
    for i, j in combinations(range(len(values)), 2):
        greater = values[i] > values[j]
        flags[i].append(greater)
        flags[j].append(~greater)
    return flags
