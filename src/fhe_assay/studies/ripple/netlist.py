"""Boolean circuits, simplified as they are built: constants fold and equal gates are shared.

A wire is twice the number of its node, plus one if it is inverted, since NOT costs nothing. Node 0
is false, the inputs come next, and then one node for each gate.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes

Wire = int
FALSE: Wire = 0
TRUE: Wire = 1


class Op(IntEnum):
    AND = 0
    XOR = 1
    MUX = 2


def invert(wire: Wire) -> Wire:
    return wire ^ 1


class Netlist:
    def __init__(self, input_count: int) -> None:
        self.inputs = [2 * node for node in range(1, input_count + 1)]
        self.outputs: list[Wire] = []
        self._gates: dict[tuple[Op, Wire, Wire, Wire], Wire] = {}
        self._tables: dict[tuple[tuple[Wire, ...], bytes], Wire] = {}

    def both(self, a: Wire, b: Wire) -> Wire:
        a, b = sorted((a, b))
        if a in (FALSE, invert(b)):
            return FALSE
        return b if a in (TRUE, b) else self._gate(Op.AND, a, b)

    def differ(self, a: Wire, b: Wire) -> Wire:
        flip = (a ^ b) & 1
        a, b = sorted((a & ~1, b & ~1))
        return flip ^ (FALSE if a == b else b if a == FALSE else self._gate(Op.XOR, a, b))

    def select(self, test: Wire, then: Wire, otherwise: Wire) -> Wire:
        if test == TRUE or then == otherwise:
            return then
        if test == FALSE:
            return otherwise
        if then == invert(otherwise):
            return self.differ(test, otherwise)
        for condition, chosen, other in ((test, then, otherwise), (invert(test), otherwise, then)):
            if other in (FALSE, TRUE):
                return self.both(condition, chosen ^ other) ^ other
        return self._gate(Op.MUX, test, then, otherwise)

    def look_up(self, index: Sequence[Wire], entries: Codes) -> list[Wire]:
        """The bits of entries[index], from a decision diagram. No entry is negative."""
        places = range(int(entries.max()).bit_length())
        return [self._decide(tuple(index), (entries >> bit & 1).astype(bool)) for bit in places]

    def add(self, terms: Iterable[tuple[Wire, int]], width: int) -> list[Wire]:
        """The low `width` bits of Σ wire·weight, for weights of either sign."""
        columns: list[deque[Wire]] = [deque() for _ in range(width + 1)]
        constant = 0
        for wire, weight in terms:
            if wire in (FALSE, TRUE):
                constant += wire * weight
                continue
            for place, sign in _signed_bits(weight):
                if place < width:
                    columns[place].append(wire if sign > 0 else invert(wire))
                    constant -= (sign < 0) << place
        for place, column in enumerate(columns[:width]):
            if constant >> place & 1:
                column.appendleft(TRUE)
            while len(column) > 1:
                a, b = column.popleft(), column.popleft()
                c = column.popleft() if column else FALSE
                odd = self.differ(a, b)
                column.append(self.differ(odd, c))
                columns[place + 1].append(self.select(odd, c, a) if c else self.both(a, b))
        return [column[0] if column else FALSE for column in columns[:width]]

    def arrays(self) -> dict[str, Codes]:
        """Rows of (operation, three wires) for the gates that reach an output, and the outputs."""
        needed = {wire >> 1 for wire in self.outputs}
        for (_, *operands), wire in reversed(self._gates.items()):
            if wire >> 1 in needed:
                needed.update(operand >> 1 for operand in operands)
        moved = {wire: wire for wire in (FALSE, *self.inputs)}
        rows = []
        for (op, *operands), wire in self._gates.items():
            if wire >> 1 in needed:
                rows.append([op, *(moved[w & ~1] | w & 1 for w in operands)])
                moved[wire] = 2 * len(moved)
        outputs = [moved[w & ~1] | w & 1 for w in self.outputs]
        return {
            "gates": np.array(rows, dtype=np.int64).reshape(-1, 4),
            "outputs": np.array(outputs, dtype=np.int64),
        }

    def bootstraps(self) -> int:
        """A multiplexer takes two, and any other gate one."""
        operations = self.arrays()["gates"][:, 0]
        return len(operations) + int(np.sum(operations == Op.MUX))

    def _gate(self, op: Op, a: Wire, b: Wire, c: Wire = FALSE) -> Wire:
        return self._gates.setdefault((op, a, b, c), 2 * (1 + len(self.inputs) + len(self._gates)))

    def _decide(self, index: tuple[Wire, ...], truth: np.typing.NDArray[np.bool_]) -> Wire:
        if truth[0]:
            return invert(self._decide(index, ~truth))
        if not truth.any():
            return FALSE
        key = (index, truth.tobytes())
        if key not in self._tables:
            lower, upper = (self._decide(index[:-1], half) for half in np.split(truth, 2))
            self._tables[key] = self.select(index[-1], upper, lower)
        return self._tables[key]


def _signed_bits(number: int) -> Iterable[tuple[int, int]]:
    """Places and signs of the non-adjacent form, which has the fewest non-zero digits."""
    place = 0
    while number:
        if number & 1:
            sign = 2 - (number & 3)
            yield place, sign
            number -= sign
        number >>= 1
        place += 1
