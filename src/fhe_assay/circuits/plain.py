"""The integers on which a program runs to give its reference answer."""

import operator
from collections.abc import Callable

from fhe_assay.circuits.context import current_word


class Plain(int):
    """A Python integer that never wraps, whose comparisons give flags and whose bits index."""

    def __getitem__(self, place: int) -> "PlainBool":
        return PlainBool(self >> (place + current_word().width if place < 0 else place) & 1)

    __hash__ = int.__hash__


class PlainBool(Plain):
    """0 or 1. Python's own `~True` is −2, where a program means the logical complement."""

    def __invert__(self) -> "PlainBool":
        return PlainBool(not self)


def _lift(name: str, result: type[Plain]) -> Callable[..., object]:
    method = getattr(int, name)

    def lifted(*operands: int) -> object:
        value = method(*operands)
        return result(value) if isinstance(value, int) else value

    return lifted


def _keep_flag(function: Callable[[int, int], int]) -> Callable[[int, int], Plain]:
    def lifted(x: int, y: int) -> Plain:
        kind = PlainBool if isinstance(y, PlainBool | bool) else Plain
        return kind(function(int(x), int(y)))

    return lifted


def _flag_subtracted_from(flag: int, minuend: int) -> Plain:
    return (PlainBool if minuend == 1 else Plain)(minuend - int(flag))


for _name in (
    "add",
    "sub",
    "mul",
    "floordiv",
    "mod",
    "pow",
    "and",
    "or",
    "xor",
    "lshift",
    "rshift",
):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(Plain, _method, _lift(_method, Plain))
for _method in ("__neg__", "__pos__", "__abs__", "__invert__"):
    setattr(Plain, _method, _lift(_method, Plain))
for _method in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(Plain, _method, _lift(_method, PlainBool))
for _method in ("__and__", "__or__", "__xor__", "__mul__"):
    setattr(PlainBool, _method, _keep_flag(getattr(operator, _method)))
setattr(PlainBool, "__rsub__", _flag_subtracted_from)  # noqa: B010 (mypy forbids assignment)
