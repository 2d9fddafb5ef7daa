"""Seeded random circuits, for the tests of the tracer and of the backends."""

from fhe_assay.circuits import Circuit, Op
from fhe_assay.circuits.circuit import BINARY

INPUTS = 4
OPS = [*sorted(BINARY), Op.MUL, Op.ADD_CONST, Op.CONST_SUB, Op.MUL_CONST, Op.MUL_PLAIN, Op.CONSTANT]


def random_circuit(rng, t, gates, max_depth):
    """A circuit and its inputs. A product with a plaintext counts toward the depth."""
    built = [(Op.INPUT, 0, row) for row in range(INPUTS)]
    depths = [0] * INPUTS
    while len(built) < gates:
        op = OPS[rng.integers(len(OPS))]
        a, other = (len(built) - 1 - int(rng.integers(min(6, len(built)))) for _ in range(2))
        depth = max(depths[a], depths[other] if op in BINARY else 0)
        depth += op in (Op.MUL, Op.MUL_PLAIN, Op.MUL_CONST)
        if depth <= max_depth:
            number = int(rng.integers(INPUTS) if op is Op.MUL_PLAIN else rng.integers(1, t))
            built.append((op, 0 if op is Op.CONSTANT else a, other if op in BINARY else number))
            depths.append(0 if op is Op.CONSTANT else depth)
    outputs = [gates - 1, gates - 2, gates // 2]
    return Circuit(t, built, outputs).pruned(), rng.integers(t, size=(INPUTS, 16))
