"""Interval arithmetic on integers. An infinite bound stands for one too large to be of use."""

from math import inf

from fhe_assay.circuits.exactness.graph import Op

Bound = int | float
Interval = tuple[Bound, Bound]

_LARGEST_BITS = 256
_LARGEST = 1 << _LARGEST_BITS


def limited(low: Bound, high: Bound) -> Interval:
    return (
        -inf if low < -_LARGEST else min(low, _LARGEST),
        inf if high > _LARGEST else max(high, -_LARGEST),
    )


def times(x: Interval, y: Interval) -> Interval:
    corners = [a * b if a and b else 0 for a in x for b in y]
    return min(corners), max(corners)


def squared(x: Interval) -> Interval:
    nearest, farthest = max(x[0], -x[1], 0), max(-x[0], x[1])
    return nearest * nearest, farthest * farthest


def of_bits(op: Op, x: Interval, y: Interval) -> Interval:
    """Bounds on what a division, a shift or a bitwise operation gives on plain integers."""
    if op is Op.AND and (x[0] >= 0 or y[0] >= 0) and (x[0] < x[1] or y[0] < y[1]):
        return 0, min(high for low, high in (x, y) if low >= 0)
    if inf in map(abs, (*x, *y)):
        return -inf, inf
    a, b, c, d = map(int, (*x, *y))
    if op in (Op.DIV, Op.MOD):
        found = [0] if c <= 0 <= d else []
        for first, last in ((c, min(d, -1)), (max(c, 1), d)):
            if first <= last:
                found += _divided(op, a, b, first, last)
    elif op in (Op.LEFT, Op.RIGHT):
        if op is Op.LEFT and d > _LARGEST_BITS:
            return -inf, inf
        amounts = (max(c, 0), max(d, 0))
        found = [n << by if op is Op.LEFT else n >> by for n in (a, b) for by in amounts]
        found += [0] if c < 0 else []
    elif a == b and c == d:
        found = [a & c if op is Op.AND else a | c if op is Op.OR else a ^ c]
    else:
        top = 1 << max(max(n, ~n).bit_length() for n in (a, b, c, d))
        found = [0, min(top - 1, b + d)] if min(a, c) >= 0 else [-top, top - 1]
    return min(found), max(found)


def _divided(op: Op, a: int, b: int, c: int, d: int) -> list[int]:
    """Extremes for dividends from a to b, and divisors of one sign from c to d."""
    if op is Op.DIV:
        return [n // divisor for n in (a, b) for divisor in (c, d)]
    if c == d and a // c == b // c:
        return [a % c, b % c]
    if c < 0:
        return [c + 1, 0]
    return [0, min(d - 1, b) if a >= 0 else d - 1]
