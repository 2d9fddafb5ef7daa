"""Arithmetic circuits over Z_t, in the form that backends execute (see docs/circuits.md)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1

Integers = NDArray[np.int64]


class Op(IntEnum):
    """What a gate `(op, a, b)` computes. Gate number i defines wire i."""

    INPUT = 0  # an encryption of row b of the inputs
    CONSTANT = 1  # an encryption of the number b
    ADD = 2
    SUB = 3
    MUL = 4
    ADD_CONST = 5  # wire a + the number b
    CONST_SUB = 6  # the number b − wire a
    MUL_CONST = 7  # wire a × the number b
    MUL_PLAIN = 8  # wire a × row b of the inputs, unencrypted
    RELINEARISE = 9  # the value of wire a, in two polynomials again
    SWITCH = 10  # the value of wire a, under one prime fewer


Gate = tuple[Op, int, int]

SOURCES = frozenset({Op.INPUT, Op.CONSTANT})
BINARY = frozenset({Op.ADD, Op.SUB, Op.MUL})


def operands(gate: Gate) -> tuple[int, ...]:
    """The wires that a gate reads."""
    op, a, b = gate
    if op in BINARY:
        return a, b
    return () if op in SOURCES else (a,)


@dataclass(frozen=True)
class Counts:
    """Operations on ciphertexts. `multiplications` and `depth` count products of two of them."""

    multiplications: int
    additions: int
    subtractions: int
    plain_multiplications: int
    depth: int


@dataclass(frozen=True)
class Circuit:
    """Gates in an order in which they can run, and the wires that hold the results."""

    plain_modulus: int
    gates: list[Gate]
    outputs: list[int]

    @cached_property
    def depths(self) -> list[int]:
        """The multiplicative depth of every wire."""
        depths: list[int] = []
        for op, a, b in self.gates:
            if op in BINARY:
                depths.append(max(depths[a], depths[b]) + (op is Op.MUL))
            else:
                depths.append(0 if op in SOURCES else depths[a])
        return depths

    @cached_property
    def counts(self) -> Counts:
        ops = Counter(op for op, _, _ in self.gates)
        return Counts(
            multiplications=ops[Op.MUL],
            additions=ops[Op.ADD] + ops[Op.ADD_CONST],
            subtractions=ops[Op.SUB] + ops[Op.CONST_SUB],
            plain_multiplications=ops[Op.MUL_CONST] + ops[Op.MUL_PLAIN],
            depth=max(self.depths[wire] for wire in self.outputs),
        )

    @cached_property
    def uses(self) -> list[int]:
        """How often each wire is read, by gates or as a result."""
        uses = [0] * len(self.gates)
        for gate in self.gates:
            for wire in operands(gate):
                uses[wire] += 1
        for wire in self.outputs:
            uses[wire] += 1
        return uses

    def last_reads(self) -> Iterator[list[int]]:
        """For each gate in turn, the wires that nothing needs once it has run."""
        unread = self.uses.copy()
        for gate in self.gates:
            spent = []
            for wire in operands(gate):
                unread[wire] -= 1
                if not unread[wire]:
                    spent.append(wire)
            yield spent

    def pruned(self) -> "Circuit":
        """The same circuit without the gates that no result depends on."""
        live = set(self.outputs)
        for wire in reversed(range(len(self.gates))):
            if wire in live:
                live.update(operands(self.gates[wire]))
        if len(live) == len(self.gates):
            return self
        renamed = {old: new for new, old in enumerate(sorted(live))}
        gates = [
            (op, 0 if op in SOURCES else renamed[a], renamed[b] if op in BINARY else b)
            for op, a, b in map(self.gates.__getitem__, renamed)
        ]
        return Circuit(self.plain_modulus, gates, [renamed[wire] for wire in self.outputs])

    def arrays(self) -> dict[str, Integers]:
        """The circuit as it travels to a backend."""
        return {
            "gates": np.array(self.gates, dtype=np.int64),
            "outputs": np.array(self.outputs, dtype=np.int64),
        }

    def evaluate(self, inputs: Integers) -> Integers:
        """Run in the clear. `inputs` has a row for each input and a column for each slot."""
        wires: dict[int, Integers] = {}
        for wire, (gate, spent) in enumerate(zip(self.gates, self.last_reads(), strict=True)):
            wires[wire] = _apply(gate, wires, inputs) % self.plain_modulus
            for finished in spent:
                del wires[finished]
        return np.array([wires[wire] for wire in self.outputs])


def _apply(gate: Gate, wires: dict[int, Integers], inputs: Integers) -> Integers:
    op, a, b = gate
    match op:
        case Op.ADD:
            return wires[a] + wires[b]
        case Op.SUB:
            return wires[a] - wires[b]
        case Op.MUL:
            return wires[a] * wires[b]
        case Op.ADD_CONST:
            return wires[a] + b
        case Op.CONST_SUB:
            return b - wires[a]
        case Op.MUL_CONST:
            return wires[a] * b
        case Op.MUL_PLAIN:
            return wires[a] * inputs[b, :]
        case Op.INPUT:
            return inputs[b, :]
        case Op.CONSTANT:
            return np.full(inputs.shape[1], b, dtype=np.int64)
        case Op.RELINEARISE | Op.SWITCH:
            return wires[a]
