"""Placing relinearisations and modulus switches in a circuit."""

from collections.abc import Callable

from fhe_assay.circuits.circuit import BINARY, SOURCES, Circuit, Gate, Op, operands


def eagerly(circuit: Circuit) -> Circuit:
    """As the paper's framework does: relinearise every product, and keep the whole modulus."""
    gates: list[Gate] = []
    moved: list[int] = []
    for op, a, b in circuit.gates:
        gates.append((op, 0 if op in SOURCES else moved[a], moved[b] if op in BINARY else b))
        if op is Op.MUL:
            gates.append((Op.RELINEARISE, len(gates) - 1, 0))
        moved.append(len(gates) - 1)
    return Circuit(circuit.plain_modulus, gates, [moved[wire] for wire in circuit.outputs])


def lazily(circuit: Circuit, top: int, enough: Callable[[int], int], last: int) -> Circuit:
    """Relinearise a sum of products once, and multiply at the lowest level that will do.

    Inputs have `top` primes, the product `wire` needs `enough(wire)`, and results need `last`.
    """
    schedule = _LazySchedule()
    for wire, gate in enumerate(circuit.gates):
        op, _, b = gate
        read = operands(gate)
        level = min((schedule.levels[operand] for operand in read), default=top)
        if op in (Op.MUL, Op.MUL_PLAIN):
            level = min(level, enough(wire))
        defers = [op is not Op.MUL and circuit.uses[operand] == 1 for operand in read]
        nodes = [schedule.at(w, level, defer) for w, defer in zip(read, defers, strict=True)]
        quadratic = op is Op.MUL or not schedule.quadratic.isdisjoint(nodes)
        a = nodes[0] if nodes else 0
        schedule.define((op, a, nodes[1] if op in BINARY else b), level, quadratic)
    outputs = [schedule.at(w, min(last, schedule.levels[w]), False) for w in circuit.outputs]
    return Circuit(circuit.plain_modulus, schedule.gates, outputs)


class _LazySchedule:
    def __init__(self) -> None:
        self.gates: list[Gate] = []
        self.quadratic: set[int] = set()
        # For each wire of the original circuit: its level, and its gates from that level down.
        self.levels: list[int] = []
        self._copies: list[list[int]] = []

    def define(self, gate: Gate, level: int, quadratic: bool) -> None:
        node = self._append(gate)
        if quadratic:
            self.quadratic.add(node)
        self.levels.append(level)
        self._copies.append([node])

    def at(self, wire: int, level: int, may_be_quadratic: bool) -> int:
        copies, drops = self._copies[wire], self.levels[wire] - level
        if copies[0] in self.quadratic and (drops or not may_be_quadratic):
            copies[0] = self._append((Op.RELINEARISE, copies[0], 0))
        while len(copies) <= drops:
            copies.append(self._append((Op.SWITCH, copies[-1], 0)))
        return copies[drops]

    def _append(self, gate: Gate) -> int:
        self.gates.append(gate)
        return len(self.gates) - 1
