"""A program's operations on whole values, without their gates: quick to record at any width."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from numbers import Integral
from typing import Any, Literal, TypeVar

from fhe_assay.circuits.builder import MAX_GATES, CountingBuilder
from fhe_assay.circuits.context import WordType
from fhe_assay.circuits.errors import CircuitTooLargeError

Held = WordType | Literal["flag", "residue"]
"""How a secure value is held: as a word of bits, as one bit, or modulo t."""

Step = tuple[str, Held | None, tuple[int, ...]]
"""An operation, the type of its result, and the steps that it reads.

An `input` lists its bounds instead. A public number has no type, and lists its value.
"""

_Class = TypeVar("_Class", bound=type)
_Function = TypeVar("_Function", bound=Callable[..., Any])

_REFLECTIBLE = ("add", "sub", "mul", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift")
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_OTHERS = ("divmod", "pow", "neg", "abs", "invert", "getitem")


@dataclass(frozen=True)
class Outline:
    word: WordType
    plain_modulus: int
    shapes: dict[str, tuple[int, ...]]
    """Of each argument. Their values are the first steps."""
    steps: list[Step]
    results: list[int]
    least_gates: int
    """Of the literal circuit. One that folds constants may have fewer."""

    def digest(self) -> str:
        """The same for two programs that do the same operations on the same inputs."""
        digest = hashlib.sha256(repr((list(self.shapes.values()), self.results)).encode())
        for step in self.steps:
            digest.update(repr(step).encode())
        return digest.hexdigest()


class Recorder:
    """Does each operation once for each combination of types, and from then on only notes it."""

    def __init__(self, builder: CountingBuilder) -> None:
        self.steps: list[Step] = []
        self.gates = 0
        self._builder = builder
        self._operations = 0
        self._types: dict[object, int] = {}
        self._type_of_step: list[int] = []
        self._numbers: dict[tuple[type, int], int] = {}
        self._done: dict[tuple[object, ...], tuple[int, list[tuple[Any, ...]]]] = {}

    def declare(self, bounds: tuple[int, int], value: Any) -> Any:
        value._step = len(self.steps)
        self.steps.append((f"input {type(value).__name__}", value.held, bounds))
        self._type_of_step.append(self._type((type(value), value.held)))
        return value

    def record(self, op: str, function: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
        try:
            reads = tuple([x._step if hasattr(x, "_step") else self._number(x) for x in operands])
            key = (function, *[self._type_of_step[step] for step in reads])
        except TypeError:
            # No integer: the operation has the better words for that.
            return _unrecorded(function, operands)
        if op in ("pow", "getitem", "cast"):
            key += reads[1:]
        if key not in self._done:
            before = self._builder.gates
            result = _unrecorded(function, operands)
            if result is NotImplemented:
                return result
            parts = (
                zip(("floordiv", "mod"), result, strict=True) if op == "divmod" else [(op, result)]
            )
            self._done[key] = (
                self._builder.gates - before,
                [(o, x.held, type(x), vars(x), self._type((type(x), x.held))) for o, x in parts],
            )
        gates, models = self._done[key]
        self.gates += gates
        self._operations += 1
        if self._operations > MAX_GATES:
            raise CircuitTooLargeError(MAX_GATES)
        results = []
        for name, held, kind, state, number in models:
            value = object.__new__(kind)
            value.__dict__ = {**state, "_step": len(self.steps)}
            self.steps.append((name, held, reads))
            self._type_of_step.append(number)
            results.append(value)
        return tuple(results) if op == "divmod" else value

    def _number(self, value: Any) -> int:
        if type(value) is not int and not isinstance(value, Integral):
            raise TypeError
        key = (type(value), int(value))
        if key not in self._numbers:
            kind, n = key
            self._numbers[key] = len(self.steps)
            self.steps.append((kind.__name__, None, (n,)))
            # Numbers that fit the same words, other than 0 and 1, make the same gates.
            size = (n < 0, n == 1, max(n, ~n).bit_length())
            self._type_of_step.append(self._type((kind, size)))
        return self._numbers[key]

    def _type(self, description: object) -> int:
        return self._types.setdefault(description, len(self._types))


_recorder: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


@contextmanager
def recording(recorder: Recorder | None) -> Iterator[None]:
    token = _recorder.set(recorder)
    try:
        yield
    finally:
        _recorder.reset(token)


def _unrecorded(function: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
    with recording(None):
        return function(*operands)


def recorded(op: str, reflected: bool = False) -> Callable[[_Function], _Function]:
    """Make a function one step of an outline, whatever other operations it is made of."""

    def decorate(function: _Function) -> Any:
        in_order = (lambda x, y: function(y, x)) if reflected else function

        @wraps(function)
        def operation(*operands: Any) -> Any:
            recorder = _recorder.get()
            if recorder is None:
                return function(*operands)
            return recorder.record(op, in_order, operands[::-1] if reflected else operands)

        return operation

    return decorate


def recorded_operators(cls: _Class) -> _Class:
    """Apply `recorded` to each operator that a secure type defines."""
    for op in (*_REFLECTIBLE, *_COMPARISONS, *_OTHERS):
        for name, reflected in ((f"__{op}__", False), (f"__r{op}__", True)):
            if name in vars(cls):
                setattr(cls, name, recorded(op, reflected)(vars(cls)[name]))
    return cls
