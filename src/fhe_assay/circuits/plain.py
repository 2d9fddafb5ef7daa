"""The integers on which a program runs to give its reference answer."""

import operator
from collections.abc import Callable
from numbers import Integral

import numpy as np

from fhe_assay.circuits.context import current_word
from fhe_assay.circuits.errors import ProgramError

_INTEGERS = (int, np.integer)
_MOST_BITS = 65_536
# Far past any width: a longer shift leaves the same bits in a word, and takes more memory.
_LONGEST_SHIFT = 1024

_Operator = Callable[["Plain", object], object]


@Integral.register
class Plain:
    """An integer that never wraps, whose comparisons give flags and whose bits index.

    It is no `int`, or Python would answer `True & flag` itself.
    """

    __slots__ = ("number",)
    # NumPy scalars, which do wrap, then defer to our reflected operators.
    __array_ufunc__ = None

    def __init__(self, number: int) -> None:
        self.number = number

    def __index__(self) -> int:
        return int(self.number)

    def __bool__(self) -> bool:
        return self.number != 0

    def __repr__(self) -> str:
        return str(int(self))

    def __hash__(self) -> int:
        return hash(self.number)

    def __getitem__(self, place: int) -> "PlainBool":
        place = operator.index(place)
        return PlainBool(self.number >> (place + current_word().width if place < 0 else place) & 1)

    def __divmod__(self, other: object) -> tuple[object, object]:
        return operator.floordiv(self, other), operator.mod(self, other)


class PlainBool(Plain):
    """0 or 1, wherever the circuit has a SecureBool: there `~` is the logical complement."""

    __slots__ = ()

    def __invert__(self) -> "PlainBool":
        return PlainBool(not self)

    def __abs__(self) -> "PlainBool":
        return self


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


def _lift(
    function: Callable[[int, int], int], gives_flag: Callable[[Plain, object], bool]
) -> _Operator:
    def lifted(x: Plain, y: object) -> object:
        if not isinstance(y, (Plain, *_INTEGERS)):
            return NotImplemented
        return (PlainBool if gives_flag(x, y) else Plain)(function(int(x), int(y)))

    return lifted


def _swapped(function: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda x, y: function(y, x)


def _unary(function: Callable[[int], int]) -> Callable[[Plain], Plain]:
    return lambda x: Plain(function(int(x)))


def _logical(x: Plain, y: object) -> bool:
    return isinstance(x, PlainBool) and isinstance(y, PlainBool | bool)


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
# Where arithmetic on bit-level values gives a SecureBool.
_GIVES_FLAG: dict[str, Callable[[Plain, object], bool]] = {
    **dict.fromkeys(("and", "rand", "or", "ror", "xor", "rxor"), _logical),
    "mul": lambda x, y: isinstance(x, PlainBool) and isinstance(y, PlainBool),
    "pow": lambda x, y: isinstance(x, PlainBool) and y != 0,
    "rsub": lambda x, y: isinstance(x, PlainBool) and type(y) is int and y == 1,
}
for _name, _function in _ARITHMETIC.items():
    for _side, _ordered in ((_name, _function), (f"r{_name}", _swapped(_function))):
        setattr(Plain, f"__{_side}__", _lift(_ordered, _GIVES_FLAG.get(_side, lambda x, y: False)))
for _method in ("__neg__", "__pos__", "__abs__", "__invert__"):
    setattr(Plain, _method, _unary(getattr(operator, _method)))
for _method in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(Plain, _method, _lift(getattr(operator, _method), lambda x, y: True))
