"""Merges a run's new targets into its manifest, so that nothing leaves or mixes in silence."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from fhe_assay.planning.declared import kept
from fhe_assay.planning.expand import Candidate, has_todays_inputs
from fhe_assay.planning.lineups import Lineups
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.manifest import Manifest, StudyEntry
from fhe_assay.schema.record import Case
from fhe_assay.schema.study import Declarations, StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog


def merged(
    before: Manifest,
    chosen: Mapping[catalog.Study, list[str]],
    planned: list[tuple[str, Candidate]],
    lineups: Lineups,
) -> Manifest:
    """Targets replace their earlier cases, except on backends that this run leaves out.

    Those stay only if their program, data and workload are today's: a table never holds two
    versions. All exhibits of a user's study read the same cases, so that holds for them all.
    """

    def left_out(case: Case) -> bool:
        names = tuple(case.backends)
        absent = not set(names) <= {MODEL_BACKEND, *lineups.backends}
        return absent or not lineups.selected(names)

    studies = dict(before.studies)
    known = before.cases | {case_id: candidate.case for case_id, candidate in planned}
    for study, names in chosen.items():
        exhibits = dict(studies[study.name].exhibits) if study.name in studies else {}
        for name in dict.fromkeys([*names, *(exhibits if study.own else ())]):
            earlier = exhibits.get(name, [])
            fresh = [i for i, c in planned if c.case.study == study.name and name in c.exhibits]
            staying = [
                case_id
                for case_id in earlier
                if name not in names or left_out(before.cases[case_id])
                if has_todays_inputs(before.cases[case_id], study)
            ]
            both = list(dict.fromkeys(fresh + staying))
            partial = len(both) > len(set(fresh))
            exhibits[name] = earlier if partial and set(both) == set(earlier) else both
        in_order = {name: exhibits[name] for name in study.exhibits if name in exhibits}
        used = {known[case_id].workload for ids in in_order.values() for case_id in ids}
        workloads = used & catalog.workload_modules().keys()
        studies[study.name] = StudyEntry(
            title=study.title,
            paper=study.paper,
            own=study.own,
            exhibits=in_order,
            declared=kept(study),
            predicting=sorted(name for name in workloads if catalog.workload(name).predicts),
        )
    studies = dict(sorted(studies.items()))
    read = (i for entry in studies.values() for ids in entry.exhibits.values() for i in ids)
    return before.model_copy(update={"studies": studies, "cases": {i: known[i] for i in read}})


def departures(before: Manifest, after: Manifest, paths: RunPaths) -> list[str]:
    """A warning for the measured cases that leave the tables with no successor."""

    def setting(case: Case) -> str:
        return case.model_dump_json(include={"study", "workload", "backends", "params", "data"})

    gone = [
        case for i, case in before.cases.items() if i not in after.cases and _measured(paths, i)
    ]
    successors = set(map(setting, after.cases.values())) if gone else set()
    counts = Counter((c.study, c.workload, c.backend) for c in gone if setting(c) not in successors)
    return [
        f"warning: {study}: {count} earlier case{'s' * (count > 1)} of {workload} on {backend} "
        "will leave the tables, as the study or its program or data has changed. The records stay."
        for (study, workload, backend), count in counts.items()
    ]


def study_files(
    study: catalog.Study, before: Manifest, after: Manifest, paths: RunPaths
) -> dict[str, str]:
    """Which file each user's study came from, or nothing if that is on record already.

    Refuses to replace another file's results.
    """
    files = known_files(paths)
    now = study.config_paths[0].resolve()
    earlier = Path(files.get(study.name, now))
    displaced = (
        i for i, c in before.cases.items() if c.study == study.name and i not in after.cases
    )
    replacing = earlier != now and any(_measured(paths, i) for i in displaced)
    if replacing and _study_in(earlier) == study.name:
        raise InputError(
            f"{study.config_paths[0]}: study: the run '{paths.run}' already holds a study "
            f"'{study.name}', from {earlier}, whose results this one would replace; "
            "give it another name, or use another --name"
        )
    return {} if files.get(study.name) == str(now) else files | {study.name: str(now)}


def later_edits(manifest: Manifest, paths: RunPaths) -> Iterator[str]:
    """A warning for each user's file that declares other things than the run draws."""
    for name, file in known_files(paths).items():
        with suppress(InputError, KeyError):  # The file, or its study, may be gone.
            then = manifest.studies[name].declared or Declarations()
            now = catalog.own_study(name, Path(file)).declarations
            if any(getattr(now, k) != getattr(then, k) for k in ("exhibits", "claims", "findings")):
                yield (
                    f"warning: {file} has other exhibits or claims, or other findings, than when "
                    "it was run; `assay run --config` draws them from the same records"
                )


def known_files(paths: RunPaths) -> dict[str, str]:
    with suppress(OSError, ValueError):
        return dict(json.loads(paths.study_files.read_bytes()))
    return {}


def _study_in(path: Path) -> str | None:
    with suppress(InputError, OSError):  # The file may have been renamed.
        return load(StudyFile, path).study
    return None


def _measured(paths: RunPaths, case_id: str) -> bool:
    return paths.record(case_id).exists()
