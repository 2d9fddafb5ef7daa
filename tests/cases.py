"""Plans and runs one experiment in this process, on a backend given as Python source."""

import yaml

from fhe_assay.planning.expand import Place, experiment_cases
from fhe_assay.planning.jobs import make_job
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.provision.backend import Backend
from fhe_assay.running.case import run_case
from fhe_assay.schema.record import VariantResult
from fhe_assay.schema.study import Experiment
from fhe_assay.workload import catalog


def write_backend(folder, source, workloads, **manifest):
    folder.mkdir(parents=True)
    (folder / "main.py").write_text(source)
    content = {
        "name": folder.name,
        "library": {"name": "none", "version": "0"},
        "run": ["{python}", "{source}/main.py"],
        "workloads": {name: {"variants": list(variants)} for name, variants in workloads.items()},
    }
    (folder / "backend.yaml").write_text(yaml.safe_dump(content | manifest))
    return folder


def results(folder, **experiment):
    """By variant. `folder` is the backend's, and the data file lies beside it."""
    study = folder.parent / "study.yaml"
    experiment = {"backends": [folder.name], "rounds": 2} | experiment
    study.write_text(yaml.safe_dump({"study": "mine", "experiments": [experiment]}))
    lineups = Lineups(catalog.backends([folder]))
    place = Place(catalog.own_study("mine", study), study.parent, "study.yaml", (), "quick")
    (candidate,) = experiment_cases(Experiment(**experiment), place, lineups, Options())
    job = make_job(candidate, candidate.case.variants, lineups.backends, Options())
    found = {v: VariantResult(status="skipped", reason=why) for v, why in job.skips.items()}
    return found | run_case(job, {folder.name: Backend.load(folder)}, "the log")[0]
