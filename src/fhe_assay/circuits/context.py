"""What the secure types need to know about the run that they take part in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.logic import Logic

MAX_WIDTH = 64


@dataclass(frozen=True)
class WordType:
    """The width and signedness of a bit-level integer."""

    width: int
    signed: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.width, int) or not 1 <= self.width <= MAX_WIDTH:
            raise ProgramError(f"a width must be from 1 to {MAX_WIDTH} bits, not {self.width!r}")

    def __str__(self) -> str:
        return f"{self.width}-bit {'SecureInt' if self.signed else 'SecureUint'}"

    @property
    def low(self) -> int:
        return -(1 << self.width - 1) if self.signed else 0

    @property
    def high(self) -> int:
        return self.low + (1 << self.width) - 1

    def wrap(self, value: int) -> int:
        return (value - self.low) % (1 << self.width) + self.low

    def checked(self, value: int) -> int:
        if not self.low <= value <= self.high:
            raise ProgramError(
                f"{value} does not fit in {self.width} bits: "
                f"a {self} holds {self.low} to {self.high}"
            )
        return value


@dataclass(frozen=True)
class Style:
    """How a program becomes gates. Without bridging, a SecureMod is a bit-level word."""

    bridged: bool
    tuned: bool
    folded: bool = False
    """Public constants and shared gates, without the rest of tuning."""
    shared: bool = True
    """Whether a folded circuit makes each distinct gate once."""


@dataclass(frozen=True)
class Tracer:
    logic: Logic
    style: Style
    stand_in_for_mod: Callable[[object], object]
    """What `SecureMod(value)` gives in a style without bridging."""


@dataclass(frozen=True)
class _Run:
    word: WordType
    tracer: Tracer | None


# Outside any run, a program is an ordinary function of integers, as wide as C++'s.
_OUTSIDE = _Run(WordType(32, signed=True), None)
_run: ContextVar[_Run] = ContextVar("run", default=_OUTSIDE)


@contextmanager
def running(word: WordType, tracer: Tracer | None) -> Iterator[None]:
    """Trace the secure operations in the block or, with no tracer, do them on integers."""
    token = _run.set(_Run(word, tracer))
    try:
        yield
    finally:
        _run.reset(token)


def current_word() -> WordType:
    return _run.get().word


def is_tracing() -> bool:
    return _run.get().tracer is not None


def current_tracer() -> Tracer:
    tracer = _run.get().tracer
    if tracer is None:
        raise ProgramError("a secure value was kept from an earlier run of the program")
    return tracer
