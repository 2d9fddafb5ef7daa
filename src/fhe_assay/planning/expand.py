"""Expands the experiments of a study into cases."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.planning.traits import deciding, traits_of
from fhe_assay.running.precision import LEAST_PROCESSES
from fhe_assay.running.schedule import METHOD
from fhe_assay.schema.base import MODEL_BACKEND, Model, Scale, validated
from fhe_assay.schema.data import DataSpec
from fhe_assay.schema.record import Case
from fhe_assay.schema.study import Experiment
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.files import file_digest, value_digest
from fhe_assay.workload import catalog
from fhe_assay.workload.contract import Workload
from fhe_assay.workload.sources import source_digest

MOST_CASES_IN_A_SWEEP = 20_000
PRECISION: dict[Scale, float] = {"quick": 0.05, "standard": 0.05, "paper": 0.02}
_BUDGET_SECONDS: dict[Scale, float] = {"quick": 5, "standard": 30, "paper": 600}


@dataclass(frozen=True)
class Candidate:
    """A case, with what planning knows about it beyond its identity."""

    case: Case
    params: Model
    origin: str
    """The file and key to name in a refusal."""
    own: bool
    exhibits: tuple[str, ...]
    unoffered: tuple[str, ...]
    timed: bool
    timeout: float | None
    files: dict[str, Path]
    datasets: tuple[str, ...]


@contextmanager
def blaming(origin: str) -> Iterator[None]:
    """Put the file and key in front of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def expand(
    study: catalog.Study, exhibits: list[str], scale: Scale, lineups: Lineups, options: Options
) -> Iterator[Candidate]:
    """The cases that these exhibits of the study read."""
    for path, config in study.configs.items():
        for index, written in enumerate(config.experiments):
            origin = f"{path}: experiments[{index}]"
            with blaming(origin):
                for name in written.exhibits:
                    if name not in study.exhibits:
                        raise InputError(f"exhibits: {unknown('exhibit', name, study.exhibits)}")
                readers = written.exhibits or list(study.exhibits if study.own else config.exhibits)
                if not readers:
                    raise InputError("exhibits: name those that read these cases")
                read_by = tuple(e for e in readers if e in exhibits)
                if read_by and scale in written.only:
                    place = Place(study, path.parent, origin, read_by, scale)
                    yield from experiment_cases(written.at(scale), place, lineups, options)


@dataclass(frozen=True)
class Place:
    study: catalog.Study
    folder: Path
    origin: str
    exhibits: tuple[str, ...]
    scale: Scale


def experiment_cases(
    experiment: Experiment, place: Place, lineups: Lineups, options: Options
) -> Iterator[Candidate]:
    with blaming("workload"):
        workload = catalog.workload(experiment.workload)
    data = experiment.data
    if data and not workload.takes_data:
        raise InputError(f"data: the workload '{experiment.workload}' takes none")
    playing = lineups.of(experiment, workload, place.study.own)
    aimed = options.precision or options.budget
    rounds = options.rounds or (None if aimed else experiment.rounds)
    precision = options.precision or experiment.precision or PRECISION[place.scale]
    budget = options.budget or experiment.budget or _BUDGET_SECONDS[place.scale]
    for params in _parameter_sets(experiment, workload) if playing else ():
        files, datasets, sources = _inputs(experiment.workload, params, data, place.folder)
        for lineup, threads in itertools.product(playing, _thread_counts(experiment, options)):
            used = [lineups.backends[name] for name in lineup.backends if name != MODEL_BACKEND]
            timed = any(backend.manifest.timed for backend in used)
            more = _variant_datasets(workload, params, lineup.variants)
            case = Case(
                study=place.study.name,
                workload=experiment.workload,
                backends=list(lineup.backends),
                variants=list(lineup.variants),
                params=params.model_dump(mode="json"),
                data=data,
                threads=threads if used else 1,
                rounds=(rounds or LEAST_PROCESSES) if timed else 1,
                precision=precision if timed and not rounds else None,
                budget=budget if timed and not rounds else None,
                long_once=timed and not options.rounds and place.scale != "paper",
                seed=options.seed,
                sources=sources
                | _dataset_sources(more)
                | {f"backend:{b.name}": b.identity for b in used},
                traits=deciding(experiment.workload, traits_of(experiment.workload, used)),
            )
            yield Candidate(
                case,
                params,
                place.origin,
                place.study.own,
                place.exhibits,
                lineup.unoffered,
                timed,
                experiment.timeout,
                files,
                tuple(dict.fromkeys(datasets + more)),
            )


