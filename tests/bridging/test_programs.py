"""The six benchmarks, and the rings that are planned for them."""

from itertools import product

import numpy as np
import pytest
from random_circuits import random_circuit
from support import REPOSITORY

from fhe_assay.api import InputError, modulus_limit
from fhe_assay.circuits import Input, Op, Program, WordType
from fhe_assay.studies.bridging.bfv import cost, noise, parameters
from fhe_assay.studies.bridging.checks import check_in_clear
from fhe_assay.studies.bridging.job import Sample
from fhe_assay.studies.bridging.plan import VARIANTS, plan
from fhe_assay.studies.bridging.programs import fib
from fhe_assay.studies.bridging.workloads.circuit import BENCHMARKS, load_program

FIBONACCI = np.array([0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233])


def scores(v):
    rows = np.concatenate([np.minimum(v["capped"], 31)[:, None], v["features"]], axis=1)
    weights = v["weights"]
    return (np.einsum("sfn,cfn->scn", rows, weights[:, :-1]) + weights[:, -1]).reshape(20, -1)


MEANINGS = {
    "fib": lambda v: FIBONACCI[v["index"]],
    "log": scores,
    "max": lambda v: v["values"].max(axis=0),
    "mux": lambda v: np.where(v["query"] == v["item"], v["if_equal"], v["otherwise"]),
    "pks": lambda v: np.take_along_axis(v["entries"], v["key"][None], axis=0),
    "sor": lambda v: np.sort(v["values"], axis=0),
}


def sample_of(program):
    return Sample.random(program, np.random.default_rng(0))


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_computes_what_its_name_says(name):
    sample = sample_of(load_program(name, WordType(8)))
    assert (sample.expected == MEANINGS[name](sample.values)).all()
    assert len(np.unique(sample.expected)) > 10


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("name", BENCHMARKS)
def test_every_variant_agrees_with_the_plain_program(name, signed):
    program = load_program(name, WordType(4, signed))
    sample = sample_of(program)
    for variant, t in [*product(VARIANTS, [65537]), ("bit-level", 2)]:
        check_in_clear(plan(program, variant, t, 32768).traced, sample)


@pytest.mark.parametrize(("name", "width"), list(product(BENCHMARKS, (4, 8, 16))))
def test_every_tuned_cell_is_right_and_fits_a_128_bit_ring(name, width):
    program = load_program(name, WordType(width))
    tuned = plan(program, "bridged-tuned")
    ring = tuned.fit.ring
    check_in_clear(tuned.traced, sample_of(program))
    assert tuned.fit.decrypts
    assert sum(ring.prime_bits) <= modulus_limit(ring.degree)
    assert not plan(program, "bridged-tuned", ring_degree=ring.degree // 2).fit.decrypts


@pytest.mark.parametrize(("iterations", "decrypts"), [(10, True), (32, False)])
def test_bridged_fib_8_fits_only_at_the_size_of_listing_4(iterations, decrypts):
    arguments = {"index": Input(low=0, high=9), "iterations": iterations}
    program = Program(fib.main, arguments, WordType(8))
    assert plan(program, "bridged", ring_degree=32768).fit.decrypts == decrypts


def test_each_step_of_tuning_makes_one_change_and_keeps_the_results(once):
    steps = ("constants", "ring", "sharing", "circuits", "all")
    found = [once("model", "bridged-tuned", program="pks", width=4, tuning=s) for s in steps]
    found.insert(0, once("model", "bridged", program="pks", width=4))
    # 16 keys of 4 bits. A public key needs no XNOR, and the 4 + 4 pairs of bits can be shared.
    assert [each["multiplications"] for each in found] == [128, 64, 64, 40, 34, 34]
    assert [each["ring_degree"] for each in found] == [32768, 32768, 8192, 8192, 8192, 8192]
    program = load_program("pks", WordType(4))
    default, fitted = (plan(program, "bridged-tuned", tuning=step) for step in steps[-2:])
    assert fitted.fit.ring.levels < default.fit.ring.levels


def test_scheduling_keeps_the_results_and_is_well_formed():
    for seed in range(40):
        circuit, inputs = random_circuit(np.random.default_rng(seed), 65537, 40, max_depth=6)
        fit = parameters.smallest(circuit)
        assert (fit.circuit.evaluate(inputs) == circuit.evaluate(inputs)).all(), seed
        levels = noise.levels(fit.circuit, fit.ring)
        assert min(levels) >= 1, seed
        for op, a, b in fit.circuit.gates:
            assert op not in (Op.ADD, Op.SUB, Op.MUL) or levels[a] == levels[b], seed
        for unit in cost.count_units(fit.circuit, fit.ring):
            assert not (unit.quadratic and unit.op is Op.MUL), seed


def test_a_sum_of_products_is_relinearised_once_and_the_modulus_shrinks():
    tuned = plan(load_program("log", WordType(8)), "bridged-tuned")
    relinearisations = sum(n for unit, n in tuned.units.items() if unit.op is Op.RELINEARISE)
    assert relinearisations < tuned.counts.multiplications / 4
    assert len({unit.level for unit in tuned.units if unit.op is Op.MUL}) > 1


def test_the_calibration_holds_each_unit_of_its_circuit():
    tuned = plan(load_program("sor", WordType(4)), "bridged-tuned")
    calibration = cost.Calibration.of(tuned.units, tuned.fit.ring)
    held = cost.count_units(calibration.circuit, tuned.fit.ring)
    assert all(held[unit] >= len(calibration.samples[unit]) >= 3 for unit in tuned.units)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x if x > y else y", "mine.py, line 3: cannot branch"),
        ("x * y", "some value does not fit its type and wraps"),
        ("x + SecureUint(y, 4)", "cannot mix"),
    ],
)
def test_a_faulty_program_is_bad_input(start, program_file, body, message):
    with pytest.raises(InputError, match=f"params.program: .*{message}"):
        start("model", "bridged", **program_file(body))


def test_an_unknown_benchmark_is_bad_input(start):
    with pytest.raises(InputError, match="fib"):
        start("model", "bridged", program="fob")


def test_an_outside_variant_gets_the_bridged_circuit(once):
    assert once("model", "theirs", program="mux") == once("model", "bridged", program="mux")


@pytest.mark.parametrize("t", [256, 257])
def test_a_signed_word_fits_the_least_modulus_that_holds_it(once, t):
    assert once("model", "bridged", program="max", signed=True, plain_modulus=t)["depth"] > 0


def test_the_program_in_the_manual(once, tmp_path):
    manual = (REPOSITORY / "docs/circuits.md").read_text()
    (path := tmp_path / "cheap.py").write_text(manual.split("```python")[1].split("```")[0])
    found = {v: once("model", v, program=path.name, files={path.name: path}) for v in VARIANTS}
    assert found["bit-level"]["depth"] > found["bridged"]["depth"] > found["bridged-tuned"]["depth"]
