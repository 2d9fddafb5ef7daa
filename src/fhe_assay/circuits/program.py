"""Programs: what they take, how they become circuits, and what they should answer."""

import runpy
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from math import prod
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from fhe_assay.circuits.builder import (
    MAX_GATES,
    Builder,
    CountingBuilder,
    FoldingBuilder,
    RepeatingBuilder,
    Wire,
)
from fhe_assay.circuits.circuit import Circuit, Integers
from fhe_assay.circuits.context import Style, Tracer, WordType, running
from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.integers import (
    BitLevel,
    SecureBool,
    SecureInt,
    SecureUint,
    Word,
    stand_in_for_mod,
)
from fhe_assay.circuits.loading import OwnModules, blaming
from fhe_assay.circuits.logic import Logic
from fhe_assay.circuits.modular import PublicMod, Secure, SecureMod, as_integer
from fhe_assay.circuits.outline import Outline, Recorder, recording
from fhe_assay.circuits.plain import Plain, PlainBool
from fhe_assay.circuits.rewrite import optimise
from fhe_assay.circuits.shallow import ShallowLogic

MAX_INPUT_VALUES = 100_000

# For each input, an array of its shape with one more axis, last, for the slots.
Values = Mapping[str, Integers]


@dataclass(frozen=True)
class Input:
    """An argument of a program: one value, or nested lists of the given shape.

    `low` and `high` bound the values for which the results must be exact. They change no gate.
    """

    kind: Callable[..., Any] = Word
    shape: int | tuple[int, ...] = ()
    width: int | None = None
    low: int | None = None
    high: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in (Word, SecureUint, SecureInt, SecureBool, SecureMod, PublicMod):
            raise ProgramError(f"an Input's kind must be a secure type or Word, not {self.kind!r}")
        if not all(isinstance(size, int) and size > 0 for size in self.axes):
            raise ProgramError(f"an Input's shape must be positive integers, not {self.shape!r}")

    @property
    def axes(self) -> tuple[int, ...]:
        return tuple(self.shape) if isinstance(self.shape, tuple | list) else (self.shape,)

    def word(self, default: WordType) -> WordType:
        if self.kind is SecureBool:
            return WordType(1)
        signed = self.kind is SecureInt or (default.signed and self.kind is not SecureUint)
        return WordType(default.width if self.width is None else self.width, signed)

    def bounds(self, default: WordType) -> tuple[int, int]:
        word = self.word(default)
        low = word.low if self.low is None else word.checked(as_integer(self.low))
        high = word.high if self.high is None else word.checked(as_integer(self.high))
        if low > high:
            raise ProgramError(f"an Input's low, {low}, is above its high, {high}")
        return low, high

    def is_modular(self, style: Style) -> bool:
        return style.bridged and self.kind in (SecureMod, PublicMod)


