"""A sample of the reference's errors, counts, sizes and cycles, computed again by today's code."""

import csv
import io
import json
from dataclasses import dataclass

import pytest

from fhe_assay.analysis.frames import summary_csv
from fhe_assay.analysis.run import load_run
from fhe_assay.records import store

ERRORS = {"mae", "max_error"}
COUNTS = {"multiplications", "additions", "depth"}
SIZES = {"upload_bytes"}
CYCLES = {"encrypt_cycles", "decrypt_cycles"}


@dataclass(frozen=True)
class Sample:
    workload: str
    backend: str
    metrics: set[str]
    params: dict

    def case_in(self, manifest):
        return next(
            (case_id, case)
            for case_id, case in manifest.cases.items()
            if (case.workload, case.backend) == (self.workload, self.backend)
            and self.params.items() <= case.params.items()
        )


def sample(workload, backend, metrics, **params):
    return Sample(workload, backend, metrics, params)


ON_THE_MODEL = [
    sample("lookup", "model", ERRORS, function="sqrt", table_bits=11, domain=[0, 128]),
    sample("lookup", "model", ERRORS, function="tanh", table_bits=12, domain=[-8, 8]),
    sample("conversion", "model", COUNTS, to="bits", width=4, signed=True),
    sample("circuit", "seal", COUNTS, program="log", width=8, max_seconds=120),
    sample("circuit", "seal", COUNTS, program="sor", width=4, max_seconds=120),
]
ON_THEIR_BACKENDS = [
    sample("encrypt", "seal", SIZES, scheme="ckks", ring_degree=4096, whole_file=False),
    sample("client", "c-client", SIZES, path="portable"),
    sample("simulation", "fpga", CYCLES, ring_degree=4096, butterflies=4),
]


def values(rows, metrics):
    return {(r["variant"], r["metric"]): float(r["value"]) for r in rows if r["metric"] in metrics}


@pytest.mark.parametrize(
    ("samples", "again_on"),
    [
        pytest.param(ON_THE_MODEL, "model", id="model"),
        pytest.param(ON_THEIR_BACKENDS, None, id="backends", marks=pytest.mark.native),
    ],
)
def test_the_reference_agrees_with_the_code(real, reference, samples, again_on):
    manifest = store.read_manifest(reference)
    cases = dict(each.case_in(manifest) for each in samples)
    experiments = (
        case.model_dump(include={"workload", "variants", "params"})
        | {"backends": [again_on or case.backend]}
        for case in cases.values()
    )
    (seed,) = {case.seed for case in cases.values()}
    study = real.own_study(*experiments)
    real.assay("run", *study, "--seed", seed, "--rounds", 1, "--strict", expect=0)

    rows = list(csv.DictReader(io.StringIO(summary_csv(load_run(reference)))))
    for each, case_id in zip(samples, cases, strict=True):
        before = [row for row in rows if row["case"] == case_id]
        recorded = values(before, each.metrics)
        assert {metric for _, metric in recorded} == each.metrics, each
        # Errors keep six digits, and the last may turn on the CPU's own `exp` and `log`.
        expected = pytest.approx(recorded, rel=1e-5, abs=0) if each.metrics == ERRORS else recorded
        # A workload may have gained parameters since.
        params = json.loads(before[0]["params"]).items()
        again = real.summary(workload=each.workload)
        again = [row for row in again if params <= json.loads(row["params"]).items()]
        assert values(again, each.metrics) == expected, each
