"""Running the graph on given inputs, both as the circuit does and on plain integers."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fhe_assay.circuits import plain
from fhe_assay.circuits.exactness.graph import Graph, Node, Op

Column = NDArray[np.object_]
"""Python integers, one for each set of inputs."""

_FUNCTIONS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: np.frompyfunc(plain.multiply, 2, 1),
    Op.DIV: np.frompyfunc(plain.divide, 2, 1),
    Op.MOD: np.frompyfunc(plain.remainder, 2, 1),
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.LEFT: np.frompyfunc(plain.shift_left, 2, 1),
    Op.RIGHT: np.frompyfunc(plain.shift_right, 2, 1),
    Op.IS_NEGATIVE: lambda x: (x < 0).astype(int).astype(object),
    Op.IS_ZERO: lambda x: (x == 0).astype(int).astype(object),
    Op.SELECT: lambda condition, x, y: np.where(condition != 0, x, y),
}


class Value(NamedTuple):
    true: Column
    held: Column
    """What the circuit has. It is the same array until something wraps."""
    undefined: NDArray[np.bool_] | None = None
    """Where it depends on a division by zero, or on a shift by a negative amount."""

    @property
    def wrong(self) -> NDArray[np.bool_]:
        differs = np.asarray(self.true != self.held)
        return differs if self.undefined is None else differs | self.undefined


def evaluate(
    graph: Graph, order: list[int], inputs: Mapping[int, Column], results: list[int]
) -> list[Value]:
    """`order` holds all that the results need."""
    size = len(next(iter(inputs.values()), [0]))
    last_reader = {read: number for number in order for read in graph.nodes[number].reads}
    last_reader |= dict.fromkeys(results, -1)
    values: dict[int, Value] = {}
    for number in order:
        node = graph.nodes[number]
        if node.reads:
            values[number] = _apply(node, [values[read] for read in node.reads])
        else:
            given = (
                inputs[number] if node.op is Op.INPUT else np.full(size, node.numbers[0], object)
            )
            values[number] = Value(given, given)
        for read in set(node.reads):
            if last_reader[read] == number:
                del values[read]
    return [values[number] for number in results]


def _apply(node: Node, operands: list[Value]) -> Value:
    undefined = _undefined(node.op, operands)
    if node.op in (Op.FIT, Op.WRAP):
        true, held, _ = operands[0]
        wrapped = _wrapped(held, *node.numbers)
        if node.op is Op.WRAP:
            true = wrapped if true is held else _wrapped(true, *node.numbers)
        return Value(true, wrapped, undefined)
    function = _FUNCTIONS[node.op]
    true = function(*(each.true for each in operands))
    agree = all(each.true is each.held for each in operands)
    return Value(true, true if agree else function(*(each.held for each in operands)), undefined)


def _wrapped(x: Column, low: int, high: int, modulus: int) -> Column:
    fits = (low <= x) & (x <= high)
    return x if fits.all() else np.where(fits, x, (x - low) % modulus + low)


def _undefined(op: Op, operands: list[Value]) -> NDArray[np.bool_] | None:
    x, y = operands[0], operands[-1]
    found = [each.undefined for each in operands if each.undefined is not None]
    if op in (Op.DIV, Op.MOD):
        found.append((y.true == 0) | (y.held == 0))
    elif op in (Op.LEFT, Op.RIGHT):
        found.append((y.true < 0) | (y.held < 0))
    if not found:
        return None
    undefined = np.logical_or.reduce(found)
    if op is Op.MUL:
        for factor in operands:
            undefined &= factor.wrong | (factor.true != 0)
    elif op is Op.SELECT:
        first, second = (each.undefined is not None and each.undefined for each in operands[1:])
        undefined &= x.wrong | np.where(x.true != 0, first, second)
    return undefined if undefined.any() else None
