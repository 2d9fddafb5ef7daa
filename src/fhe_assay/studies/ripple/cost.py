"""What an encrypted lookup costs on radix integers, in units of one ordinary bootstrap.

`lookup_cost(lookup).seconds(unit)` forecasts CPU time. Every timed `lookup` record holds the
`unit_seconds` that its own machine showed.
"""

from dataclasses import dataclass, replace

from fhe_assay.api import Model
from fhe_assay.studies.ripple.authors import PaperKnots, PaperSteps
from fhe_assay.studies.ripple.fused import GUARD_BITS, FusedTable
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import IntegerPolynomial, Reduction, Window
from fhe_assay.studies.ripple.slope import SlopeTable
from fhe_assay.studies.ripple.tables import KnotTable, Table, TunedSteps, table_gigabytes

# Costs relative to a bootstrap, from a profile of tfhe-rs 1.8 on one x86-64 core. They define the
# unit that records count in, so they are the same for every backend.
_EXTRACT_BIT = 1.5
_LIBRARY_BIT = 6.5
_TUNED_BLOCK = 1.5
_TUNED_BIT = 0.7
_LIBRARY_CARRY = 2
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
    coarser = {"full": "quantized", "paper-full": "paper-quantized"}.get(method)
    if coarser is None:
        return lookup_cost(Lookup.build(problem, method, table_bits))
    bits = Window.of(problem).signal().bits
    coarse = Lookup.build(problem, coarser, min(bits, 12))
    return lookup_cost(replace(coarse, table=replace(coarse.table, index_bits=bits, low_bits=0)))


def table_cost(table: Table) -> Cost:
    index, low, out = table.index_bits, _digits(table.low_bits), _digits(table.output_bits)
    if isinstance(table, FusedTable):
        return _tuned_cost(table, _fused_parts(table))
    if isinstance(table, TunedSteps):
        return _tuned_cost(table, [(0, out)])
    lookups, fetched, units = 1, out, 0.0
    if isinstance(table, KnotTable):
        knot = _digits(table.output_bits + table.extra_bits)
        shift = table.low_bits + table.extra_bits
        lookups, fetched = 2, 2 * knot
        units = shift % 2 * out + sum_units(4 * knot * low, _digits(shift) + out)
    elif isinstance(table, SlopeTable):
        slope, falls = _digits(table.slope_bits), bool(table.falls.any())
        fetched += 1 + slope + falls
        if slope:
            units = falls * low + _library_product(slope, low) + _LIBRARY_CARRY * (out + 1)
    elif isinstance(table, PaperSteps):
        lookups, fetched = table.lookups, table.lookups * _digits(index)
    elif isinstance(table, PaperKnots):
        lookups, fetched = 2, 2 * _digits(index)
        units = 2 * _library_product(_digits(index), low + 0.5)
        units += _LIBRARY_CARRY * (_digits(index) + 2 * low)
    units += index * (_EXTRACT_BIT + lookups * _LIBRARY_BIT) + table.low_bits % 2 * _digits(index)
    units += fetched * (1 + _fetch_units(index))
    return Cost(units, table_gigabytes(index, 2 * fetched))


def product_units(digits: int) -> float:
    """The library's product of two words, with an addition before it and one after."""
    return digits**2 * (1 + _PER_SUMMAND) + 3 * _LIBRARY_CARRY * digits


def _library_product(left: float, right: float) -> float:
    return 2 * left * right * (1 + _PER_SUMMAND) + _LIBRARY_CARRY * (left + right)


def _fetch_units(index_bits: int) -> float:
    """Of one digit: a tree of CMuxes over the polynomials, and a rotation within one."""
    tree = (1 << max(index_bits - _POLYNOMIAL_BITS, 0)) - 1
    return (tree + min(index_bits, _POLYNOMIAL_BITS)) * _CMUX


def _fused_parts(table: FusedTable) -> list[tuple[int, int]]:
    """For each table of the sum, the bits of ℓ in its index and the digits of its entries."""
    product, size = table.product, 2 * table.group_digits
    steepest = max(int(table.slopes.max()) - product.bias, product.bias - int(table.slopes.min()))
    ends = range(2 * _digits(table.low_bits) - size, 0, -size)
    rises = ((end, steepest << end >> 2 * product.dropped_digits) for end in ends)
    lower = [(min(end, size), _digits(rise.bit_length())) for end, rise in rises if rise]
    width = _digits(table.output_bits + GUARD_BITS * bool(lower))
    return [(table.low_bits - max(ends.start, 0), width), *lower]


def _tuned_cost(table: Table, parts: list[tuple[int, int]]) -> Cost:
    index, widths = table.index_bits, [width for _, width in parts]
    bits = index + sum(low for low, _ in parts)
    units = _TUNED_BLOCK * _digits(bits) + _TUNED_BIT * bits
    units += sum(width * _fetch_units(index + low) for low, width in parts)
    # A bootstrap returns a digit of two tables. Carries take one more, or two in a taller column.
    units += sum(widths[::2]) + (len(parts) > 1) * (widths[0] + 2 * sum(widths[2::2]))
    entries = [1 << index + low for low, _ in parts]
    return Cost(units, 8 * (sum(entries) + 2 * max(entries)) / 1e9)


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
