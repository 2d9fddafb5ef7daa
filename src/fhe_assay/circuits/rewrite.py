"""Rewriting a whole circuit into a shallower and smaller one with the same results."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import reduce

from fhe_assay.circuits.builder import ZERO, Builder, ExpandingBuilder, FoldingBuilder, Wire
from fhe_assay.circuits.circuit import Circuit, Gate, Op, operands

_LINEAR = frozenset({Op.ADD, Op.SUB, Op.ADD_CONST, Op.CONST_SUB, Op.MUL_CONST})


def optimise(circuit: Circuit) -> Circuit:
    """Balance products, share the products of complemented bits, and factor sums."""
    return factor_sums(balance_products(circuit))


def shallowest_first(
    builder: Builder, wires: Sequence[Wire], combine: Callable[[Wire, Wire], Wire]
) -> Wire:
    """Combine wires two at a time into the tree of least depth."""
    heap = [(builder.depth(wire), order, wire) for order, wire in enumerate(wires)]
    heapq.heapify(heap)
    while len(heap) > 1:
        (_, order, x), (_, _, y) = heapq.heappop(heap), heapq.heappop(heap)
        joined = combine(x, y)
        heapq.heappush(heap, (builder.depth(joined), order, joined))
    return heap[0][2]


def balance_products(circuit: Circuit) -> Circuit:
    """Rebuild each chain of multiplications as a tree, where that makes it shallower."""
    builder = ExpandingBuilder(circuit.plain_modulus)
    inner = _read_only_by(circuit, frozenset({Op.MUL}))
    wires: list[Wire] = []
    for wire, gate in enumerate(circuit.gates):
        wires.append(_replay(builder, gate, wires))
        if gate[0] is not Op.MUL or wire in inner:
            continue
        factors, pending = [], list(operands(gate))
        while pending:
            factor = pending.pop()
            if factor in inner and circuit.gates[factor][0] is Op.MUL:
                pending.extend(operands(circuit.gates[factor]))
            else:
                factors.append(wires[factor])
        least_depth = (sum(1 << builder.depth(factor) for factor in factors) - 1).bit_length()
        if least_depth < builder.depth(wires[wire]):
            wires[wire] = shallowest_first(builder, factors, builder.mul)
    return builder.finish([wires[wire] for wire in circuit.outputs])


def factor_sums(circuit: Circuit) -> Circuit:
    """Rewrite c·x + c·y as c·(x + y) wherever nothing else needs the two products."""
    builder = FoldingBuilder(circuit.plain_modulus)
    inner = _read_only_by(circuit, _LINEAR)
    wires: list[Wire] = []
    for wire, gate in enumerate(circuit.gates):
        wires.append(_replay(builder, gate, wires))
        if gate[0] not in _LINEAR or wire in inner:
            continue
        terms, offset = _terms(circuit, wire, inner)
        products = [t for t in terms if t in inner and circuit.gates[t][0] is Op.MUL]
        popularity = Counter(factor for t in products for factor in set(circuit.gates[t][1:]))
        if max(popularity.values(), default=0) < 2:
            continue
        cofactors: dict[int, Wire] = defaultdict(lambda: ZERO)
        for term in products:
            other, common = sorted(operands(circuit.gates[term]), key=popularity.__getitem__)
            if popularity[common] > 1:
                addend = builder.scaled(wires[other], terms.pop(term))
                cofactors[common] = builder.add(cofactors[common], addend)
        parts = [builder.scaled(wires[term], weight) for term, weight in terms.items()]
        parts += [builder.mul(wires[common], rest) for common, rest in cofactors.items()]
        wires[wire] = reduce(builder.add, parts, builder.public(offset))
    return builder.finish([wires[wire] for wire in circuit.outputs])


def _read_only_by(circuit: Circuit, ops: frozenset[Op]) -> set[int]:
    """The wires whose one reader is a gate of the given kinds."""
    uses = circuit.uses
    return {
        wire
        for gate in circuit.gates
        if gate[0] in ops
        for wire in operands(gate)
        if uses[wire] == 1
    }


def _terms(circuit: Circuit, root: int, inner: set[int]) -> tuple[dict[int, int], int]:
    """Flatten a tree of linear gates into a weight for each leaf, and a constant."""
    terms: dict[int, int] = defaultdict(int)
    offset = 0
    pending = [(root, 1)]
    while pending:
        wire, weight = pending.pop()
        op, a, b = circuit.gates[wire]
        if op not in _LINEAR or (wire != root and wire not in inner):
            terms[wire] += weight
        elif op is Op.MUL_CONST:
            pending.append((a, weight * b % circuit.plain_modulus))
        elif op in (Op.ADD, Op.SUB):
            pending += [(a, weight), (b, weight if op is Op.ADD else -weight)]
        else:
            offset += weight * b
            pending.append((a, weight if op is Op.ADD_CONST else -weight))
    return terms, offset


def _replay(builder: FoldingBuilder, gate: Gate, wires: list[Wire]) -> Wire:
    op, a, b = gate
    match op:
        case Op.INPUT:
            return builder.input(b)
        case Op.CONSTANT:
            return builder.public(b)
        case Op.ADD:
            return builder.add(wires[a], wires[b])
        case Op.SUB:
            return builder.sub(wires[a], wires[b])
        case Op.MUL:
            return builder.mul(wires[a], wires[b])
        case Op.ADD_CONST:
            return builder.add(wires[a], builder.public(b))
        case Op.CONST_SUB:
            return builder.sub(builder.public(b), wires[a])
        case Op.MUL_CONST:
            return builder.scaled(wires[a], b)
        case Op.MUL_PLAIN:
            return builder.mul_plain(wires[a], b)
        case Op.RELINEARISE | Op.SWITCH:
            return wires[a]
