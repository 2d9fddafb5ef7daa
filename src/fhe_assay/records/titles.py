"""Short names for cases, for people to read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from fhe_assay.schema.record import Case


def settings(case: Case) -> dict[str, JsonValue]:
    """Its parameters, with the data and the thread count."""
    data = {"data": case.data.model_dump(exclude_defaults=True)} if case.data else {}
    return case.params | data | {"threads": case.threads}


def varying(cases: Iterable[Case]) -> list[str]:
    """The settings in which these cases differ."""
    all_settings = [settings(case) for case in cases]
    keys = dict.fromkeys(key for each in all_settings for key in each)
    return [key for key in keys if len({repr(each.get(key)) for each in all_settings}) > 1]


def worded(value: JsonValue) -> str:
    if isinstance(value, dict):
        return " ".join(key if part is True else worded(part) for key, part in value.items())
    return "" if value is None else str(value)


def case_titles(cases: Mapping[str, Case]) -> dict[str, str]:
    """Study, workload and backend, and the settings that tell a case from its siblings."""
    families: dict[str, dict[str, Case]] = defaultdict(dict)
    for case_id, case in cases.items():
        families[f"{case.study}: {case.workload} on {case.backend}"][case_id] = case
    titles = {}
    for family, members in families.items():
        keys = varying(members.values())
        for case_id, case in members.items():
            own = settings(case)
            words = ", ".join(f"{k}={worded(own[k])}" for k in keys if own.get(k) is not None)
            titles[case_id] = f"{family} ({words})" if words else family
    return titles
