"""Algorithm 1: a table for one side of a symmetric function, between polynomial tails (§4)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from fhe_assay.formulas.enclosure import ROUNDING, higher_terms, shifted
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.detect import reductions
from fhe_assay.studies.ripple.problem import Problem, Symmetry, Tails
from fhe_assay.studies.ripple.tables import Band, Table, UnavailableError
from fhe_assay.studies.ripple.wavelets import Signal

MAX_POLYNOMIAL_BITS = 120


@dataclass(frozen=True)
class IntegerPolynomial:
    """⌊Σ wholes[i]·aⁱ / 2^shift⌋ mod 2^bits."""

    wholes: tuple[int, ...]
    shift: int
    bits: int

    @property
    def coefficients(self) -> tuple[int, ...]:
        """The smallest that give the same result."""
        half = 1 << (self.shift + self.bits - 1)
        return tuple((c + half) % (2 * half) - half for c in self.wholes)

    @classmethod
    def nearest(cls, exact: Polynomial, largest: int, bits: int) -> "IntegerPolynomial":
        """The narrowest one that is within a quarter of `exact` on 0 to `largest`, then rounds."""
        constant, *others = (float(c) for c in exact.trim().coef)
        for shift in range(0, MAX_POLYNOMIAL_BITS - bits + 1, 2):
            scaled = [round(math.ldexp(c, shift)) for c in others]
            drift = sum(
                abs(math.ldexp(whole, -shift) - c) * largest**power
                for power, (whole, c) in enumerate(zip(scaled, others, strict=True), start=1)
            )
            if drift <= 0.25:
                return cls((math.floor(math.ldexp(constant + 0.5, shift)), *scaled), shift, bits)
        raise UnavailableError(f"a tail would take over {MAX_POLYNOMIAL_BITS} bits to evaluate")

    def __call__(self, argument: Codes) -> Codes:
        # 64-bit words may wrap, which leaves the low bits right; wider ones need Python's integers.
        wide = argument.astype(object if self.shift + self.bits > 63 else np.int64)
        total = np.zeros_like(wide)
        for coefficient in reversed(self.coefficients):
            total = total * wide + coefficient
        return np.asarray(total >> self.shift & ((1 << self.bits) - 1), dtype=np.int64)

    def band(self, argument: Band, codes: Codes) -> Band:
        """Before the modulus, while its argument keeps to a band for so many further codes."""
        exact = np.array([[c / 2**self.shift] for c in (*self.wholes, 0)])
        reach = np.abs(argument.gradient) * codes + argument.slack
        height, gradient, *_ = about = shifted(exact, argument.height)
        floor = (1 - 2.0**-self.shift) / 2
        slack = np.abs(gradient) * argument.slack + higher_terms(about, reach, 2) + floor
        slack += ROUNDING * higher_terms(exact, np.abs(argument.height) + reach, 0)
        return Band(height - floor, gradient * argument.gradient, slack)

    def describe(self) -> dict[str, Any]:
        # As text, since many JSON readers lose integers beyond 53 bits.
        return {"coefficients": [str(c) for c in self.coefficients], "shift": self.shift}


@dataclass(frozen=True)
class Window:
    """The inputs that the table answers for: those under `threshold` codes away from `x_sym`.

    Without a symmetry, `x_sym` is the left end of the table, and all before it is tail.
    """

    problem: Problem
    symmetry: Symmetry | None
    tails: Tails | None
    x_sym: int
    threshold: int

    @classmethod
    def of(cls, problem: Problem) -> "Window":
        symmetry, tails = reductions(problem)
        grid = problem.grid
        inside = grid.codes_within(*tails.interval) if tails else range(grid.count)
        x_sym = grid.nearest(symmetry.x) if symmetry else inside.start
        threshold = max(inside.stop - x_sym, x_sym - inside.start, 2)
        if symmetry and not tails and x_sym == threshold:
            # The domain's first input lies just past the table. Where taking it in would cost the
            # table a whole bit, it becomes a tail of one point.
            if threshold.bit_count() == 1:
                tails = Tails(interval=problem.domain, left=(float(problem(grid.decode(0))),))
            else:
                threshold += 1
        return cls(problem, symmetry, tails, x_sym, threshold)

    @property
    def reduced(self) -> bool:
        return bool(self.symmetry or self.tails)

    @property
    def after_tails(self) -> bool:
        return bool(self.symmetry and self.symmetry.after_tails)

    def check(self, codes: Codes) -> Any:
        """Which inputs the table answers for."""
        distance = codes - self.x_sym
        return (np.abs(distance) < self.threshold) & ((distance >= 0) | bool(self.symmetry))

    def tail(self, side: int) -> Polynomial:
        """The left (−1) or right (1) tail, in output steps, as a polynomial of `abs`."""
        if self.tails is None:
            return Polynomial([0])
        grid = self.problem.grid
        x = Polynomial([float(grid.decode(self.x_sym)), side * grid.step])
        tail: Polynomial = Polynomial(self.tails.right if side > 0 else self.tails.left)(x)
        return tail / grid.step

    def signal(self) -> Signal:
        """The paper's g: what the table holds, as a function of `abs`."""
        problem, grid, tail = self.problem, self.problem.grid, self.tail(1)

        def at(positions: Reals) -> Reals:
            values = problem(grid.decode(positions + self.x_sym)) / grid.step
            return values - tail(positions) if self.after_tails else values

        first, last = (problem.scored_codes[end] - self.x_sym for end in (0, -1))
        if self.symmetry:
            first, last = max(first, -last, 0), max(last, -first)
        first, last = (min(max(end, 0), self.threshold - 1) for end in (first, last))
        points = (abs(grid.nearest(point.x) - self.x_sym) for point in problem.singularities)
        return Signal(at, self.threshold, range(first, last + 1), tuple(points))


