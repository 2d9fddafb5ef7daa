"""The integers on which a program runs to give its reference answer."""

import operator
from collections.abc import Callable

import numpy as np

from fhe_assay.circuits.context import current_word
from fhe_assay.circuits.errors import ProgramError

_INTEGERS = (int, np.integer)
_MOST_BITS = 65_536
# Far past any width: a longer shift leaves the same bits in a word, and takes more memory.
_LONGEST_SHIFT = 1024


class Plain(int):
    """A Python integer that never wraps, whose comparisons give flags and whose bits index."""

    # NumPy scalars, which do wrap, then defer to our reflected operators.
    __array_ufunc__ = None

    def __getitem__(self, place: int) -> "PlainBool":
        return PlainBool(self >> (place + current_word().width if place < 0 else place) & 1)

    def __divmod__(self, other: int) -> tuple[int, int]:
        return self // other, self % other

    __hash__ = int.__hash__


class PlainBool(Plain):
    """0 or 1. Python's own `~True` is −2, where a program means the logical complement."""

    def __invert__(self) -> "PlainBool":
        return PlainBool(not self)


def multiply(x: int, y: int) -> int:
    _require_size(x.bit_length() + y.bit_length())
    return x * y


def _power(x: int, y: int) -> int:
    _require_size((abs(x).bit_length() - 1) * y)
    return int(x**y)


def _require_size(bits: int) -> None:
    if bits > _MOST_BITS:
        raise ProgramError(
            f"on plain integers a value grows past {_MOST_BITS:,} bits, which is the limit; "
            "mask it with & on the way"
        )


# Both sides of a `select` are computed, so these four give 0 where Python would raise. The proof
# of exactness shows that no such 0 reaches a result.
def divide(x: int, y: int) -> int:
    return x // y if y else 0


def remainder(x: int, y: int) -> int:
    return x % y if y else 0


def shift_left(x: int, y: int) -> int:
    return x << min(y, _LONGEST_SHIFT) if y >= 0 else 0


def shift_right(x: int, y: int) -> int:
    return x >> y if y >= 0 else 0


def _lift(function: Callable[[int, int], int], result: type[Plain]) -> Callable[[int, int], object]:
    def lifted(x: int, y: int) -> object:
        if isinstance(x, _INTEGERS) and isinstance(y, _INTEGERS):
            return result(function(int(x), int(y)))
        return NotImplemented

    return lifted


def _reflected(method: Callable[[int, int], object]) -> Callable[[int, int], object]:
    return lambda x, y: method(y, x)


def _unary(function: Callable[[int], int]) -> Callable[[int], Plain]:
    return lambda x: Plain(function(int(x)))


def _keep_flag(function: Callable[[int, int], int]) -> Callable[[int, int], Plain]:
    def lifted(x: int, y: int) -> Plain:
        kind = PlainBool if isinstance(y, PlainBool | bool) else Plain
        return kind(function(int(x), int(y)))

    return lifted


def _flag_subtracted_from(flag: int, minuend: int) -> Plain:
    return (PlainBool if minuend == 1 else Plain)(minuend - int(flag))


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": multiply,
    "floordiv": divide,
    "mod": remainder,
    "pow": _power,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "lshift": shift_left,
    "rshift": shift_right,
}
for _name, _function in _ARITHMETIC.items():
    setattr(Plain, f"__{_name}__", _lift(_function, Plain))
    setattr(Plain, f"__r{_name}__", _reflected(_lift(_function, Plain)))
for _method in ("__neg__", "__pos__", "__abs__", "__invert__"):
    setattr(Plain, _method, _unary(getattr(operator, _method)))
for _method in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(Plain, _method, _lift(getattr(operator, _method), PlainBool))
for _method in ("__and__", "__or__", "__xor__", "__mul__"):
    setattr(PlainBool, _method, _keep_flag(getattr(operator, _method)))
setattr(PlainBool, "__rsub__", _flag_subtracted_from)  # noqa: B010 (mypy forbids assignment)