def has_todays_inputs(case: Case, study: catalog.Study) -> bool:
    """Whether a stored case's workload, programs and data are as they are now."""
    stored = {key: digest for key, digest in case.sources.items() if not key.startswith("backend:")}
    try:
        workload = catalog.workload(case.workload)
        params = validated(workload.Params, case.params, "params")
        *_, sources = _inputs(case.workload, params, case.data, study.config_paths[0].parent)
        more = _variant_datasets(workload, params, case.variants)
        return sources | _dataset_sources(more) == stored
    except InputError:
        return False


def _inputs(
    name: str, params: Model, data: DataSpec | None, folder: Path
) -> tuple[dict[str, Path], list[str], dict[str, str]]:
    """A case's files and datasets, and the hashes of all its sources but the backends."""
    workload = catalog.workload(name)
    files = _find_files([data.file] if data and data.file else [], folder, "data.file")
    files |= _find_files(workload.input_files(params), folder, "params")
    datasets = [data.dataset] if data and data.dataset else []
    datasets = list(dict.fromkeys(datasets + workload.input_datasets(params)))
    sources = {"method": str(METHOD), "workload": source_digest(catalog.workload_modules()[name])}
    sources |= _dataset_sources(datasets)
    sources |= {f"file:{each}": _digest_once(path)[:16] for each, path in files.items()}
    for each in workload.input_files(params):
        if identity := workload.input_identity(params, files[each]):
            sources[f"file:{each}"] = identity
    return files, datasets, sources


def _variant_datasets(workload: Workload[Any], params: Model, variants: Iterable[str]) -> list[str]:
    return [name for variant in variants for name in workload.variant_datasets(params, variant)]


def _dataset_sources(names: list[str]) -> dict[str, str]:
    return {f"dataset:{name}": _dataset_digest(name) for name in names}


def _parameter_sets(experiment: Experiment, workload: Workload[Any]) -> Iterator[Model]:
    points, sweep = experiment.points or [{}], experiment.sweep
    count = len(points) * math.prod(map(len, sweep.values()))
    if count > MOST_CASES_IN_A_SWEEP:
        raise InputError(f"sweep: {count} cases are over the limit of {MOST_CASES_IN_A_SWEEP}")
    for point, values in itertools.product(points, itertools.product(*sweep.values())):
        given = experiment.params | point | dict(zip(sweep, values, strict=True))
        yield validated(workload.Params, given, "params or sweep" if sweep else "params")


def _thread_counts(experiment: Experiment, options: Options) -> list[int]:
    """`--threads` replaces a single count, and leaves a sweep over counts alone."""
    written = experiment.threads
    counts = written if isinstance(written, list) else [options.threads or written or 1]
    return list(dict.fromkeys(options.most_threads if c == "all" else c for c in counts))


def _find_files(names: list[str], folder: Path, key: str) -> dict[str, Path]:
    found = {name: (folder / Path(name).expanduser()).absolute() for name in names}
    for name, path in found.items():
        try:
            _digest_once(path)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"{key}: '{name}' cannot be read ({path}): {cause}") from None
    return found


def _digest_once(path: Path) -> str:
    """A large file is read once, however many cases it has."""
    state = path.stat()
    return _digest_in_state(path, state.st_size, state.st_ctime_ns)


@functools.cache
def _digest_in_state(path: Path, *_: int) -> str:
    return file_digest(path)


def _dataset_digest(name: str) -> str:
    with blaming("data.dataset"):
        return value_digest({file: pin.sha256 for file, pin in catalog.dataset(name).files.items()})
