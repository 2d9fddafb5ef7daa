"""Taylor coefficients of a formula, as Arb's power series of balls."""

import operator
from collections.abc import Callable

from flint import arb, arb_series

from fhe_assay.formulas.intervals import Term, truth

_MOST_SQUARINGS = 16


class NotSmoothError(ArithmeticError):
    """The formula may have a kink, a jump or a pole among the inputs."""


def coefficients(term: Term, x: arb, count: int) -> list[arb]:
    """The first `count` about any point of `x`, of the branch that the term's inputs all take."""
    found = _series(term, arb_series([x, 1], prec=count)).coeffs()
    _require(all(ball.is_finite() for ball in found))
    return [*found, *[arb(0)] * (count - len(found))]


def _require(condition: bool) -> None:
    if not condition:
        raise NotSmoothError


def _positive(u: arb_series) -> arb_series:
    _require(u[0] > 0)
    return u


def _inverse(u: arb_series) -> arb_series:
    _require(u[0] > 0 or u[0] < 0)
    return u.inv()


def _log(u: arb_series) -> arb_series:
    return _positive(u).log()


def _asin(u: arb_series) -> arb_series:
    _require(abs(u[0]) < 1)
    return u.asin()


def _sigmoid(u: arb_series) -> arb_series:
    # The exponential of a wide ball is narrow only where it is small.
    return _inverse(1 + (-u).exp()) if u[0].mid() > 0 else 1 - _inverse(1 + u.exp())


def _odd(function: Callable[[arb_series], arb_series], u: arb_series) -> arb_series:
    return function(u) if u[0].mid() > 0 else -function(-u)


def _whole_power(u: arb_series, n: int) -> arb_series:
    if n < 0:
        return _whole_power(_inverse(u), -n)
    if n == 1:
        return u
    half = _whole_power(u, n // 2)
    return half * half * u if n % 2 else half * half


_SMOOTH: dict[str, Callable[..., arb_series]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda u, v: u * _inverse(v),
    "pow": lambda u, v: (v * _log(u)).exp(),
    "pos": lambda u: u,
    "neg": operator.neg,
    "sqrt": lambda u: _positive(u).sqrt(),
    "cbrt": lambda u: _odd(lambda v: (_log(v) / 3).exp(), u),
    "exp": arb_series.exp,
    "exp2": lambda u: (u * arb.const_log2()).exp(),
    "expm1": lambda u: u.exp() - 1,
    "log": _log,
    "ln": _log,
    "log2": lambda u: _log(u) / arb.const_log2(),
    "log10": lambda u: _log(u) / arb.const_log10(),
    "log1p": lambda u: _log(1 + u),
    "sin": arb_series.sin,
    "cos": arb_series.cos,
    "tan": lambda u: u.sin() * _inverse(u.cos()),
    "asin": _asin,
    "acos": lambda u: arb.pi() / 2 - _asin(u),
    "atan": arb_series.atan,
    "sinh": lambda u: (u.exp() - (-u).exp()) / 2,
    "cosh": lambda u: (u.exp() + (-u).exp()) / 2,
    "tanh": lambda u: 2 * _sigmoid(2 * u) - 1,
    "asinh": lambda u: _odd(lambda v: _log(v + _positive(v * v + 1).sqrt()), u),
    "erf": arb_series.erf,
    "erfc": arb_series.erfc,
    "sigmoid": _sigmoid,
}


def _series(term: Term, x: arb_series) -> arb_series:
    if term.name == "x":
        return x
    if term.interval.is_point:
        return arb_series([term.interval.low], prec=x.prec)
    first, last = term.operands[0], term.operands[-1]
    u, v = first.interval, last.interval
    match term.name:
        case "abs" | "relu" if u.low >= 0:
            return _series(first, x)
        case "abs" if u.high <= 0:
            return -_series(first, x)
        case "min" | "max" if u.high <= v.low or v.high <= u.low:
            return _series(first if (u.high <= v.low) == (term.name == "min") else last, x)
        case "where" if (holds := truth(u)) is not None:
            return _series(term.operands[1 if holds else 2], x)
        case "pow" if v.is_point and v.low.is_integer() and abs(v.low) < 1 << _MOST_SQUARINGS:
            return _whole_power(_series(first, x), int(v.low))
    _require(term.name in _SMOOTH)
    return _SMOOTH[term.name](*[_series(operand, x) for operand in term.operands])
