"""Circuits under real encryption."""

import numpy as np
import pytest
from random_circuits import random_circuit

from fhe_assay.api import Skip, Wrong
from fhe_assay.circuits import Circuit, Op
from fhe_assay.studies.bridging.bfv import noise, schedule
from fhe_assay.studies.bridging.checks import mismatch

pytestmark = pytest.mark.native

LEVELLED = ["seal", "openfhe-python", "lattigo"]


def execute(trial, circuit, inputs):
    reply = trial.bench.backend().run("bridged", circuit.arrays() | {"inputs": inputs})
    return reply.array("results")


@pytest.mark.parametrize("backend", LEVELLED)
def test_random_circuits_agree_with_the_model(start, backend):
    trial = start(backend, "bridged", program="mux", ring_degree=8192, threads=2)
    for seed in range(8):
        circuit, inputs = random_circuit(np.random.default_rng(seed), 65537, 24, max_depth=2)
        lazy = schedule.lazily(circuit, 4, lambda wire: 3, last=2)
        scheduled = lazy if seed % 2 else schedule.eagerly(circuit)
        assert mismatch(execute(trial, scheduled, inputs), circuit.evaluate(inputs)) is None, seed


@pytest.mark.parametrize("backend", LEVELLED)
def test_results_that_seal_calls_transparent(start, backend):
    trial = start(backend, "bridged", program="mux", ring_degree=8192)
    gates = [(Op.INPUT, 0, 0), (Op.SUB, 0, 0), (Op.MUL_CONST, 0, 0), (Op.MUL_PLAIN, 0, 1)]
    gates += [(Op.CONST_SUB, 0, 7), (Op.ADD, 0, 4), (Op.MUL, 1, 0), (Op.RELINEARISE, 6, 0)]
    rows = execute(trial, Circuit(65537, gates, [1, 2, 3, 5, 7]), np.array([[5, 9], [0, 0]]))
    assert (rows.T == [0, 0, 0, 7, 0]).all()


@pytest.mark.parametrize("backend", LEVELLED)
@pytest.mark.parametrize("program", ["fib", "pks"])
def test_a_tuned_benchmark_decrypts_in_every_slot(once, backend, program):
    found = once(backend, "bridged-tuned", program=program, width=4, signed=True)
    assert (found["decrypts"], found["slots"]) == (1, 8192)


@pytest.mark.parametrize(("t", "degree"), [(65537, 8192), (2, 4096)])
def test_the_noise_prediction_is_within_its_margin(once, program_file, t, degree):
    program = program_file("[x == y, x == x]")
    found = once("seal", "bit-level", width=4, plain_modulus=t, ring_degree=degree, **program)
    assert found["noise_budget_bits"] > 0
    assert found["predicted_budget_bits"] == pytest.approx(found["noise_budget_bits"], abs=8)


TOO_DEEP = {"program": "mux", "width": 4, "ring_degree": 4096}


def test_a_circuit_that_is_too_deep_is_modelled_and_says_why(start):
    metrics = start("seal", "bridged", **TOO_DEEP).run("bridged", 0)
    time = metrics["evaluate_cpu"]
    assert (time.basis, time.note, time.too_deep) == ("modelled", "too deep to decrypt", True)
    assert "decrypts" not in metrics


def test_run_on_purpose_it_confirms_the_prediction_and_its_time_says_so(start):
    found = start("seal", "bridged", run_too_deep=True, **TOO_DEEP).run("bridged", 0)
    assert found["decrypts"].value == 0
    times = {name: found[name] for name in found if name.endswith(("_cpu", "_wall"))}
    del times["predicted_cpu"]
    assert times.keys() == {"evaluate_cpu", "evaluate_wall"}
    for time in times.values():
        assert (time.basis, time.note, time.too_deep) == (None, "too deep to decrypt", True)


@pytest.mark.parametrize("tuning", ["ring", "sharing", "circuits"])
def test_a_step_of_tuning_decrypts(once, tuning):
    found = once("seal", "bridged-tuned", program="mux", width=4, tuning=tuning)
    assert (found["decrypts"], found["ring_degree"]) == (1, 8192)


def test_a_library_with_its_own_primes_has_no_steps_of_tuning(once):
    with pytest.raises(Skip, match="no steps"):
        once("lattigo", "bridged-tuned", program="mux", width=4, tuning="ring")


def test_noise_that_was_not_foreseen_makes_the_answer_wrong(once, monkeypatch):
    monkeypatch.setattr(noise, "predict_budget", lambda *_: 50.0)
    with pytest.raises(Wrong, match="decrypted"):
        once("seal", "bridged", **TOO_DEEP)


def test_a_failure_that_was_predicted_in_vain_is_wrong_too(once, monkeypatch):
    monkeypatch.setattr(noise, "predict_budget", lambda *_: -50.0)
    with pytest.raises(Wrong, match="predicted not to"):
        once("seal", "bridged", run_too_deep=True, **TOO_DEEP | {"ring_degree": 8192})


@pytest.mark.parametrize("backend", LEVELLED[1:])
def test_a_library_with_its_own_primes_is_modelled_beyond_its_depth(start, backend):
    metrics = start(backend, "bit-level", program="mux", ring_degree=8192).run("bit-level", 0)
    assert metrics["evaluate_cpu"].note.startswith("too deep to decrypt")
    assert metrics["evaluate_cpu"].too_deep
    with pytest.raises(Skip, match="plain_modulus 2"):
        start(backend, "bit-level", program="mux", plain_modulus=2)


@pytest.mark.parametrize(("program", "signed"), [("fib", False), ("max", True), ("pks", True)])
def test_radix_integers(once, program, signed):
    assert once("tfhe-rs", "radix", program=program, width=4, signed=signed)["decrypts"] == 1


def test_radix_integers_of_64_bits(once):
    assert once("tfhe-rs", "radix", program="mux", width=64)["decrypts"] == 1


def test_the_radix_look_up_keeps_a_signed_word_and_drops_what_overflows(start):
    trial = start("tfhe-rs", "radix", program="fib", width=6, signed=True)
    reply = trial.bench.backend().run("radix", {"index": np.array([8])}, {"iterations": 12})
    assert reply.array("results").tolist() == [21]


def test_boolean_gates_run_a_users_program_or_model_it(once, start, program_file):
    program = program_file("[x < y, x | y, x == x]")
    assert once("tfhe-rs", "gates", width=4, threads=2, **program)["decrypts"] == 1
    metrics = start("tfhe-rs", "gates", max_seconds=0, **program).run("gates", 0)
    assert metrics["evaluate_cpu"].basis == "modelled"


@pytest.mark.parametrize("backend", LEVELLED)
def test_a_plain_modulus_too_large_for_one_product_is_declined(once, backend):
    with pytest.raises(Skip, match="plain_modulus 268369921"):
        once(backend, "bridged", **TOO_DEEP, plain_modulus=268369921)


@pytest.mark.parametrize("backend", ["openfhe-python", "lattigo"])
def test_a_composite_that_looks_like_a_batching_prime_is_declined(once, backend):
    with pytest.raises(Skip, match="plain_modulus 67125249"):
        once(backend, "bridged", program="mux", width=4, ring_degree=8192, plain_modulus=8193**2)
