"""The datasets and backends that runs of some targets can ask for."""

from dataclasses import dataclass

from fhe_assay.planning import targets
from fhe_assay.planning.expand import expand
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options, anchor_settings
from fhe_assay.provision.backend import Backend
from fhe_assay.schema.base import SCALES
from fhe_assay.workload import catalog


@dataclass(frozen=True)
class Prerequisites:
    datasets: list[str]
    backends: list[Backend]


def prerequisites(options: Options) -> Prerequisites:
    """At every scale unless one is given. With no choice at all, also what only users ask for."""
    catalog.add_folders(options.study_path)
    anchor_settings(options.backend_path)
    lineups = Lineups.find(options.backend, options.backend_path)
    if not (options.named_targets or options.config or options.backend or options.scale):
        return Prerequisites(list(catalog.dataset_paths()), list(lineups.backends.values()))
    datasets: set[str] = set()
    names = {name for written in options.backend for name in written.split("+")}
    for study, exhibits in targets.resolve(options).items():
        for scale in [options.scale] if options.scale else SCALES:
            for candidate in expand(study, exhibits, scale, lineups, options):
                datasets.update(candidate.datasets)
                names.update(candidate.case.backends)
    backends = [backend for name, backend in lineups.backends.items() if name in names]
    return Prerequisites(sorted(datasets), backends)
