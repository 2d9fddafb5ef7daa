"""The OpenFHE backend. A technique is a module with a `setup`, listed here and in backend.yaml."""

from collections.abc import Callable

import bfv_circuit
import ckks_lookup
import ckks_polynomial
import openfhe
import operation
from assay_backend import Call, Decline, Runner, serve

WORKLOADS: dict[str, Callable[[Call], Runner]] = {}
WORKLOADS |= dict.fromkeys(("circuit", "conversion", "denylist", "imputation"), bfv_circuit.setup)
WORKLOADS["lookup"] = ckks_lookup.setup
WORKLOADS["operation"] = operation.setup
WORKLOADS |= dict.fromkeys(("distance", "logistic"), ckks_polynomial.setup)


def setup(call: Call) -> Runner:
    workload = call.request["workload"]
    if workload not in WORKLOADS:
        raise Decline(f"this backend has no workload '{workload}'")
    if call.request["variants"] == ["polynomial"]:
        return ckks_polynomial.setup(call)
    return WORKLOADS[workload](call)


if __name__ == "__main__":
    serve(setup, build=f"OpenFHE {openfhe.__version__}, Python wheel")
