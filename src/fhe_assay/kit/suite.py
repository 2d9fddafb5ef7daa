"""The conformance cases that apply to a backend, from each study's `conformance` folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.planning.expand import Place, blaming, experiment_cases
from fhe_assay.planning.jobs import make_job
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.schema.plan import Job
from fhe_assay.schema.study import Experiment, StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.workload import catalog

UNDER_CHECK = "*"


@dataclass(frozen=True)
class Probe:
    job: Job
    title: str


def probes(name: str, workload: str, lineups: Lineups) -> Iterator[Probe]:
    path = suite_file(workload)
    if path is None:
        return
    study = catalog.own_study("conformance", path)
    for index, written in enumerate(load(StudyFile, path).experiments):
        if written.workload != workload:
            continue
        place = Place(study, path.parent, f"{path}: experiments[{index}]", (), "quick")
        with blaming(place.origin):
            # Only a second round shows a backend that repeats its answer.
            rounds = max(written.rounds or 1, 2 if index == 0 else 1)
            data = written.data and written.data.model_copy(update={"public": True})
            experiment = written.model_copy(update={"rounds": rounds, "data": data})
            if path.parent.name != "conformance":
                experiment = experiment.model_copy(update={"backends": [UNDER_CHECK]})
            experiments = _casts(experiment, name, lineups)
            candidates = [
                c for each in experiments for c in experiment_cases(each, place, lineups, Options())
            ]
        stated = {*written.params, *written.sweep, *(k for point in written.points for k in point)}
        for candidate in candidates:
            case = candidate.case
            words = [f"{key}={value}" for key, value in case.params.items() if key in stated]
            words += [case.data.label] if case.data else []
            words += [f"{case.threads} threads"] if case.threads > 1 else []
            job = make_job(candidate, case.variants, lineups.backends, Options())
            yield Probe(
                job.model_copy(update={"answers_only": True}),
                f"{workload} on {case.backend}" + (f" ({', '.join(words)})" if words else ""),
            )


def suite_file(workload: str) -> Path | None:
    for study in catalog.studies().values():
        for config in study.config_paths if workload in study.workloads else ():
            if (path := config.parent / "conformance" / f"{workload}.yaml").is_file():
                return path
    # A study in a folder need not write its cases twice.
    for name in catalog.added_folders():
        for path, written in catalog.studies()[name].configs.items():
            if any(each.workload == workload for each in written.experiments):
                return path
    return None


def _casts(experiment: Experiment, name: str, lineups: Lineups) -> Iterator[Experiment]:
    """The experiment once for each of its line-ups in which the backend can play."""
    if f"-{name}" in experiment.backends:
        return
    workload = catalog.workload(experiment.workload)
    written = (each.replace(UNDER_CHECK, name) for each in experiment.backends)
    for lineup in dict.fromkeys(written):
        names = tuple(lineup.split("+"))
        if name not in names or (len(names) > 1 and set(names) == {name}):
            continue
        variants = [
            variant
            for variant in lineups.offered(names, experiment.workload, workload)
            if variant in (experiment.variants or workload.variants)
            or variant not in workload.variants
        ]
        if variants:
            yield experiment.model_copy(update={"backends": [lineup], "variants": variants})
