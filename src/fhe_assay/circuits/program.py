"""Programs: what they take, how they become circuits, and what they should answer."""

import runpy
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from math import prod
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from fhe_assay.circuits.builder import MAX_GATES, Builder, FoldingBuilder, Wire
from fhe_assay.circuits.circuit import Circuit, Integers
from fhe_assay.circuits.context import Style, Tracer, WordType, running
from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.integers import BitLevel, SecureBool, SecureInt, SecureUint, Word
from fhe_assay.circuits.logic import Logic
from fhe_assay.circuits.modular import PublicMod, Secure, SecureMod, as_integer
from fhe_assay.circuits.plain import Plain, PlainBool
from fhe_assay.circuits.rewrite import optimise
from fhe_assay.circuits.shallow import ShallowLogic

MAX_INPUT_VALUES = 100_000

# For each input, an array of its shape with one more axis, last, for the slots.
Values = Mapping[str, Integers]


@dataclass(frozen=True)
class Input:
    """An argument of a program: one value, or nested lists of the given shape.

    `low` and `high` bound the values that it is tried on. They do not change the circuit.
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
        with _blaming(names["main"].__code__.co_filename), running(word, None):
            arguments = names["inputs"](word)
            if not isinstance(arguments, Mapping):
                raise ProgramError("`inputs` must return a dict from argument names to Inputs")
            return cls(names["main"], arguments, word)

    @classmethod
    def load(cls, path: Path, word: WordType) -> "Program":
        """Run a Python file, with the user's own rights, and take the program that it defines."""
        with _blaming(str(path)):
            return cls.define(runpy.run_path(str(path)), word)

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
            special = np.array([low, high, (low + high) // 2, min(low + 1, high)])[favourite]
            is_special = (rng.random(shape) < 0.7) & (np.arange(slots) % 2 == 1)
            values[name] = np.where(is_special, special, rng.integers(low, high + 1, shape))
        return values

    def expected(self, values: Values) -> Integers:
        """The function's results on plain integers: a row for each, a column for each slot."""
        slots = next(iter(values.values())).shape[-1]
        columns = []
        with _blaming(self._file), running(self.word, None):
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
            return np.array(columns, dtype=np.int64).T

    def trace(self, style: Style, plain_modulus: int, max_gates: int = MAX_GATES) -> "Traced":
        """Run the function on secure values and keep the circuit."""
        folds = style.tuned or style.folded
        builder = (FoldingBuilder if folds else Builder)(plain_modulus, max_gates)
        logic = (ShallowLogic if style.tuned else Logic)(builder)
        rows = count()
        wires: list[Wire] = []
        words: list[WordType | None] = []
        with _blaming(self._file), running(self.word, Tracer(logic, style)):
            secure = {
                name: _nested(self._encrypted(declared, style, builder, rows), declared.axes)
                for name, declared in self.inputs.items()
            }
            for result in _flatten(self.main(**{**self.arguments, **secure})):
                value = result if isinstance(result, Secure) else Word(result)
                wires += value.bits if isinstance(value, BitLevel) else [value.to_wire()]
                words.append(value.word if isinstance(value, BitLevel) else None)
            if not wires:
                raise ProgramError("`main` returned no value")
        circuit = builder.finish(wires)
        return Traced(self, style, optimise(circuit) if style.tuned else circuit, words)

    @property
    def _file(self) -> str:
        return self.main.__code__.co_filename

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
        return np.array([row for value, word in pairs for row in self._rows(value, word)])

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
                pattern = sum(next(remaining) << place for place in range(word.width))
                results.append((pattern - word.low) % (1 << word.width) + word.low)
        return np.array(results, dtype=np.int64)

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


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    """Turn whatever a program raises into a ProgramError that names the program's line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        name = Path(file).name
        if isinstance(error, ProgramError) and str(error).startswith(name):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == file]
        place = name + "".join(lines[-1:])
        if isinstance(error, ProgramError):
            raise type(error)(f"{place}: {error}") from error
        raise ProgramError(f"{place}: {type(error).__name__}: {error}") from error
