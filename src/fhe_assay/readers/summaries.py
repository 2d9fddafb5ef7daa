"""Tells totals and statistics from the rows of data, by their labels and by arithmetic."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STATISTICS: dict[str, list[Callable[[Any], Any]]] = {
    "(?:grand |sub-? ?)?total[se]?|sum(?:me|a)?|somme|(?:ins)?gesamt|итого|合[计計]": [np.sum],
    "mean|average|avg|mittelwert|moyenne|promedio|平均": [np.mean],
    "all|overall|median": [np.sum, np.mean, np.median],
    "min(?:imum)?": [np.min],
    "max(?:imum)?": [np.max],
    "n|count": [len],
    r"s\.?d|st(?:d|d?\.? ?dev|andard deviation)": [np.std, partial(np.std, ddof=1)],
    "var(?:iance)?|range|sem?|cv|iqr|mode": [np.var, partial(np.var, ddof=1), np.ptp],
}
_SUM, _MEAN = 0, 1
_WORDS = "|".join(f"({words})" for words in _STATISTICS)
_LABEL = re.compile(rf"\t(?:[^\t]* (?=tot|sum))??(?:{_WORDS})\b")
_GROUP_ROWS, _FOOT_ROWS = 1000, 20

Label = tuple[int, bool, bool]
"""Which statistic; whether the cell says no more, unlike `Total protein`; whether it is first."""


def label_of(cells: list[str]) -> Label | None:
    line = "\t".join(["", *filter(None, cells), ""]).lower()
    found = (line.islower() or not line.isascii()) and _LABEL.search(line)
    if not found or not (group := found.lastindex):
        return None
    bare = re.match(rf"\t{re.escape(found[group])}[ :.]*(\(.*\):?)?\t", line[found.start() :])
    return group - 1, bool(bare), found.start() == 0


def find(values: NDArray[np.float64], labels: dict[int, Label]) -> tuple[list[int], list[int]]:
    """Indices of the rows that look like summaries, and of those that only may be."""
    data, counts = ~np.isnan(values), Counter(kind for kind, _, _ in labels.values())
    # Further right, `average` is as likely to be a category.
    rows = [i for i, (kind, _, first) in labels.items() if first or not kind or counts[kind] == 1]
    rows, others = [i for i in rows if data[i]], data.copy()
    others[rows] = False
    foot, whole = np.flatnonzero(others).max(initial=-1), values[others].sum()
    start, found, suspects = 0, list[int](), []
    for i in rows if foot >= 0 else ():
        kind, bare, first = labels[i]
        clear = bare and (kind == _SUM or (kind == _MEAN and first))
        groups = [slice(max(start, i - _GROUP_ROWS), i)] if clear or kind == _SUM else []
        groups += [slice(i)] if i > foot and i in rows[-_FOOT_ROWS:] else []
        fits = any(_fits(values[i], kind, values[g][data[g]], 2 - clear) for g in groups)
        if fits or (bare and i == start > 0) or (clear and (i > foot or values[i] == whole)):
            found.append(i)
            data[i], start = False, i + 1
        elif clear:
            suspects.append(i)
    return found, suspects


def _fits(value: float, kind: int, group: NDArray[np.float64], least: int) -> bool:
    statistics = list(_STATISTICS.values())[kind] if np.count_nonzero(group) >= least else []
    results = [statistic(group) for statistic in statistics]
    return any(np.isclose([x, round(x, 1), round(x, 2)], value, 1e-6, 0).any() for x in results)
