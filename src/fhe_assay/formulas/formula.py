"""Real functions of x, written as text and evaluated on NumPy arrays.

The text is parsed, checked against a list of allowed operations and interpreted; it is never run.
"""

import ast
import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

MAX_LENGTH = 2000
MAX_NESTING = 100

Reals = NDArray[np.float64]

_CONSTANTS = {"pi": math.pi, "e": math.e}
_UNARY: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "sign": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
    "sqrt": np.sqrt,
    "cbrt": np.cbrt,
    "exp": np.exp,
    "exp2": np.exp2,
    "expm1": np.expm1,
    "log": np.log,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "asinh": np.arcsinh,
    "erf": special.erf,
    "erfc": special.erfc,
    "sigmoid": special.expit,
    "relu": lambda x: np.maximum(x, 0.0),
}
_FUNCTIONS: dict[str, tuple[int, Callable[..., Any]]] = {
    **{name: (1, function) for name, function in _UNARY.items()},
    "min": (2, np.minimum),
    "max": (2, np.maximum),
    "pow": (2, np.power),
    "where": (3, np.where),
}
_OPERATORS: dict[type[ast.AST], tuple[str, Callable[..., Any]]] = {
    ast.Add: ("+", np.add),
    ast.Sub: ("-", np.subtract),
    ast.Mult: ("*", np.multiply),
    ast.Div: ("/", np.divide),
    ast.Pow: ("pow", np.power),
    ast.USub: ("neg", np.negative),
    ast.UAdd: ("pos", np.positive),
    ast.Lt: ("<", np.less),
    ast.LtE: ("<=", np.less_equal),
    ast.Gt: (">", np.greater),
    ast.GtE: (">=", np.greater_equal),
}


class FormulaError(ValueError):
    """The text is not a formula that can be evaluated."""


@dataclass(frozen=True)
class Formula:
    """An operation and its operands. Calling it gives NaN or infinity where it is undefined."""

    name: str
    apply: Callable[..., Any]
    operands: tuple["Formula", ...] = ()

    def __call__(self, x: ArrayLike) -> Reals:
        points = np.asarray(x, dtype=np.float64)
        with np.errstate(all="ignore"):
            return np.broadcast_to(self._evaluate(points), points.shape)

    def _evaluate(self, x: Reals) -> Reals:
        arguments = [operand._evaluate(x) for operand in self.operands] or [x]
        return np.asarray(self.apply(*arguments), dtype=np.float64)

    @property
    def size(self) -> int:
        """How many numbers and operations it has."""
        return 1 + sum(operand.size for operand in self.operands)

    def critical_parts(self) -> Iterator["Formula"]:
        """The expressions, such as divisors, at whose zeros the formula may stop being finite."""
        if self.name == "/":
            yield self.operands[1]
        elif self.name in ("pow", "sqrt", "log", "ln", "log2", "log10"):
            yield self.operands[0]
        elif self.name == "log1p":
            yield Formula("1+", lambda value: 1 + value, self.operands)
        elif self.name == "tan":
            yield Formula("cos", np.cos, self.operands)
        for operand in self.operands:
            yield from operand.critical_parts()


@lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    """Read a formula in x, in which `^` and `**` both mean a power."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the formula has {len(text)} characters; the limit is {MAX_LENGTH}")
    if "#" in text:
        raise FormulaError("'#' is not allowed in a formula")
    source = " ".join(text.split()).replace("^", "**").replace("−", "-").replace("×", "*")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except (SyntaxError, ValueError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        if "nested" in cause:
            raise _too_deep() from None
        raise FormulaError(
            f"cannot read the formula {text!r}: {cause}; write products with '*', as in 2*x"
        ) from None
    return _convert(tree.body, source, depth=0)


def _too_deep() -> FormulaError:
    return FormulaError(f"the formula's nesting is past the limit of {MAX_NESTING} operations")


def _number(value: float) -> Formula:
    return Formula("number", lambda _: value)


def _convert(node: ast.expr, source: str, depth: int) -> Formula:
    if depth > MAX_NESTING:
        raise _too_deep()

    def applied(name: str, function: Callable[..., Any], *operands: ast.expr) -> Formula:
        return Formula(name, function, tuple(_convert(o, source, depth + 1) for o in operands))

    match node:
        case ast.Name(id="x"):
            return Formula("x", lambda x: x)
        case ast.Name(id=name) if name in _CONSTANTS:
            return _number(_CONSTANTS[name])
        case ast.Name(id=name) if name in _FUNCTIONS:
            raise FormulaError(f"{name} is a function: write {name}(x)")
        case ast.Name(id=name):
            raise FormulaError(f"unknown name {name!r}: a formula may use x, pi and e")
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            return _number(float(str(value)))  # by way of text, a huge integer becomes infinity
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return applied(*_OPERATORS[type(op)], left, right)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return applied(*_OPERATORS[type(sign)], operand)
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
            return applied(*_OPERATORS[type(test)], left, right)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name not in _FUNCTIONS:
                raise FormulaError(
                    f"unknown function {name!r}; the functions are {', '.join(sorted(_FUNCTIONS))}"
                )
            count, function = _FUNCTIONS[name]
            if len(arguments) != count:
                raise FormulaError(f"{name} takes {count} argument(s), not {len(arguments)}")
            return applied(name, function, *arguments)
    raise FormulaError(f"{ast.get_source_segment(source, node)!r} is not allowed in a formula")


def undefined_points(formula: Formula, probes: Reals) -> Reals:
    """Points, at or between the ascending `probes`, where the formula is not finite.

    A pole between two probes, such as tan's, is found as the zero of a critical part.
    """
    found = [probes[~np.isfinite(formula(probes))]]
    for part in formula.critical_parts():
        suspects = _near_zeros(part, probes)
        scale = np.maximum(np.abs(suspects), 1.0)
        unbounded = ~np.isfinite(formula(suspects))
        for side in (-scale, scale):
            close, closer = (
                formula(np.clip(suspects + side * gap, probes[0], probes[-1]))
                for gap in (1e-10, 1e-13)
            )
            with np.errstate(invalid="ignore"):
                unbounded |= np.abs(closer) > 1.1 * np.abs(close) + 1e-3
        found.append(suspects[unbounded])
    return np.unique(np.concatenate(found))


def _near_zeros(part: Formula, probes: Reals) -> Reals:
    """Where |part| has its lowest local minima, each narrowed down to the last digit."""
    size = np.pad(np.abs(part(probes)), 1, constant_values=np.inf)
    dips = np.flatnonzero((size[1:-1] < size[:-2]) & (size[1:-1] <= size[2:]))
    dips = dips[np.argsort(size[dips + 1])[:256]]
    low, high = probes[np.maximum(dips - 1, 0)], probes[np.minimum(dips + 1, len(probes) - 1)]
    rows = np.arange(len(dips))
    best = low
    for _ in range(12):
        points = np.linspace(low, high, 65, axis=1)
        lowest = np.argmin(np.nan_to_num(np.abs(part(points)), nan=np.inf), axis=1)
        best = points[rows, lowest]
        low, high = (
            points[rows, np.maximum(lowest - 1, 0)],
            points[rows, np.minimum(lowest + 1, 64)],
        )
    return best
