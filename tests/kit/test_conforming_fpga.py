"""The suite synthesises the FPGA's smallest design. That is slow, so its area is checked here."""

import pytest
from support import REPOSITORY

from fhe_assay.kit import conformance
from fhe_assay.running.case import run_case

pytestmark = pytest.mark.native


def test_it_conforms_and_its_area_adds_up(monkeypatch):
    results = {}

    def run_and_keep(*arguments):
        outcome = run_case(*arguments)
        if arguments[0].case.workload == "synthesis":
            results.update(outcome[0])
        return outcome

    def metrics(variant):
        return {name: series.samples[0][0] for name, series in results[variant].metrics.items()}

    monkeypatch.setattr(conformance, "run_case", run_and_keep)
    findings = list(conformance.check_backend(REPOSITORY / "impls/fpga"))
    assert [finding for finding in findings if finding.fault] == []
    check_area(metrics("xilinx-7"), metrics("asic"))
    tuned, papers = metrics("tuned"), metrics("xilinx-7")
    assert tuned["dsp"] == 12 * (3 + 1)
    assert tuned["logic_delay_seconds"] <= papers["logic_delay_seconds"]


def check_area(xilinx, asic):
    assert xilinx["dsp"] == 12 * (3 + 1 + 1)
    assert 1e-9 < xilinx["logic_delay_seconds"] < 5.2e-9
    instances = {"memory": 3, "ntt": 3, "twiddle": 1, "arithmetic": 1, "prng": 1, "scaling": 1}
    for cell in ("lut", "ff"):
        parts = sum(count * xilinx[f"{part}_{cell}"] for part, count in instances.items())
        assert xilinx[cell] == parts + xilinx[f"control_{cell}"]
    # The polynomials, two twiddle tables and the output queue; pipeline registers are logic.
    assert asic["storage_bits"] == 60 * (3 * 64 + 16 + 8) + 64 * 32
    assert asic["logic_area"] > 8e-6 * xilinx["ff"]
