"""Interval arithmetic on formulas. Arb computes each end, which is then rounded outwards.

Arb's balls cannot say "from exactly 0" or "up to infinity", so the ends are kept apart. A formula's
numbers, `pi` and `e` among them, are the float64 numbers that they were read as.
"""

import math
import operator
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from fhe_assay.formulas.formula import Formula


class Interval(NamedTuple):
    """Holds every value that an expression takes. With `gaps`, it may have none at some inputs."""

    low: float
    high: float
    gaps: bool = False

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    @property
    def is_point(self) -> bool:
        return self.low == self.high and not self.gaps


class Term(NamedTuple):
    """A formula with the interval of each of its parts."""

    name: str
    interval: Interval
    operands: tuple["Term", ...] = ()


_EMPTY = Interval(math.inf, -math.inf, gaps=True)
_ANYTHING = Interval(-math.inf, math.inf, gaps=True)
_ALL, _POSITIVE, _UNIT = (-math.inf, math.inf), (0.0, math.inf), (-1.0, 1.0)

# Each is monotone on the domain beside it.
_MONOTONE: dict[str, tuple[Callable[[arb], arb], tuple[float, float]]] = {
    "sqrt": (arb.sqrt, _POSITIVE),
    "cbrt": (lambda u: u.sgn() * abs(u).root(3), _ALL),
    "exp": (arb.exp, _ALL),
    "exp2": (lambda u: arb(2) ** u, _ALL),
    "expm1": (arb.expm1, _ALL),
    "log": (arb.log, _POSITIVE),
    "ln": (arb.log, _POSITIVE),
    "log2": (lambda u: u.log_base(2), _POSITIVE),
    "log10": (lambda u: u.log_base(10), _POSITIVE),
    "log1p": (arb.log1p, (-1.0, math.inf)),
    "asin": (arb.asin, _UNIT),
    "acos": (arb.acos, _UNIT),
    "atan": (arb.atan, _ALL),
    "sinh": (arb.sinh, _ALL),
    "tanh": (arb.tanh, _ALL),
    "asinh": (arb.asinh, _ALL),
    "erf": (arb.erf, _ALL),
    "erfc": (arb.erfc, _ALL),
    "sigmoid": (lambda u: 1 / (1 + (-u).exp()), _ALL),
}
# Monotone in each operand, and without rounding in float64.
_EXACT = ("pos", "neg", "sign", "floor", "ceil", "relu", "min", "max")
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def over(formula: Formula, low: float, high: float) -> Term:
    """The formula on the inputs from `low` to `high`, both included."""
    if formula.name == "x":
        return Term("x", Interval(low, high))
    if formula.name == "number":
        value = formula.apply(None)
        return Term("number", Interval(value, value))
    operands = tuple([over(operand, low, high) for operand in formula.operands])
    return Term(formula.name, _apply(formula, *[term.interval for term in operands]), operands)


def ends(ball: arb) -> tuple[float, float]:
    """The nearest float64 numbers that hold a finite ball between them."""
    lower, upper = ball.lower(), ball.upper()
    low, high = float(lower), float(upper)
    return (
        low if low <= lower else math.nextafter(low, -math.inf),
        high if high >= upper else math.nextafter(high, math.inf),
    )


def truth(condition: Interval) -> bool | None:
    """None if it may go either way. As in NumPy, a condition without a value counts as true."""
    if condition.low > 0 or condition.high < 0:
        return True
    return False if condition.is_point else None


def _apply(formula: Formula, *operands: Interval) -> Interval:
    name, limit, u = formula.name, formula.apply, operands[0]
    if name == "where":
        taken = {True: operands[1:2], False: operands[2:], None: operands[1:]}[truth(u)]
        lows, highs, gaps = zip(*taken, strict=True)
        return Interval(min(lows), max(highs), any(gaps))
    if name in _COMPARISONS:
        return _compare(_COMPARISONS[name], *operands)
    if name == "pow":
        return _power(*operands)
    if u.is_empty or operands[-1].is_empty:
        return _EMPTY
    if name in _ARITHMETIC:
        # An infinite end may stand for large numbers, and 0 times those is 0.
        at_infinity = (lambda a, b: a * b if a and b else 0.0) if name == "*" else limit
        return _corners(_ARITHMETIC[name], at_infinity, *operands)
    if name in _MONOTONE:
        function, domain = _MONOTONE[name]
        return _corners(function, limit, _within(u, *domain))
    if name in _EXACT:
        values = [float(limit(*corner)) for corner in product(*(v[:2] for v in operands))]
        return Interval(min(values), max(values), u.gaps or operands[-1].gaps)
    match name:
        case "/":
            return _quotient(*operands)
        case "abs":
            return _magnitude(u)
        case "cosh":
            return _corners(arb.cosh, limit, _magnitude(u))
        case "sin" | "cos":
            return _wave(name, u)
        case "tan":
            return _quotient(_wave("sin", u), _wave("cos", u))
    raise NotImplementedError(f"no interval arithmetic for {name}")


