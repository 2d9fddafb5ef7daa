"""A user's study, planned in this process, with made-up times in place of records."""

import textwrap
from dataclasses import dataclass

from fhe_assay.analysis.claims import judge_claims
from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits.declared import Declared
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Series, VariantResult

# Seven lines, so that what a test adds starts on line 8.
EXPERIMENT = """\
study: mine
experiments:
  - workload: encrypt
    backends: [seal, lattigo]
    variants: [vanilla, zinc, packed]
    sweep: {ring_degree: [2^12, 2^13]}
    scales: {standard: {sweep: {ring_degree: [2^14]}}}
"""
SECONDS = {
    ("seal", 4096): {"vanilla": 8, "zinc": 4, "packed": 1},
    ("seal", 8192): {"vanilla": 16, "zinc": 10, "packed": 4},
    ("lattigo", 4096): {"vanilla": 24, "zinc": 6, "packed": 6},
    ("lattigo", 8192): {"vanilla": 40, "zinc": 10, "packed": 2},
}


@dataclass(frozen=True)
class MadeUpRun(Run):
    changed: tuple = ()
    """Pairs of (backend, ring degree, variant) and its samples, or None if it failed."""

    def rows(self, case_ids=None):
        for case_id in self.case_ids if case_ids is None else case_ids:
            case = self.manifest.cases[case_id]
            key = case.backend, case.params["ring_degree"]
            for variant in case.variants:
                usual = [SECONDS[key][variant] / case.threads] * 3
                samples = dict(self.changed).get((*key, variant), usual)
                yield Row(case_id, case, variant, _result(samples), None)

    def table(self, name):
        declared = Declared(name, self.study("mine").exhibits[name])
        return declared.tabulate(self.results("mine", name))

    def judged(self):
        return {each.backend: each for each in judge_claims(self)}


def _result(samples):
    if samples is None:
        return VariantResult(status="failed", reason="it crashed")
    metrics = {
        "encrypt_cpu": Series(samples=[samples], unit="s", basis="measured"),
        "upload_bytes": Series(samples=[[1000]], unit="B", basis="measured"),
    }
    return VariantResult(status="ok", metrics=metrics)


def planned(folder, text, changed=(), experiment=EXPERIMENT, **options):
    """The study file is gone by the time that anything is drawn."""
    path = folder / "mine.yaml"
    path.write_text(experiment + textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    options = Options(config=path, workdir=folder, dry_run=True, **options)
    manifest = Manifest.model_validate_json(plan_run(options).manifest.model_dump_json())
    path.unlink()
    return MadeUpRun(options.paths, manifest, manifest.cases, changed=tuple(dict(changed).items()))