@dataclass(frozen=True)
class Reduction:
    """Algorithm 1 on integers. Each pair holds the right side's polynomial, then the left's."""

    window: Window
    sym: tuple[IntegerPolynomial, ...]
    poly: tuple[IntegerPolynomial, ...]
    offset: int
    output_bits: int

    @classmethod
    def around(cls, table: Table, window: Window) -> "Reduction":
        grid, symmetry = window.problem.grid, window.symmetry or Symmetry(constant=1)
        value = Polynomial([table.offset, 1])
        c_sym, y_sym = symmetry.constant, symmetry.y / grid.step
        sym = [value, c_sym * value + (1 - c_sym) * y_sym]
        poly = [window.tail(1), window.tail(-1)]
        reaches = [grid.count - 1 - window.x_sym, window.x_sym]
        starts = [window.threshold, window.threshold if window.symmetry else 1]

        bounds: list[float] = []
        for inner, outer, start, reach in zip(sym, poly, starts, reaches, strict=True):
            under = _extent(outer, 0, min(reach, start)) if window.after_tails else np.zeros(2)
            bounds.extend(_extent(inner, 0, table.largest) + under)
            if reach >= start:
                bounds.extend(_extent(outer, start, reach))
        # Each of the two polynomials may be off by a step after rounding.
        offset = math.floor(min(bounds)) - 2
        bits = (math.ceil(max(bounds)) + 2 - offset).bit_length()
        bits += bits % 2
        if bits > 62:
            raise UnavailableError(f"the tails reach {bits} bits; the limit is 62")
        sym_offset = 0 if window.after_tails else offset
        return cls(
            window,
            tuple(IntegerPolynomial.nearest(p - sym_offset, table.largest, bits) for p in sym),
            tuple(IntegerPolynomial.nearest(p - offset, max(reaches), bits) for p in poly),
            offset,
            bits,
        )

    def evaluate(self, table: Table, ct: Codes) -> Codes:
        """Algorithm 1, under the paper's names."""
        check = self.window.check(ct)
        ct = ct - self.window.x_sym
        ltz = ct < 0
        abs_ = np.abs(ct)
        eval_ = table.evaluate(abs_ & ((1 << table.index_bits + table.low_bits) - 1))
        sym = np.where(ltz, self.sym[1](eval_), self.sym[0](eval_))
        poly = np.where(ltz, self.poly[1](abs_), self.poly[0](abs_))
        if not self.window.after_tails:
            poly = np.where(check, 0, poly)
        return np.asarray((check * sym + poly) & ((1 << self.output_bits) - 1))

    def band(self, table: Table, first: Codes, last: Codes) -> Band:
        """What `evaluate` keeps to from `first` to `last`, which share a cell or a tail.

        `around` leaves room for every result, so the modulus changes none.
        """
        window, total = self.window, np.zeros((3, len(first)))
        check, ltz = window.check(first), first < window.x_sym
        abs_, further = np.abs(first - window.x_sym), last - first
        for side, sym, poly in zip((1.0, -1.0), self.sym, self.poly, strict=True):
            on_side = ltz == (side < 0)
            inner, outer = on_side & check, on_side & (~check | window.after_tails)
            height, gradient, slack = table.band(abs_[inner])
            total[:, inner] += sym.band(Band(height, side * gradient, slack), further[inner])
            ones = np.ones(outer.sum())
            total[:, outer] += poly.band(
                Band(abs_[outer] * ones, side * ones, 0 * ones), further[outer]
            )
        return Band(*total)

    def describe(self) -> dict[str, Any]:
        window = self.window
        return {
            "x_sym": window.x_sym,
            "threshold": window.threshold if window.tails else None,
            "mirrored": window.symmetry is not None,
            "after_tails": window.after_tails,
            "sym": [p.describe() for p in self.sym],
            "poly": [p.describe() for p in self.poly],
            "output_bits": self.output_bits,
        }


def _extent(polynomial: Polynomial, low: int, high: int) -> Reals:
    """The least and greatest value on [low, high]."""
    turns = np.clip(polynomial.trim().deriv().roots().real, low, high)
    values = polynomial(np.array([low, high, *turns], dtype=np.float64))
    return np.array([values.min(), values.max()])
