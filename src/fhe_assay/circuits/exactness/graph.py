"""An outline as a graph of a few operations on integers, with every place where one can wrap.

Sums, products and bitwise operations are right modulo the size of their type, whatever wraps on
the way. A value has to fit only where it is read as a number: when it is compared, divided, shifted
right, converted or returned. Those places are the nodes `FIT`. If they wrap, the graph computes
what the circuit does; if they do not, what the program does on plain integers.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from fhe_assay.circuits.context import WordType
from fhe_assay.circuits.outline import Held, Outline


class Op(IntEnum):
    INPUT = auto()  # numbers: its bounds, and its position
    NUMBER = auto()
    FIT = auto()  # numbers: the least and the greatest value that it may have, and the modulus
    WRAP = auto()  # the same numbers: a conversion, which wraps on plain integers too
    ADD = auto()
    SUB = auto()
    MUL = auto()
    DIV = auto()
    MOD = auto()
    AND = auto()
    OR = auto()
    XOR = auto()
    LEFT = auto()
    RIGHT = auto()
    IS_NEGATIVE = auto()
    IS_ZERO = auto()
    SELECT = auto()


class Node(NamedTuple):
    op: Op
    reads: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()


_RING = {"add": Op.ADD, "sub": Op.SUB, "mul": Op.MUL, "and": Op.AND, "or": Op.OR, "xor": Op.XOR}


class Graph:
    """Nodes in an order in which they can run, each distinct one once. The inputs come first."""

    def __init__(self, outline: Outline) -> None:
        self.nodes: list[Node] = []
        self.types: dict[int, Held] = {}
        """What each `FIT` has to fit."""
        self.outline = outline
        self._known: dict[Node, int] = {}
        self._of_step: list[int] = []
        for op, held, reads in outline.steps:
            if held is None:
                node = self._number(reads[0])
            elif op.startswith("input"):
                node = self._add(Op.INPUT, numbers=(*reads, len(self.nodes)))
            else:
                node = self._lower(op, held, reads)
            self._of_step.append(node)
        self.results = [self._read(step) for step in outline.results]

    def needed_by(self, nodes: list[int]) -> list[int]:
        """These nodes and all that they depend on, in order."""
        found, waiting = set(nodes), list(nodes)
        while waiting:
            for read in self.nodes[waiting.pop()].reads:
                if read not in found:
                    found.add(read)
                    waiting.append(read)
        return sorted(found)

    def _lower(self, op: str, held: Held, steps: tuple[int, ...]) -> int:
        x, y = steps[0], steps[-1]
        match op:
            case "and" if held == "flag":
                return self._add(Op.MUL, self._of_step[x], self._of_step[y])
            case "or" if held == "flag":
                neither = (self._not(self._of_step[step]) for step in steps)
                return self._not(self._add(Op.MUL, *neither))
            case "add" | "sub" | "mul" | "and" | "or" | "xor":
                return self._add(_RING[op], self._carried(x, held), self._carried(y, held))
            case "neg" | "invert":
                minuend = 0 if op == "neg" else 1 if held == "flag" else -1
                return self._add(Op.SUB, self._number(minuend), self._carried(x, held))
            case "pow":
                return self._power(self._carried(x, held), self._public(y))
            case "mod" if self._held(y) is None and self._is_power_of_two(y):
                return self._add(Op.AND, self._of_step[x], self._number(self._public(y) - 1))
            case "floordiv" | "mod":
                dividing = Op.DIV if op == "floordiv" else Op.MOD
                return self._add(dividing, self._read(x, held), self._read(y, held))
            case "lshift":
                return self._add(Op.LEFT, self._of_step[x], self._read(y))
            case "rshift":
                return self._add(Op.RIGHT, self._read(x, held), self._read(y))
            case "getitem":
                place = self._public(y) % (self._modulus(self._held(x)).bit_length() - 1)
                shifted = self._add(Op.RIGHT, self._of_step[x], self._number(place))
                return self._add(Op.AND, shifted, self._number(1))
            case "abs":
                value = self._read(x)
                negated = self._add(Op.SUB, self._number(0), value)
                return self._add(Op.SELECT, self._add(Op.IS_NEGATIVE, value), negated, value)
            case "select":
                sides = (self._carried(step, held) for step in steps[1:])
                return self._add(Op.SELECT, self._truth(x), *sides)
            case "truth":
                return self._truth(x)
            case "residue":
                return self._carried(x, held)
            case "cast":
                assert isinstance(held, WordType)
                return self._cast(x, held)
            case _:
                return self._compare(op, x, y)

    def _compare(self, op: str, x: int, y: int) -> int:
        types = [self._held(x), self._held(y)]
        default: Held = "flag" if None not in types else self.outline.word
        common = next((held for held in types if isinstance(held, WordType)), default)
        if op in ("eq", "ne"):
            equal = self._is_zero(self._add(Op.SUB, self._of_step[x], self._of_step[y]), common)
            return equal if op == "eq" else self._not(equal)
        smaller, larger = (x, y) if op in ("lt", "le") else (y, x)
        gap = self._add(Op.SUB, self._read(smaller, common), self._read(larger, common))
        if op in ("le", "ge"):
            gap = self._add(Op.SUB, gap, self._number(1))
        return self._add(Op.IS_NEGATIVE, gap)

    def _truth(self, step: int) -> int:
        held, node = self._held(step), self._of_step[step]
        if held is None:
            return self._number(int(self._public(step) != 0))
        return node if held == "flag" else self._not(self._is_zero(node, held))

    def _is_zero(self, node: int, held: Held) -> int:
        """Wrapping changes the answer only for a multiple of the modulus."""
        modulus = self._modulus(held)
        return self._add(Op.IS_ZERO, self._fit(node, held, 1 - modulus, modulus - 1))

    def _cast(self, step: int, word: WordType) -> int:
        held, node, t = self._held(step), self._of_step[step], self.outline.plain_modulus
        if held == "residue":
            high = t // 2 if word.signed else t - 1
            node = self._fit(node, "residue", high + 1 - t, high)
        elif isinstance(held, WordType) and held.width < word.width:
            node = self._read(step)
        return self._add(Op.WRAP, node, numbers=(word.low, word.high, 1 << word.width))

    def _power(self, base: int, exponent: int) -> int:
        if exponent < 2:
            return base if exponent else self._number(1)
        half = self._power(self._add(Op.MUL, base, base), exponent >> 1)
        return self._add(Op.MUL, half, base) if exponent & 1 else half

    def _carried(self, step: int, into: Held) -> int:
        """A step's value in an operation of another type, which may wrap elsewhere."""
        same = self._modulus(self._held(step)) == self._modulus(into)
        return self._of_step[step] if same else self._read(step)

    def _read(self, step: int, as_type: Held | None = None) -> int:
        """A step's value where it is taken for a number of its own type, or of that one."""
        held, node, t = as_type or self._held(step), self._of_step[step], self.outline.plain_modulus
        if isinstance(held, WordType):
            return self._fit(node, held, held.low, held.high)
        if held == "residue":
            low = -(t // 2) if self.outline.word.signed else 0
            return self._fit(node, "residue", low, low + t - 1)
        return node

    def _fit(self, node: int, held: Held, low: int, high: int) -> int:
        op, _, numbers = self.nodes[node]
        if op in (Op.INPUT, Op.NUMBER) and all(low <= bound <= high for bound in numbers[:2]):
            return node
        fit = self._add(Op.FIT, node, numbers=(low, high, self._modulus(held)))
        self.types[fit] = held
        return fit

    def _modulus(self, held: Held | None) -> int:
        if isinstance(held, WordType):
            return 1 << held.width
        return self.outline.plain_modulus if held == "residue" else 2

    def _held(self, step: int) -> Held | None:
        return self.outline.steps[step][1]

    def _public(self, step: int) -> int:
        return self.outline.steps[step][2][0]

    def _is_power_of_two(self, step: int) -> bool:
        return self._public(step) > 0 and self._public(step).bit_count() == 1

    def _not(self, flag: int) -> int:
        return self._add(Op.SUB, self._number(1), flag)

    def _number(self, value: int) -> int:
        return self._add(Op.NUMBER, numbers=(value,))

    def _add(self, op: Op, *reads: int, numbers: tuple[int, ...] = ()) -> int:
        node = Node(op, reads, numbers)
        number = self._known.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number
