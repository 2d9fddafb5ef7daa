"""Which cases of a stored run today's sources would measure again, and why."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from fhe_assay.planning import targets
from fhe_assay.planning.expand import expand
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Case


class Stale(NamedTuple):
    case_id: str
    cause: str


def todays_cases(manifest: Manifest, named: list[str]) -> dict[str, Case]:
    """As the run's own machine would plan them: `threads: all` means its cores."""
    cores = max((case.threads for case in manifest.cases.values()), default=1)
    options = Options(targets=named, cores=cores)
    lineups = Lineups.find([], [])
    return {
        candidate.case.identity(): candidate.case
        for study, exhibits in targets.resolve(options).items()
        for candidate in expand(study, exhibits, manifest.scale, lineups, options)
    }


def stale(paths: RunPaths, manifest: Manifest, today: Mapping[str, Case]) -> Iterator[Stale]:
    """A skip is on record with its reason, and is not counted."""
    earlier = defaultdict(list)
    for case in manifest.cases.values():
        earlier[_question(case)].append(case)
    for case_id, case in today.items():
        record = store.read_record(paths, case_id) if case_id in manifest.cases else None
        if record is None:
            yield Stale(case_id, _cause(case, earlier[_question(case)]))
        elif any(result.status == "failed" for result in record.variants.values()):
            yield Stale(case_id, "it failed")


def _question(case: Case) -> tuple[str, ...]:
    return case.study, case.workload, case.backend


def _cause(case: Case, earlier: Iterable[Case]) -> str:
    """What sets it apart from the nearest stored case."""
    nearest = min((_changes(old, case) for old in earlier), key=len, default=None)
    if nearest is None:
        return "it is new"
    return f"other {', '.join(nearest)}" if nearest else "its record is missing"


def _changes(old: Case, new: Case) -> list[str]:
    fields = [key for key in Case.model_fields if getattr(old, key) != getattr(new, key)]
    sources = [key for key, digest in new.sources.items() if old.sources.get(key) != digest]
    return [*(key for key in fields if key != "sources" or not sources), *sources]