def _corners(
    function: Callable[..., arb], limit: Callable[..., Any], *operands: Interval
) -> Interval:
    """For a function that is monotone in each operand. `limit` serves where Arb has no number."""
    u, v = operands[0], operands[-1]
    if u.is_empty or v.is_empty:
        return _EMPTY
    gaps, values = u.gaps or v.gaps, list[float]()
    for corner in product(*[{each.low, each.high} for each in operands]):
        is_finite = math.isfinite(corner[0]) and math.isfinite(corner[-1])
        if is_finite and (ball := function(*map(arb, corner))).is_finite():
            values += ends(ball)
            continue
        with np.errstate(all="ignore"):
            value = float(limit(*corner))
        gaps |= not is_finite or math.isnan(value)
        if not math.isnan(value):
            # A step outwards covers an overflow, an underflow, and atan's π/2.
            is_zero = value == 0 and (0 in corner or not is_finite)
            values += [0.0] if is_zero else [math.nextafter(value, side) for side in _ALL]
    return Interval(min(values), max(values), gaps) if values else _EMPTY


def _within(u: Interval, low: float, high: float) -> Interval:
    return Interval(max(u.low, low), min(u.high, high), u.gaps or u.low < low or u.high > high)


def _magnitude(u: Interval) -> Interval:
    return Interval(max(u.low, -u.high, 0.0), max(-u.low, u.high), u.gaps)


def _quotient(u: Interval, v: Interval) -> Interval:
    if v.low < 0 < v.high:
        return _ANYTHING
    # The sign of a zero says from which side the divisor comes to it.
    v = Interval(v.low or 0.0, v.high or (-0.0 if v.low else 0.0), v.gaps)
    return _corners(operator.truediv, np.divide, u, v)


def _power(base: Interval, exponent: Interval) -> Interval:
    if exponent.is_point and exponent.low == 0:
        return Interval(1.0, 1.0)
    if base.is_empty or exponent.is_empty:
        # NumPy's power of 1 is 1, even where the exponent has no value.
        return Interval(1.0, 1.0, gaps=True) if base.low <= 1 <= base.high else _EMPTY
    if exponent.is_point and exponent.low.is_integer():
        n = abs(exponent.low)
        whole = _corners(
            operator.pow, np.power, base if n % 2 else _magnitude(base), Interval(n, n)
        )
        return whole if exponent.low > 0 else _quotient(Interval(1.0, 1.0), whole)
    if base.low < 0 and np.ceil(exponent.low) <= exponent.high:
        return _ANYTHING
    positive = Interval(max(0.0, base.low), base.high or 0.0, base.gaps or base.low < 0)
    return _corners(operator.pow, np.power, positive, exponent)


def _compare(test: Callable[[float, float], bool], u: Interval, v: Interval) -> Interval:
    """As in NumPy, a comparison with something that has no value is false."""
    outcomes = [False] if u.gaps or v.gaps else []
    if not (u.is_empty or v.is_empty):
        outcomes += [test(u.low, v.high), test(u.high, v.low)]
    return Interval(float(min(outcomes)), float(max(outcomes)))


def _wave(name: str, u: Interval) -> Interval:
    """The sine or cosine: its values at the ends, and any crest or trough between them."""
    if not (math.isfinite(u.low) and math.isfinite(u.high)):
        return Interval(-1.0, 1.0, gaps=True)
    low, high = arb(u.low), arb(u.high)
    values = [*ends(getattr(low, name)()), *ends(getattr(high, name)())]
    for peak, turn in ((1.0, 0.0), (-1.0, 0.5)):
        shift = turn + 0.25 * (name == "sin")
        first, last = (end / (2 * arb.pi()) - shift for end in (low, high))
        if not first.lower().ceil() > last.upper():
            values.append(peak)
    return Interval(max(min(values), -1.0), min(max(values), 1.0), u.gaps)
