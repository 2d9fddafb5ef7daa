"""A sample of the reference's errors, counts, sizes and cycles, computed again by today's code."""

import csv

import pytest

from fhe_assay import store

ERRORS = {"mae", "max_error"}
COUNTS = {"multiplications", "additions", "depth"}
SIZES = {"upload_bytes"}
CYCLES = {"encrypt_cycles", "decrypt_cycles"}


def sample(workload, backend, metrics, again_on=None, **params):
    again_on = again_on or backend
    return pytest.param(
        workload,
        backend,
        params,
        metrics,
        again_on,
        id="-".join(map(str, (workload, *params.values()))),
        marks=() if again_on == "model" else pytest.mark.native,
    )


SAMPLES = [
    sample("lookup", "model", ERRORS, function="sqrt", table_bits=11, domain=[0, 128]),
    sample("lookup", "model", ERRORS, function="tanh", table_bits=12, domain=[-8, 8]),
    sample("conversion", "model", COUNTS, to="bits", width=4, signed=True),
    sample("circuit", "seal", COUNTS, again_on="model", program="log", width=8, max_seconds=120),
    sample("circuit", "seal", COUNTS, again_on="model", program="sor", width=4, max_seconds=120),
    sample("encrypt", "seal", SIZES, scheme="ckks", ring_degree=4096, whole_file=False),
    sample("client", "c-client", SIZES, path="portable"),
    sample("simulation", "fpga", CYCLES, ring_degree=4096, butterflies=4),
]


def values(rows, metrics):
    return {(r["variant"], r["metric"]): float(r["value"]) for r in rows if r["metric"] in metrics}


@pytest.mark.parametrize(("workload", "backend", "params", "metrics", "again_on"), SAMPLES)
def test_the_reference_agrees_with_the_code(
    real, reference, workload, backend, params, metrics, again_on
):
    case_id, case = next(
        (case_id, case)
        for case_id, case in store.read_manifest(reference).cases.items()
        if (case.workload, case.backend) == (workload, backend)
        and params.items() <= case.params.items()
    )
    with reference.summary.open(newline="", encoding="utf-8") as stream:
        recorded = values((r for r in csv.DictReader(stream) if r["case"] == case_id), metrics)
    assert {metric for _, metric in recorded} == metrics

    experiment = case.model_dump(include={"workload", "variants", "params"})
    study = real.own_study(experiment | {"backends": [again_on]})
    real.assay("run", *study, "--seed", case.seed, "--rounds", 1, "--strict", expect=0)

    # Errors keep six digits, and the last may turn on the CPU's own `exp` and `log`.
    expected = pytest.approx(recorded, rel=1e-5, abs=0) if metrics == ERRORS else recorded
    assert values(real.summary(), metrics) == expected
