"""What an encrypted lookup costs on radix integers, in units of one ordinary bootstrap.

`lookup_cost(lookup).seconds(unit)` forecasts CPU time. Every timed `lookup` record holds the
`unit_seconds` that its own machine showed.
"""

from dataclasses import dataclass, replace

from fhe_assay.api import Model
from fhe_assay.studies.ripple.fused import GUARD_BITS, FusedTable
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import IntegerPolynomial, Reduction, Window
from fhe_assay.studies.ripple.tables import KnotTable, Table, table_gigabytes

# Costs relative to a bootstrap, from a profile of tfhe-rs 1.8 on one x86-64 core. They define the
# unit that records count in, so they are the same for every backend.
_EXTRACT_BIT = 1.5
_LIBRARY_BIT = 6.5
_SHARED_BIT = 2.5
_CMUX = 0.003
_POLYNOMIAL_BITS = 11
# Five digits of a column become two, at two bootstraps.
_PER_SUMMAND = 2 / 3


class RadixCosts(Model):
    """What turns units into a forecast."""

    bootstrap_seconds: float = 0.016
    keygen_bootstraps: float = 700
    key_gb: float = 1.2


@dataclass(frozen=True)
class Cost:
    units: float
    table_gb: float = 0

    def seconds(self, unit_seconds: float) -> float:
        return self.units * unit_seconds


def lookup_cost(lookup: Lookup) -> Cost:
    cost = table_cost(lookup.table)
    if lookup.reduction:
        extra = _reduction_units(lookup.reduction, lookup.inputs.bits, lookup.table.output_bits)
        cost = replace(cost, units=cost.units + extra)
    return cost


def forecast_cost(problem: Problem, method: str, table_bits: int) -> Cost:
    """As `lookup_cost`, without building a `full` table."""
    if method != "full":
        return lookup_cost(Lookup.build(problem, method, table_bits))
    bits = Window.of(problem).signal().bits
    coarse = Lookup.build(problem, "quantized", min(bits, 12))
    return lookup_cost(replace(coarse, table=replace(coarse.table, index_bits=bits, low_bits=0)))


def table_cost(table: Table) -> Cost:
    index, low, out = table.index_bits, _digits(table.low_bits), _digits(table.output_bits)
    extraction = index * _EXTRACT_BIT + table.low_bits % 2 * _digits(index)
    if isinstance(table, FusedTable):
        value, slope = _digits(table.output_bits + GUARD_BITS), _digits(table.slope_bits)
        fetched, cut = value + slope, table.product.dropped_digits
        columns = [i + j - cut for i in range(slope) for j in range(low)]
        made = sum(1 if column in (-1, value - 1) else 2 for column in columns if column >= -1)
        units = index * _SHARED_BIT + sum_units(made, value)
    elif isinstance(table, KnotTable):
        knot, shift = (
            _digits(table.output_bits + table.extra_bits),
            table.low_bits + table.extra_bits,
        )
        fetched = 2 * knot
        units = extraction + 2 * index * _LIBRARY_BIT + shift % 2 * out
        units += sum_units(4 * knot * low, _digits(shift) + out)
    else:
        fetched, units = out, extraction + index * _LIBRARY_BIT
    cmuxes = min(index, _POLYNOMIAL_BITS) + (1 << max(index - _POLYNOMIAL_BITS, 0)) - 1
    return Cost(units + fetched * (1 + cmuxes * _CMUX), table_gigabytes(index, 2 * fetched))


def sum_units(bootstrapped_digits: float, width: int) -> float:
    """Making that many digits, and adding them to a number of `width` digits."""
    return bootstrapped_digits * (1 + _PER_SUMMAND) + width


def _digits(bits: int) -> int:
    return (bits + 1) // 2


def _reduction_units(reduction: Reduction, input_bits: int, table_bits: int) -> float:
    width, out = _digits(input_bits), _digits(reduction.output_bits)
    units = 3 * width + _polynomial_units(reduction.sym, _digits(table_bits))
    if reduction.window.tails:
        units += width + _polynomial_units(reduction.poly, width) + 3 * out
    return units


def _polynomial_units(sides: tuple[IntegerPolynomial, ...], argument: int) -> float:
    shift = max(side.shift for side in sides)
    width = _digits(shift + sides[0].bits)
    units, summands = 1.5 * width, 0
    for degree in range(1, max(len(side.coefficients) for side in sides)):
        power = min(degree * argument, width)
        if degree > 1:
            units += sum_units(2 * min((degree - 1) * argument, width) * argument, power)
        scaled = [c << shift - s.shift for s in sides for c in s.coefficients[degree : degree + 1]]
        places = max(_digits((3 * abs(c) // (c & -c or 1)).bit_length()) for c in scaled)
        places += min(scaled) < 0
        summands += sum(min(places, width - place) for place in range(power))
    # A digit and a sign leave room for two tables in a bootstrap.
    return units + summands * (0.5 + _PER_SUMMAND)
