"""Each check fails a backend that leaves out the work which it is there for."""

import pytest
from cases import results, write_backend

VARIANTS = ["add", "multiply", "multiply-plain", "rotate", "dot-product", "compare", "bootstrap"]
TOY = {"scheme": "ckks", "ring_degree": 1024, "depth": 8, "width": 4, "insecure": True}
BFV = {"scheme": "bfv", "ring_degree": 8192, "depth": 2}
TFHE = {"scheme": "tfhe", "width": 64}
CLEARTEXT = """
import numpy as np
from assay_backend import serve

def setup(opening):
    scheme, depth = opening.params["scheme"], opening.params["depth"]
    t = 2 ** opening.params["width"] if scheme == "tfhe" else opening.args["plain_modulus"]
    opening.details["steps"] = ["chain"]

    def run(call):
        a, b = (call.array(name) for name in "ab")
        if t:
            a, b = (np.array([int(x) for x in each], object) for each in (a, b))
        rows, repeats = 2 if t else 1, call.args.get("repeats")
        if call.step == "chain":
            result = a ** 2**depth if t else a * b**depth
        else:
            with call.timed("evaluate"):
                result = {
                    "add": lambda: a + repeats * b,
                    "rotate": lambda: np.roll(a.reshape(rows, -1), -1, axis=1).ravel(),
                    "dot-product": lambda: np.array([a @ b] * (1 if scheme == "tfhe" else a.size)),
                    "compare": lambda: (a < b) * 1 if t else np.sign(b - a),
                    "bootstrap": lambda: b[[a[0]]] if t else a,
                }.get(call.variant, lambda: a * b)()
        used = {"multiply": 1, "dot-product": 1, "bootstrap": -(depth or 0)}.get(call.variant, 0)
        call.details |= {"polynomials": 2, "levels_used": used}
        call.output("result", np.array([int(x) % t for x in result], np.uint64) if t else result)

    return run

serve(setup)
"""
FAULTS = {
    "one addition": (TOY, "add", "a + repeats * b", "a + b", "decrypts to"),
    "no relinearisation": (BFV, "multiply", '"polynomials": 2', '"polynomials": 3', "relinear"),
    "no rescaling": (TOY, "multiply", '"multiply": 1', '"multiply": 0', "not rescaled"),
    "lost precision": (TOY, "multiply", "lambda: a * b", "lambda: a * b + 1e-5", "tolerance"),
    "not a number": (TOY, "multiply", "lambda: a * b", "lambda: a * np.nan", "decrypts to nan"),
    "one row": (BFV, "rotate", "2 if t else 1", "1", "decrypts to"),
    "half a sum": (TOY, "dot-product", "a @ b", "a[::2] @ b[::2]", "decrypts to"),
    "ties": (TOY, "compare", "np.sign(b - a)", "np.sign(b - a + 1 / 16)", "decrypts to"),
    "no levels gained": (TOY, "bootstrap", "-(depth or 0)", "0", "gained 0 levels"),
    "no lookup": (TFHE, "bootstrap", "b[[a[0]]]", "a", "decrypts to"),
    "lowest bit": (TFHE, "multiply", "int(x) % t", "int(x) % t ^ 1", "decrypts to"),
    "too shallow": (BFV, "add", "a ** 2**depth", "a ** 2**depth + 1", "chain of 2"),
}


def run(tmp_path, source, params, variants):
    folder = write_backend(tmp_path / "mine", source, {"operation": VARIANTS}, encrypts=False)
    return results(folder, workload="operation", params=params, variants=variants, rounds=1)


@pytest.mark.parametrize(
    ("params", "skipped"), [(TOY, set()), (BFV, {"compare", "bootstrap"}), (TFHE, {"rotate"})]
)
def test_right_answers_pass(tmp_path, params, skipped):
    found = run(tmp_path, CLEARTEXT, params, VARIANTS)
    statuses = {variant: "skipped" if variant in skipped else "ok" for variant in VARIANTS}
    assert {variant: result.status for variant, result in found.items()} == statuses
    assert ("checked_depth" in found["add"].metrics) == (params is not TFHE)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_wrong_and_has_no_time(tmp_path, fault):
    params, variant, old, new, words = FAULTS[fault]
    assert old in CLEARTEXT
    result = run(tmp_path, CLEARTEXT.replace(old, new), params, [variant])[variant]
    assert (result.status, result.metrics.get("evaluate_cpu")) == ("wrong", None), result.reason
    assert words in result.reason


def test_a_time_is_that_of_one_operation(tmp_path):
    line = '        call.details |= {"poly'
    fixed = '        call.stages["evaluate"] = {"cpu": 1e-3, "wall": 1e-3}\n'
    metrics = run(tmp_path, CLEARTEXT.replace(line, fixed + line), TOY, ["add"])["add"].metrics
    assert metrics["repeats"].samples == [[100]]
    assert metrics["evaluate_cpu"].samples == [[pytest.approx(1e-5)]]
