"""Putting a failed proof into words, with the remedies for the value at fault."""

import reprlib
from dataclasses import dataclass
from itertools import islice
from math import prod

import numpy as np

from fhe_assay.circuits.builder import MAX_PLAIN_MODULUS
from fhe_assay.circuits.context import MAX_WIDTH, WordType
from fhe_assay.circuits.conversions import is_prime
from fhe_assay.circuits.exactness.evaluation import evaluate
from fhe_assay.circuits.exactness.graph import Graph, Op
from fhe_assay.circuits.exactness.intervals import Bound
from fhe_assay.circuits.exactness.proof import Example, Unproved, analyse, decide
from fhe_assay.circuits.exactness.ranges import Range
from fhe_assay.circuits.outline import Outline

_NARROW = "narrow the inputs with `low` and `high`"
_BATCHING_STEP = 1 << 16


@dataclass(frozen=True)
class Objection:
    message: str
    example: dict[str, list[int]] | None = None
    """Each argument's values, flattened, for which a result is wrong; None if none was found."""


def objection(outline: Outline) -> Objection | None:
    """None only if every result is proved to be that of plain integers, for all declared inputs."""
    graph = Graph(outline)
    match decide(graph):
        case Example(inputs):
            return _refuted(graph, inputs)
        case Unproved(node, operand):
            return Objection(
                "neither a proof that its results are those of plain integers, nor inputs for "
                f"which they are not, could be found: {_fault(graph, node, operand)}"
            )
    return None


def _refuted(graph: Graph, inputs: list[int]) -> Objection:
    ranges = analyse(graph, {((number, 1),): (n, n) for number, n in enumerate(inputs)})
    columns = {number: np.array([n], object) for number, n in enumerate(inputs)}
    values = evaluate(graph, list(ranges), columns, graph.results)
    row, value = next((row, value) for row, value in enumerate(values) if value.wrong[0])
    node = ranges[graph.results[row]].fault
    assert node is not None
    remaining, shapes = iter(inputs), graph.outline.shapes
    example = {name: list(islice(remaining, prod(shape))) for name, shape in shapes.items()}
    given = ", ".join(_argument(name, example[name], bool(shapes[name])) for name in shapes)
    outcome = (
        f"result {row} is not defined on plain integers"
        if value.undefined is not None
        else f"the circuit gives {value.held[0]} for result {row}, "
        f"not {_number(value.true[0])} as on plain integers"
    )
    operand = graph.nodes[node].reads[-1]
    fault = _fault(graph, node, analyse(graph, {})[operand], ranges[operand])
    return Objection(f"with {given}, {outcome}: {fault}", example)


def _argument(name: str, values: list[int], is_list: bool) -> str:
    if len(set(values)) > 1:
        return f"{name} = {reprlib.repr(values)}"
    return f"{name} {'all' if is_list else '='} {values[0]}"


def _number(value: Bound) -> str:
    if abs(value) < 10**40:
        return str(value)
    return "a number of over 40 digits"


def _fault(graph: Graph, node: int, possible: Range, seen: Range | None = None) -> str:
    """`possible` is the range of the node's last operand, and `seen` its value in an example."""
    op, _, numbers = graph.nodes[node]
    verb = "is" if seen else "may be"
    if op in (Op.DIV, Op.MOD):
        return f"a divisor {verb} zero; {_NARROW}, or guard it, as in select(b == 0, 0, a // b)"
    if op is not Op.FIT:
        return f"a shift {verb} negative; {_NARROW}, or guard it, as in select(n < 0, 0, a >> n)"
    held, (least, most) = graph.types[node], (seen or possible)[:2]
    stray = least if least < numbers[0] else most
    remedies = [_NARROW]
    if stray < 0 == numbers[0]:
        remedies += ["guard the subtraction with `select`", "use signed values"]
    if isinstance(held, WordType):
        place = f"{held.width} {'signed' if held.signed else 'unsigned'} bits"
        remedies += ["mask with &", *_wider(graph, node, held, possible)]
    else:
        place = f"a SecureMod with plain_modulus {numbers[2]}"
        remedies += _larger_modulus(numbers[2], possible, signed=numbers[0] < 0 or stray < 0)
    if seen:
        state = f"some value does not fit its type and wraps ({_number(stray)} in {place})"
    else:
        state = f"range analysis lets a value reach {_number(stray)}, which would wrap in {place}"
    return f"{state}; {', '.join(remedies[:-1])}, or {remedies[-1]}"


def _wider(graph: Graph, node: int, held: WordType, possible: Range) -> list[str]:
    signed = held.signed or possible.low < 0
    words = (WordType(width, signed) for width in range(held.width + 1, MAX_WIDTH + 1))
    enough = next((w for w in words if w.low <= possible.low and possible.high <= w.high), None)
    if enough is None or (possible.low < 0 and not held.signed):
        return []
    word = graph.outline.word
    inputs = (graph.nodes[n] for n in graph.needed_by([node]) if graph.nodes[n].op is Op.INPUT)
    # An input without bounds grows with the width.
    grows = any(word.low == each.numbers[0] < 0 or word.high == each.numbers[1] for each in inputs)
    return [f"raise the width to {enough.width}" + " and keep the inputs' ranges" * grows]


def _larger_modulus(t: int, possible: Range, signed: bool) -> list[str]:
    least = max(possible.high, -possible.low) * (2 if signed else 1)
    if least < t:
        return []
    # Such a prime keeps every slot of every ring.
    batching = range(_BATCHING_STEP + 1, MAX_PLAIN_MODULUS, _BATCHING_STEP)
    prime = next((p for p in batching if p > least and is_prime(p)), None)
    return [f"raise plain_modulus to {prime}" if prime else "compute on wider bit-level values"]
