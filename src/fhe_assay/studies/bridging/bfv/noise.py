"""Predicting noise: forward to the results, and backward to what each wire can afford."""

from math import inf, log2

from fhe_assay.circuits.circuit import SOURCES, Circuit, Gate, Op, operands
from fhe_assay.studies.bridging.bfv.ring import Ring, budget_bits, together


def amplifications(gate: Gate, depths: list[int], ring: Ring) -> list[tuple[int, float]]:
    """For each wire that a gate reads, the bits by which it amplifies that wire's noise."""
    op, a, b = gate
    if op is Op.MUL_CONST:
        return [(a, log2(b))]
    if op is Op.MUL_PLAIN:
        return [(a, ring.plain_product_growth())]
    wires = operands(gate)
    growth = [(w, ring.product_growth(depths[w]) if op is Op.MUL else 0) for w in wires]
    # The same wire twice doubles its noise, where two independent ones would add half a bit.
    return [(a, growth[0][1] + 1)] if wires == (a, a) else growth


def levels(circuit: Circuit, ring: Ring) -> list[int]:
    """The number of primes under which each wire is held."""
    held: list[int] = []
    for op, a, _ in circuit.gates:
        held.append(ring.levels if op in SOURCES else held[a] - (op is Op.SWITCH))
    return held


def predict_budget(circuit: Circuit, ring: Ring) -> float:
    """The least noise budget, in bits, among the results of a scheduled circuit."""
    rounding = [ring.rounding_noise(level) for level in range(ring.levels + 1)]
    key_switch = [ring.key_switch_noise(level) for level in range(ring.levels + 1)]
    own = dict.fromkeys([*SOURCES, Op.SWITCH], rounding) | {Op.RELINEARISE: key_switch}
    depths = circuit.depths
    noises: list[float] = []
    for gate, level in zip(circuit.gates, levels(circuit, ring), strict=True):
        noise = own[gate[0]][level] if gate[0] in own else -inf
        for wire, bits in amplifications(gate, depths, ring):
            noise = together(noise, noises[wire] + bits)
        noises.append(noise)
    return budget_bits(max(noises[wire] for wire in circuit.outputs))


def gains(circuit: Circuit, ring: Ring) -> list[float]:
    """For each wire, the bits by which noise added to it has grown when it reaches the results."""
    found = [-inf] * len(circuit.gates)
    for wire in circuit.outputs:
        found[wire] = 0
    for wire in reversed(range(len(found))):
        for operand, bits in amplifications(circuit.gates[wire], circuit.depths, ring):
            found[operand] = together(found[operand], found[wire] + bits)
    return found


def equivalent_depth(circuit: Circuit, ring: Ring) -> int:
    """The circuit's depth, or more where its linear gates add as much noise as further levels."""
    depth = circuit.counts.depth
    # Libraries size a level for the worst case, which leaves room for a few additions.
    return max(depth, round(max(gains(circuit, ring)) / (ring.product_growth(depth) + 2)))