@dataclass(frozen=True)
class Program:
    """A function and its arguments. Those that are not `Input`s are passed on as they are."""

    main: Callable[..., Any]
    arguments: Mapping[str, object]
    word: WordType
    modules: OwnModules | None = None

    def __post_init__(self) -> None:
        size = sum(prod(declared.axes) for declared in self.inputs.values())
        if not 0 < size <= MAX_INPUT_VALUES:
            raise ProgramError(
                f"a program takes from 1 to {MAX_INPUT_VALUES:,} Input values, not {size:,}"
            )

    @classmethod
    def define(cls, names: Mapping[str, Any], word: WordType) -> "Program":
        """The program that a module's `inputs(word)` and `main` describe."""
        for name in ("inputs", "main"):
            if not isinstance(names.get(name), FunctionType):
                raise ProgramError(f"a program must define the function `{name}`")
        with blaming(names["main"].__code__.co_filename), running(word, None):
            arguments = names["inputs"](word)
            if not isinstance(arguments, Mapping):
                raise ProgramError("`inputs` must return a dict from argument names to Inputs")
            return cls(names["main"], arguments, word)

    @classmethod
    def load(cls, path: Path, word: WordType) -> "Program":
        """Run a Python file, with the user's own rights, and take the program that it defines."""
        modules = OwnModules(path.resolve().parent)
        with blaming(str(path)), modules.visible():
            return replace(cls.define(runpy.run_path(str(path)), word), modules=modules)

    @property
    def inputs(self) -> dict[str, Input]:
        return {name: value for name, value in self.arguments.items() if isinstance(value, Input)}

    def draw(self, rng: np.random.Generator, slots: int) -> Values:
        """Random inputs. Half the slots favour the bounds and repeats, so that equalities hold."""
        values = {}
        favourite = rng.integers(4, size=slots)
        for name, declared in self.inputs.items():
            low, high = declared.bounds(self.word)
            shape = (*declared.axes, slots)
            special = _exact_array([low, high, (low + high) // 2, min(low + 1, high)])[favourite]
            is_special = (rng.random(shape) < 0.7) & (np.arange(slots) % 2 == 1)
            drawn = rng.integers(low, high + 1, shape, np.uint64 if high >> 63 > 0 else np.int64)
            values[name] = np.where(is_special, special, drawn.astype(special.dtype))
        return values

    def expected(self, values: Values) -> Integers:
        """The function's results on plain integers: a row for each, a column for each slot."""
        slots = next(iter(values.values())).shape[-1]
        columns = []
        with self._running(None):
            for slot in range(slots):
                plain = {
                    name: _nested(
                        map(
                            PlainBool if declared.kind is SecureBool else Plain,
                            values[name][..., slot].ravel().tolist(),
                        ),
                        declared.axes,
                    )
                    for name, declared in self.inputs.items()
                }
                results = _flatten(self.main(**{**self.arguments, **plain}))
                columns.append([as_integer(result) for result in results])
            return _exact_array(columns).T

    def trace(self, style: Style, plain_modulus: int, max_gates: int = MAX_GATES) -> "Traced":
        """Run the function on secure values and keep the circuit."""
        folding = FoldingBuilder if style.shared else RepeatingBuilder
        builder = (folding if style.tuned or style.folded else Builder)(plain_modulus, max_gates)
        logic = (ShallowLogic if style.tuned else Logic)(builder)
        wires: list[Wire] = []
        words: list[WordType | None] = []
        with self._running(Tracer(logic, style, stand_in_for_mod)):
            for value in self._results(style, builder):
                wires += value.bits if isinstance(value, BitLevel) else [value.to_wire()]
                words.append(value.word if isinstance(value, BitLevel) else None)
        circuit = builder.finish(wires)
        return Traced(self, style, optimise(circuit) if style.tuned else circuit, words)

    def outline(self, bridged: bool, plain_modulus: int) -> Outline:
        """Run the function on secure values and keep its operations, which tuning leaves alone."""
        style, builder = Style(bridged, tuned=False), CountingBuilder(plain_modulus)
        recorder = Recorder(builder)
        tracer = Tracer(Logic(builder), style, stand_in_for_mod)
        with self._running(tracer), recording(recorder):
            results = [value._step for value in self._results(style, builder, recorder)]
        shapes = {name: declared.axes for name, declared in self.inputs.items()}
        return Outline(self.word, plain_modulus, shapes, recorder.steps, results, recorder.gates)

    @contextmanager
    def _running(self, tracer: Tracer | None) -> Iterator[None]:
        own = self.modules.visible() if self.modules else nullcontext()
        with blaming(self.main.__code__.co_filename), own, running(self.word, tracer):
            yield

    def _results(
        self, style: Style, builder: Builder, recorder: Recorder | None = None
    ) -> list[Secure]:
        rows, secure = count(), {}
        for name, declared in self.inputs.items():
            values = self._encrypted(declared, style, builder, rows)
            if recorder:
                values = map(partial(recorder.declare, declared.bounds(self.word)), values)
            secure[name] = _nested(values, declared.axes)
        results = list(_flatten(self.main(**{**self.arguments, **secure})))
        if not results:
            raise ProgramError("`main` returned no value")
        return [result if isinstance(result, Secure) else Word(result) for result in results]

    def _encrypted(
        self, declared: Input, style: Style, builder: Builder, rows: Iterator[int]
    ) -> Iterator[Secure]:
        word = declared.word(self.word)
        low, high = declared.bounds(self.word)
        if declared.is_modular(style) and max(high - low, high, -low) >= builder.plain_modulus:
            raise ProgramError(
                f"inputs from {low} to {high} do not fit in a SecureMod with plain_modulus "
                f"{builder.plain_modulus}"
            )
        while True:
            if not declared.is_modular(style):
                kind = SecureInt if word.signed else SecureUint
                bits = [builder.input(next(rows)) for _ in range(word.width)]
                yield (SecureBool if declared.kind is SecureBool else kind).of(bits)
            elif declared.kind is PublicMod:
                yield PublicMod(next(rows))
            else:
                yield SecureMod.of(builder.input(next(rows)))


@dataclass(frozen=True)
class Traced:
    """A program's circuit, with the layout of its inputs and results."""

    program: Program
    style: Style
    circuit: Circuit
    # The type of each result; None stands for SecureMod.
    results: list[WordType | None]

    def encode(self, values: Values) -> Integers:
        """The circuit's input rows: one for each bit, least significant first, or residue."""
        rows = []
        for name, declared in self.program.inputs.items():
            word = declared.word(self.program.word)
            for extreme in (values[name].min(), values[name].max()):
                word.checked(int(extreme))
            for value in values[name].reshape(-1, values[name].shape[-1]):
                rows += self._rows(value, None if declared.is_modular(self.style) else word)
        return np.array(rows, dtype=np.int64)

    def encode_results(self, results: Integers) -> Integers:
        """The output rows that stand for these results."""
        pairs = zip(results, self.results, strict=True)
        rows = [row for value, word in pairs for row in self._rows(value, word)]
        return np.array(rows, dtype=np.int64)

    def decode(self, rows: Integers) -> Integers:
        """The integers that output rows stand for. Residues are signed if the program's word is."""
        t = self.circuit.plain_modulus
        remaining = iter(rows)
        results = []
        for word in self.results:
            if word is None:
                residue = next(remaining)
                results.append(residue - t * (self.program.word.signed & (2 * residue >= t)))
            else:
                kind = object if word.width > 62 else np.int64
                pattern = sum(next(remaining).astype(kind) << place for place in range(word.width))
                results.append((pattern - word.low) % (1 << word.width) + word.low)
        return _exact_array(results)

    def evaluate(self, values: Values) -> Integers:
        """The circuit's results, computed in the clear."""
        return self.decode(self.circuit.evaluate(self.encode(values)))

    def _rows(self, value: Integers, word: WordType | None) -> list[Integers]:
        if word is None:
            return [value % self.circuit.plain_modulus]
        return [value >> place & 1 for place in range(word.width)]


def _nested(values: Iterator[Any], axes: tuple[int, ...]) -> Any:
    return [_nested(values, axes[1:]) for _ in range(axes[0])] if axes else next(values)


def _flatten(result: object) -> Iterator[object]:
    if isinstance(result, list | tuple):
        for item in result:
            yield from _flatten(item)
    elif isinstance(result, Mapping):
        yield from _flatten(list(result.values()))
    elif result is not None:
        yield result


def _exact_array(numbers: list[Any]) -> Integers:
    """Numbers past 63 bits stay Python integers."""
    try:
        return np.array(numbers, dtype=np.int64)
    except OverflowError:
        return np.array(numbers, dtype=object)
