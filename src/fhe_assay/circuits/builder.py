"""Recording arithmetic as gates: literally, or with constants folded and gates shared."""

from collections.abc import Sequence
from typing import NamedTuple

from fhe_assay.circuits.circuit import BINARY, SOURCES, Circuit, Gate, Op
from fhe_assay.circuits.errors import CircuitTooLargeError, ProgramError

MAX_GATES = 2_000_000
# The product of two residues must fit the 64-bit integers of the cleartext evaluation.
MAX_PLAIN_MODULUS = 2**31


class Wire(NamedTuple):
    """The value `scale × node + offset`. With a scale of zero it is a public number."""

    node: int
    scale: int = 1
    offset: int = 0

    @property
    def is_public(self) -> bool:
        return self.scale == 0


ZERO = Wire(-1, 0, 0)
ONE = Wire(-1, 0, 1)


class Builder:
    """Records each operation as it is written, and encrypts the program's constants."""

    def __init__(self, plain_modulus: int, max_gates: int = MAX_GATES) -> None:
        if not 2 <= plain_modulus <= MAX_PLAIN_MODULUS:
            raise ProgramError(f"plain_modulus must be from 2 to 2^31, not {plain_modulus}")
        self.plain_modulus = plain_modulus
        self._max_gates = max_gates
        self._gates: list[Gate] = []
        self._depths: list[int] = []
        self._shared: dict[Gate, int] = {}

    def public(self, value: int) -> Wire:
        return Wire(-1, 0, value % self.plain_modulus)

    def constant(self, value: int) -> Wire:
        return Wire(self._share(Op.CONSTANT, 0, value % self.plain_modulus))

    def input(self, row: int) -> Wire:
        return Wire(self._share(Op.INPUT, 0, row))

    def depth(self, x: Wire) -> int:
        return 0 if x.is_public else self._depths[x.node]

    def add(self, x: Wire, y: Wire) -> Wire:
        if x.is_public:
            x, y = y, x
        if y.is_public:
            return Wire(self._append(Op.ADD_CONST, self._node(x), y.offset))
        return Wire(self._append(Op.ADD, x.node, y.node))

    def sub(self, x: Wire, y: Wire) -> Wire:
        if y.is_public:
            return self.add(x, self.public(-y.offset))
        if x.is_public:
            return Wire(self._append(Op.CONST_SUB, y.node, x.offset))
        return Wire(self._append(Op.SUB, x.node, y.node))

    def mul(self, x: Wire, y: Wire) -> Wire:
        if x.is_public:
            x, y = y, x
        if y.is_public:
            return Wire(self._node(Wire(self._node(x), y.offset) if y.offset else ZERO))
        return Wire(self._append(Op.MUL, x.node, y.node))

    def mul_plain(self, x: Wire, row: int) -> Wire:
        return Wire(self._share(Op.MUL_PLAIN, self._node(x), row))

    def finish(self, outputs: Sequence[Wire]) -> Circuit:
        nodes = [self._node(wire) for wire in outputs]
        return Circuit(self.plain_modulus, self._gates, nodes).pruned()

    def _centred(self, value: int) -> int:
        """The residue nearest zero: noise grows with a factor's magnitude."""
        value %= self.plain_modulus
        return value - self.plain_modulus if 2 * value > self.plain_modulus else value

    def _node(self, x: Wire) -> int:
        """A gate that holds the wire's value."""
        if x.is_public:
            return self._share(Op.CONSTANT, 0, x.offset)
        if x.scale == 1 and not x.offset:
            return x.node
        scale = self._centred(x.scale)
        node = self._multiple(x.node, abs(scale))
        if scale < 0:
            return self._share(Op.CONST_SUB, node, x.offset)
        return self._share(Op.ADD_CONST, node, x.offset) if x.offset else node

    def _multiple(self, node: int, factor: int) -> int:
        return node if factor == 1 else self._share(Op.MUL_CONST, node, factor)

    def _share(self, op: Op, a: int, b: int) -> int:
        gate = (op, a, b)
        node = self._shared.get(gate)
        if node is None:
            node = self._shared[gate] = self._append(op, a, b)
        return node

    def _append(self, op: Op, a: int, b: int) -> int:
        node = len(self._gates)
        if node >= self._max_gates:
            raise CircuitTooLargeError(self._max_gates)
        depths = self._depths
        if op in BINARY:
            depths.append(max(depths[a], depths[b]) + (op is Op.MUL))
        else:
            depths.append(0 if op in SOURCES else depths[a])
        self._gates.append((op, a, b))
        return node


class CountingBuilder(Builder):
    """Keeps no gates, and counts those that a `Builder` would make anew."""

    gates = 0

    def depth(self, x: Wire) -> int:
        return 0

    def _share(self, op: Op, a: int, b: int) -> int:
        return 0

    def _append(self, op: Op, a: int, b: int) -> int:
        self.gates += 1
        return 0


class FoldingBuilder(Builder):
    """Keeps constants public, folds them away, and makes each distinct gate once."""

    def constant(self, value: int) -> Wire:
        return self.public(value)

    def add(self, x: Wire, y: Wire) -> Wire:
        if x.node > y.node:
            x, y = y, x
        (a, first, offset), (b, second, more) = x, y
        offset += more
        if not first or a == b:
            return self._affine(b, first + second, offset)
        first, second = self._centred(first), self._centred(second)
        op = Op.ADD if (first > 0) == (second > 0) else Op.SUB
        if abs(first) == abs(second):
            return self._affine(self._share(op, a, b), first, offset)
        node = self._share(op, self._multiple(a, abs(first)), self._multiple(b, abs(second)))
        return self._affine(node, 1 if first > 0 else -1, offset)

    def sub(self, x: Wire, y: Wire) -> Wire:
        return self.add(x, self.scaled(y, -1))

    def mul(self, x: Wire, y: Wire) -> Wire:
        if x.is_public:
            return self.scaled(y, x.offset)
        if y.is_public:
            return self.scaled(x, y.offset)
        return self._product(x, y)

    def scaled(self, x: Wire, factor: int) -> Wire:
        return self._affine(x.node, x.scale * factor, x.offset * factor)

    def _product(self, x: Wire, y: Wire) -> Wire:
        a, b = sorted((self._node(x), self._node(y)))
        return Wire(self._share(Op.MUL, a, b))

    def _affine(self, node: int, scale: int, offset: int) -> Wire:
        scale %= self.plain_modulus
        return Wire(node, scale, offset % self.plain_modulus) if scale else self.public(offset)


class RepeatingBuilder(FoldingBuilder):
    """Folds constants, but makes a sum or a product as often as the program asks for it."""

    def _share(self, op: Op, a: int, b: int) -> int:
        return self._append(op, a, b) if op in BINARY else super()._share(op, a, b)


class ExpandingBuilder(FoldingBuilder):
    """Writes (1 − x)·y as y − x·y, so that every gate on the same two bits shares one product."""

    def _product(self, x: Wire, y: Wire) -> Wire:
        x, y = self._unit(x), self._unit(y)
        bare = self.scaled(super()._product(Wire(x.node), Wire(y.node)), x.scale * y.scale)
        linear = self.add(self.scaled(x, y.offset), self.scaled(Wire(y.node, y.scale), x.offset))
        return self.add(bare, linear)

    def _unit(self, x: Wire) -> Wire:
        # A factor applied after the product would amplify the other operand's noise too.
        return x if abs(self._centred(x.scale)) == 1 else Wire(self._node(x))
