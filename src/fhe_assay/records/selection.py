"""Picks results by their settings, and pairs each with its baseline. It reads no record."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fhe_assay.records.titles import worded
from fhe_assay.schema.record import Case
from fhe_assay.system.errors import InputError

_DATA = ("dataset", "column", "data_options")


@dataclass(frozen=True, eq=False)
class Point:
    """One variant of one case."""

    case_id: str
    settings: dict[str, Any]

    def __getitem__(self, key: str) -> Any:
        return self.settings.get(key)


def point(case_id: str, case: Case, variant: str) -> Point:
    data = case.data
    named = {"dataset", "file", "column"}
    options = data.model_dump(exclude_defaults=True, exclude=named) if data else {}
    settings = {
        "workload": case.workload,
        "backend": case.backend,
        "dataset": data.label if data else None,
        "column": data.column if data else None,
        "data_options": ", ".join(f"{key}={value}" for key, value in options.items()) or None,
        **case.params,
        "threads": case.threads,
        "variant": variant,
    }
    return Point(case_id, settings)


def matches(each: Point, wanted: Mapping[str, Any]) -> bool:
    """A list stands for any of its values."""
    return all(
        each[key] == value or (isinstance(value, list) and each[key] in value)
        for key, value in wanted.items()
    )


def select(points: Iterable[Point], wanted: Mapping[str, Any]) -> list[Point]:
    return [each for each in points if matches(each, wanted)]


def grouped(points: Iterable[Point], keys: Sequence[str]) -> dict[str, list[Point]]:
    groups = defaultdict(list)
    for each in points:
        groups[repr([each[key] for key in keys])].append(each)
    return dict(groups)


def varying(points: Sequence[Point]) -> list[str]:
    keys = dict.fromkeys(key for each in points for key in each.settings)
    return [key for key in keys if len(grouped(points, [key])) > 1]


def only(points: Sequence[Point], what: str, remedy: str) -> Point:
    """Refuses several, with the settings that tell them apart."""
    if len(points) == 1:
        return points[0]
    told = []
    for key in varying(points):
        values = [worded(group[0][key]) or "none" for group in grouped(points, [key]).values()]
        told.append(f"{key} ({', '.join(values[:6])}{', …' * (len(values) > 6)})")
    if not told:
        raise InputError(
            f"{what} matches {len(points)} results, since several experiments run the same "
            "settings: join them, or give each its own `exhibits`"
        )
    raise InputError(
        f"{what} matches {len(points)} results, which differ in {' and '.join(told)}: {remedy}"
    )


class Partners:
    """For any point, the one that has the settings of `pick` and otherwise its own."""

    def __init__(self, points: Iterable[Point], pick: Mapping[str, Any]) -> None:
        self._pick = pick
        self._candidates = select(points, pick)
        self._free = {*pick, *(_DATA if "dataset" in pick or "column" in pick else ())}
        self._indexes: dict[str, tuple[list[str], dict[str, list[Point]]]] = {}

    def of(self, each: Point) -> Point | None:
        found = self.all_of(each)
        return only(found, named(self._pick), "name that too") if found else None

    def all_of(self, each: Point) -> list[Point]:
        if each["workload"] not in self._indexes:
            workload = self._pick.get("workload", each["workload"])
            pool = select(self._candidates, {"workload": workload})
            # Two workloads need agree only in the parameters that both have.
            shared = [key for key in each.settings if pool and key in pool[0].settings]
            keys = [key for key in shared if key not in self._free]
            self._indexes[each["workload"]] = keys, grouped(pool, keys)
        keys, index = self._indexes[each["workload"]]
        found = index.get(repr([each[key] for key in keys]), [])
        # Rounds of one case are interleaved, which makes the best comparison.
        return [other for other in found if other.case_id == each.case_id] or found

    def obstacles(self, each: Point) -> list[str]:
        """The settings that keep the nearest candidate from being its partner."""
        differences = (
            [
                k
                for k in other.settings
                if k in each.settings and k not in self._free and other[k] != each[k]
            ]
            for other in self._candidates
        )
        return min(differences, key=len, default=[])


def named(pick: Mapping[str, Any]) -> str:
    return ", ".join(worded(v) if k == "variant" else f"{k}={worded(v)}" for k, v in pick.items())
