"""What is to be looked up: a function, its domain, its precision and its reductions."""

from functools import lru_cache
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from fhe_assay.api import InputError, Model
from fhe_assay.formulas.fixedpoint import Grid
from fhe_assay.formulas.formula import Formula, Reals, parse, undefined_points

BUILT_IN = {
    "sqrt": "sqrt(x)",
    "reciprocal": "1/x",
    "rsqrt": "1/sqrt(x)",
    "log2": "log2(x)",
    "sigmoid": "sigmoid(x)",
    "erf": "erf(x)",
    "tanh": "tanh(x)",
}
MAX_PRECISION_BITS = 32
MAX_INPUT_BITS = 40
MAX_TABLE_BITS = 24
# Functions are evaluated in float64; this leaves five bits below the last one that counts.
MAX_VALUE_BITS = 48
MAX_TAIL_DEGREE = 3
MAX_VALUES = 1 << 16
_PROBES = 1 << 14

Real = Annotated[float, Field(ge=-(2.0**64), le=2.0**64)]
Coefficients = Annotated[tuple[Real, ...], Field(min_length=1, max_length=MAX_TAIL_DEGREE + 1)]


class NotFiniteError(InputError):
    """The function has a pole, or no value, somewhere in the domain."""


class Singularity(Model):
    """An input at which the function is not finite, and the value to use there."""

    x: Real
    value: Real = 0.0


class Symmetry(Model):
    """f(x − δ) − y = constant · (f(x + δ) − y) for δ > 0.

    With `after_tails` that holds for f less its tails, as for GELU, instead of f itself.
    """

    x: Real = 0.0
    y: Real = 0.0
    constant: Real = -1.0
    after_tails: bool = False


class Tails(Model):
    """Polynomials in x, constant term first, that stand for the function outside `interval`."""

    interval: tuple[Real, Real]
    left: Coefficients = (0.0,)
    right: Coefficients = (0.0,)


class Problem(Model):
    """A function on the fixed-point numbers of [domain[0], domain[1])."""

    function: str = Field(description="A built-in name or a formula in x.")
    domain: tuple[Real, Real] = Field(description="The inputs; the upper end is left out.")
    precision_bits: int = Field(
        default=16, ge=0, le=MAX_PRECISION_BITS, description="Fractional bits, in and out."
    )
    round_to_nearest: bool = Field(
        default=False, description="The paper's tables floor. Our lines always round to nearest."
    )
    scored: tuple[Real, Real] | None = Field(
        default=None, description="The inputs that matter, if not all. Tables are flat elsewhere."
    )
    singularities: tuple[Singularity, ...] = Field(default=(), max_length=64)
    symmetry: Symmetry | Literal["auto"] | None = None
    tails: Tails | Literal["auto"] | None = None
    tail_error: float | None = Field(
        default=None, gt=0, description="What detected tails may be off by. Default: half a step."
    )

    @property
    def formula(self) -> Formula:
        return parse(BUILT_IN.get(self.function.strip(), self.function))

    @property
    def grid(self) -> Grid:
        return Grid.covering(*self.domain, self.precision_bits)

    @property
    def scored_codes(self) -> range:
        return self.grid.codes_within(*(self.scored or self.domain))

    def __call__(self, x: ArrayLike) -> Reals:
        """The function's true values, with the declared ones at its singularities."""
        values = self.formula(x)
        for point in self.singularities:
            values = np.where(np.asarray(x) == point.x, point.value, values)
        if not np.isfinite(values).all():
            raise NotFiniteError(self._not_finite(np.asarray(x)[~np.isfinite(values)].flat[0]))
        return values

    def probes(self, codes: range | None = None) -> Reals:
        """Evenly spread inputs, from the first of the domain (or of `codes`) to the last."""
        codes = codes or range(self.grid.count)
        return self.grid.decode(np.unique(np.linspace(codes[0], codes[-1], _PROBES).round()))

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._check_ranges()
        self._check_reductions()
        _check_values(self)
        return self

    def _check_ranges(self) -> None:
        ranges = {"domain": self.domain, "scored": self.scored}
        if isinstance(self.tails, Tails):
            ranges["tails.interval"] = self.tails.interval
        for name, ends in ranges.items():
            if ends and ends[0] >= ends[1]:
                raise ValueError(
                    f"{name} [{ends[0]:g}, {ends[1]:g}] is reversed or empty: "
                    "give the lower end first"
                )
        grid, (low, high) = self.grid, self.domain
        span = f"domain [{low:g}, {high:g}) at precision_bits {self.precision_bits}"
        if grid.count < 2:
            raise ValueError(f"{span} holds fewer than two inputs")
        width = max(grid.bits, abs(grid.origin).bit_length())
        if width > MAX_INPUT_BITS:
            raise ValueError(f"{span} takes {width} input bits; the limit is {MAX_INPUT_BITS}")
        if not self.scored_codes:
            raise ValueError(f"scored {list(self.scored or ())} holds no input of the {span}")

    def _check_reductions(self) -> None:
        low, high = self.domain
        if isinstance(self.tails, Tails) and not self.grid.codes_within(*self.tails.interval):
            raise ValueError(f"tails.interval {list(self.tails.interval)} is outside the domain")
        if isinstance(self.symmetry, Symmetry):
            x = self.symmetry.x
            if not 0 < self.grid.nearest(x) < self.grid.count:
                raise ValueError(f"symmetry.x {x:g} is not inside the domain ({low:g}, {high:g})")
            if self.symmetry.after_tails and self.tails is None:
                raise ValueError("symmetry.after_tails needs tails")

    def _not_finite(self, x: float) -> str:
        return (
            f"function {self.function!r} is not finite at x = {round(x, 9) + 0.0:g}, in the domain "
            f"[{self.domain[0]:g}, {self.domain[1]:g}): narrow the domain, or give a value "
            "there, as in where(abs(x)>1e-9, sin(x)/x, 1). A study file may instead list a single "
            "point under singularities"
        )


@lru_cache(maxsize=256)
def _check_values(problem: Problem) -> None:
    peak = np.abs(problem(problem.probes(problem.scored_codes))).max()
    if peak >= 2.0 ** (MAX_VALUE_BITS - problem.precision_bits):
        raise ValueError(
            f"function {problem.function!r} reaches {peak:.3g}, which at precision_bits "
            f"{problem.precision_bits} is past the limit of {MAX_VALUE_BITS} output bits"
        )
    points = undefined_points(problem.formula, problem.probes())
    for declared in problem.singularities:
        points = points[np.abs(points - declared.x) > problem.grid.step / 2]
    if len(points):
        raise NotFiniteError(problem._not_finite(points[0]))
