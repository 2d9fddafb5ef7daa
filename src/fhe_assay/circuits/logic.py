"""Homomorphic gates (§3.1) and the ripple-style circuits that the paper builds from them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from fhe_assay.circuits.builder import ONE, Builder, Wire

T = TypeVar("T")

# Least significant bit first.
Bits = Sequence[Wire]


def pairwise(items: Sequence[T], combine: Callable[[T, T], T]) -> T:
    """Combine neighbours, round after round, in a tree of logarithmic height."""
    while len(items) > 1:
        joined = [combine(x, y) for x, y in zip(items[::2], items[1::2], strict=False)]
        items = [*joined, *items[2 * len(joined) :]]
    return items[0]


class Logic:
    """Gates on wires that hold 0 or 1, and unsigned arithmetic that wraps at the width."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._binary = builder.plain_modulus == 2

    def constant(self, value: int, width: int) -> Bits:
        return [self.builder.constant(value >> place & 1) for place in range(width)]

    def not_(self, x: Wire) -> Wire:
        return self.builder.sub(ONE, x)

    def and_(self, x: Wire, y: Wire) -> Wire:
        return self.builder.mul(x, y)

    def or_(self, x: Wire, y: Wire) -> Wire:
        return self.not_(self.and_(self.not_(x), self.not_(y)))

    def xor(self, x: Wire, y: Wire) -> Wire:
        either = self.builder.add(x, y)
        return either if self._binary else self.builder.sub(either, self._twice_and(x, y))

    def xnor(self, x: Wire, y: Wire) -> Wire:
        if self._binary:
            return self.not_(self.xor(x, y))
        return self.builder.sub(
            self.builder.add(self._twice_and(x, y), ONE), self.builder.add(x, y)
        )

    def mux(self, condition: Wire, x: Wire, y: Wire) -> Wire:
        return self.builder.add(self.builder.mul(condition, self.builder.sub(x, y)), y)

    def invert(self, x: Bits) -> Bits:
        return [self.not_(bit) for bit in x]

    def add(self, x: Bits, y: Bits) -> Bits:
        total, carry = [self.xor(x[0], y[0])], self.and_(x[0], y[0])
        for a, b in zip(x[1:], y[1:], strict=True):
            differ = self.xor(a, b)
            total.append(self.xor(differ, carry))
            carry = self.or_(self.and_(a, b), self.and_(differ, carry))
        return total

    def increment(self, x: Bits) -> Bits:
        total, carry = [self.not_(x[0])], x[0]
        for bit in x[1:]:
            total.append(self.xor(bit, carry))
            carry = self.and_(bit, carry)
        return total

    def subtract(self, x: Bits, y: Bits) -> Bits:
        return self.invert(self.add(self.invert(x), y))

    def equal(self, x: Bits, y: Bits) -> Wire:
        return pairwise([self.xnor(a, b) for a, b in zip(x, y, strict=True)], self.and_)

    def greater(self, x: Bits, y: Bits) -> Wire:
        above = self.and_(x[0], self.not_(y[0]))
        for a, b in zip(x[1:], y[1:], strict=True):
            above = self.or_(self.and_(a, self.not_(b)), self.and_(self.xnor(a, b), above))
        return above

    def multiply(self, x: Bits, y: Bits) -> Bits:
        product = [self.and_(bit, y[0]) for bit in x]
        for shift in range(1, len(x)):
            row = [self.and_(bit, y[shift]) for bit in x[:-shift]]
            product[shift:] = self.add(product[shift:], row)
        return product

    def divide(self, x: Bits, y: Bits) -> tuple[Bits, Bits]:
        """Quotient and remainder by restoring division. A zero divisor gives all ones, and x."""
        quotient: list[Wire] = []
        remainder: list[Wire] = []
        for bit in reversed(x):
            remainder = [bit, *remainder]
            low, high = y[: len(remainder)], y[len(remainder) :]
            fits = self.not_(pairwise([*high, self.greater(low, remainder)], self.or_))
            reduced = self.subtract(remainder, low)
            remainder = [self.mux(fits, a, b) for a, b in zip(reduced, remainder, strict=True)]
            quotient.append(fits)
        return quotient[::-1], remainder

    def _twice_and(self, x: Wire, y: Wire) -> Wire:
        both = self.and_(x, y)
        return self.builder.add(both, both)
