"""Rewriting and tuning never change what a circuit computes."""

import operator

import numpy as np
import pytest
from random_circuits import random_circuit

from fhe_assay.circuits import Input, Program, SecureMod, Style, Word, WordType, select
from fhe_assay.circuits.rewrite import optimise

STEPS = [
    *(operator.add, operator.sub, operator.and_, operator.or_, operator.xor, operator.mul),
    lambda x, y: Word(x < y),
    lambda x, y: Word(x == 2) + (y != 1),
    lambda x, y: (x > 3) * y,
    lambda x, y: (x > 3) * y + ~(x > 3) * x,
    lambda x, y: select(x >= y, x, 5),
    lambda x, y: x >> 2,
    lambda x, y: x + 1,
    lambda x, y: x & 3,
]


@pytest.mark.parametrize("t", [2, 3, 17, 65537])
def test_optimising_keeps_the_results_and_never_deepens(t):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        circuit, inputs = random_circuit(rng, t, gates=40, max_depth=8)
        optimised = optimise(circuit)
        assert (optimised.evaluate(inputs) == circuit.evaluate(inputs)).all(), seed
        assert optimised.counts.depth <= circuit.counts.depth, seed


@pytest.mark.parametrize("signed", [False, True])
def test_tuned_programs_agree_with_literal_ones(signed):
    for seed in range(60):
        choices = np.random.default_rng(seed).integers(1000, size=(8, 3)).tolist()

        def main(xs, choices=choices):
            values = [*xs, Word(3)]
            for step, i, j in choices:
                values.append(STEPS[step % len(STEPS)](values[-1 - i % 3], values[j % len(values)]))
            return [values[3:], SecureMod(values[-1])]

        program = Program(main, {"xs": Input(shape=2)}, WordType(4, signed))
        values = program.draw(np.random.default_rng(seed), 128)
        literal, tuned = (program.trace(Style(True, t), 65537).evaluate(values) for t in (0, 1))
        assert (literal == tuned).all(), seed
