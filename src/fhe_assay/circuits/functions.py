"""The functions that take the place of branches and of loops that accumulate."""

import operator
from collections.abc import Iterable
from typing import Any

from fhe_assay.circuits.integers import BitLevel, SecureBool, Word, align
from fhe_assay.circuits.logic import pairwise
from fhe_assay.circuits.modular import Secure, SecureMod, as_integer
from fhe_assay.circuits.outline import recorded
from fhe_assay.circuits.plain import Plain, PlainBool


def select(condition: Any, if_true: Any, if_false: Any) -> Any:
    """`if_true if condition else if_false`, with both sides computed."""
    if isinstance(condition, Secure):
        return _select(condition, if_true, if_false)
    chosen = if_true if condition else if_false
    if not isinstance(condition, Plain):
        return chosen
    flags = isinstance(if_true, PlainBool) and isinstance(if_false, PlainBool)
    return chosen if flags else Plain(as_integer(chosen))


@recorded("select")
def _select(condition: Secure, if_true: Any, if_false: Any) -> Any:
    flag = SecureBool(condition)
    if isinstance(if_true, SecureMod) or isinstance(if_false, SecureMod):
        return flag * (if_true - if_false) + if_false
    if isinstance(if_true, SecureBool) and isinstance(if_false, SecureBool):
        return flag.choose(if_true, if_false)
    if isinstance(if_true, BitLevel):
        return flag.choose(*align(if_true, if_false))
    typed = if_false if isinstance(if_false, BitLevel) else Word(if_false)
    return flag.choose(*reversed(align(typed, if_true)))


def total(values: Iterable[Any]) -> Any:
    """The sum, as a tree: the listings' `sum`."""
    return pairwise(list(values) or [0], operator.add)


def product(values: Iterable[Any]) -> Any:
    """The product, as a tree. Among bit-level values the flags meet first, which is cheaper."""
    factors = list(values) or [1]
    flags = [factor for factor in factors if isinstance(factor, SecureBool)]
    if flags and not any(isinstance(factor, SecureMod) for factor in factors):
        words = [factor for factor in factors if not isinstance(factor, SecureBool)]
        factors = [*words, pairwise(flags, operator.mul)]
    return pairwise(factors, operator.mul)
