"""Range analysis: what is known of a node's value, from its operands and from what is assumed."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from fhe_assay.circuits.exactness import intervals
from fhe_assay.circuits.exactness.graph import Node, Op
from fhe_assay.circuits.exactness.intervals import Bound, Interval

Terms = tuple[tuple[int, int], ...]
"""A weighted sum of nodes, as pairs of a node and its weight, in the nodes' order."""

Facts = Mapping[Terms, Interval]
"""Assumed bounds on sums whose first weight is positive."""

_MOST_TERMS = 12
_SHRINKING = (Op.DIV, Op.MOD, Op.RIGHT, Op.AND)


class Impossible(Exception):
    """No input agrees with what is assumed."""


class Support(NamedTuple):
    """A value is zero unless this sum lies within these bounds, as with `(i == key) * entry`."""

    terms: Terms
    low: Bound
    high: Bound


class Range(NamedTuple):
    """Of a value on plain integers: its bounds, and a sum `terms + offset` that equals it."""

    low: Bound
    high: Bound
    terms: Terms = ()
    offset: int = 0
    fault: int | None = None
    """A node that may make the circuit's value another: it wraps, or divides by zero."""
    support: Support | None = None

    @property
    def is_settled(self) -> bool:
        return self.low == self.high and self.fault is None


Ranges = Mapping[int, Range]


def oriented(terms: Terms, low: Bound, high: Bound) -> Support:
    """The same bounds, on the sum or its negation, whichever starts with a positive weight."""
    if terms[0][1] > 0:
        return Support(terms, low, high)
    return Support(_scaled(terms, -1), -high, -low)


def range_of(number: int, nodes: list[Node], ranges: Ranges, facts: Facts) -> Range:
    """A node's range. It is no wider than the one that `ranges` may already have for it."""
    low, high, terms, offset, fault, support = _from_operands(number, nodes, ranges)
    low, high = intervals.limited(low, high)
    itself = ((number, 1),)
    if earlier := ranges.get(number):
        low, high = max(low, earlier.low), min(high, earlier.high)
        fault = None if earlier.fault is None else fault
        # Facts about a sum that stood for itself would be lost on its parts.
        if earlier.terms == itself and len(terms) > 1 and nodes[number].op in (Op.ADD, Op.SUB):
            terms = ()
    if not terms or len(terms) > _MOST_TERMS or high - low == inf:
        terms, offset = itself, 0
    if facts:
        if assumed := facts.get(itself):
            low, high = max(low, assumed[0]), min(high, assumed[1])
        if terms[0][1] > 0:
            if assumed := facts.get(terms):
                low, high = max(low, offset + assumed[0]), min(high, offset + assumed[1])
        elif assumed := facts.get(_scaled(terms, -1)):
            low, high = max(low, offset - assumed[1]), min(high, offset - assumed[0])
    if low > high:
        raise Impossible
    if low == high:
        return Range(low, high, (), int(low), fault)
    return Range(low, high, terms, offset, fault, support)


def _from_operands(number: int, nodes: list[Node], ranges: Ranges) -> Range:
    """With no `terms`, the node stands for itself in sums."""
    op, reads, numbers = nodes[number]
    if not reads:
        return Range(numbers[0], numbers[op is Op.INPUT])
    x, y = ranges[reads[0]], ranges[reads[-1]]
    fault = y.fault if x.fault is None else x.fault
    if op is Op.ADD or op is Op.SUB:
        found = _sum(x, y, 1 if op is Op.ADD else -1, fault, ranges)
        if op is Op.SUB and found.low < 0 and _is_part_of(x, nodes[reads[1]], ranges):
            return found._replace(low=0)
        return found
    if op is Op.MUL:
        return _product(x, y, fault)
    if op is Op.FIT or op is Op.WRAP:
        if numbers[0] <= x.low and x.high <= numbers[1]:
            return x
        if op is Op.FIT:
            return x._replace(fault=number if fault is None else fault)
        if x.low == x.high:
            wrapped = (x.offset - numbers[0]) % numbers[2] + numbers[0]
            return Range(wrapped, wrapped, fault=fault)
        return Range(numbers[0], numbers[1], fault=fault, support=x.support)
    if op is Op.IS_NEGATIVE or op is Op.IS_ZERO:
        first, last = (0, 0) if op is Op.IS_ZERO else (-inf, -1)
        always, never = first <= x.low and x.high <= last, x.high < first or last < x.low
        if always or never:
            return Range(int(always), int(always), fault=fault)
        return Range(0, 1, (), 0, fault, oriented(x.terms, first - x.offset, last - x.offset))
    if op is Op.SELECT:
        return _selected(x, ranges[reads[1]], y)
    by_zero = op in (Op.DIV, Op.MOD) and y.low <= 0 <= y.high
    if fault is None and (by_zero or (op in (Op.LEFT, Op.RIGHT) and y.low < 0)):
        fault = number
    return Range(*intervals.of_bits(op, x[:2], y[:2]), fault=fault)


def _sum(x: Range, y: Range, sign: int, fault: int | None, ranges: Ranges) -> Range:
    least, most = (y.low, y.high) if sign > 0 else (-y.high, -y.low)
    low, high, offset = x.low + least, x.high + most, x.offset + sign * y.offset
    if not y.terms:
        return Range(low, high, x.terms, offset, fault, None if y.offset else x.support)
    if not x.terms:
        support = None if x.offset else y.support
        return Range(low, high, _scaled(y.terms, sign), offset, fault, support)
    weights = dict(x.terms)
    for node, weight in y.terms:
        weights[node] = weights.get(node, 0) + sign * weight
    terms = tuple(sorted(term for term in weights.items() if term[1]))
    if len(weights) < len(x.terms) + len(y.terms):
        parts = [intervals.times(ranges[node][:2], (weight, weight)) for node, weight in terms]
        low = max(low, offset + sum(part[0] for part in parts))
        high = min(high, offset + sum(part[1] for part in parts))
    support, first, second = None, x.support, y.support
    if first and second and first.terms == second.terms:
        support = Support(first.terms, min(first.low, second.low), max(first.high, second.high))
        if first.high < second.low or second.high < first.low:
            low, high = max(low, min(x.low, least, 0)), min(high, max(x.high, most, 0))
    return Range(low, high, terms, offset, fault, support)


def _is_part_of(whole: Range, part: Node, ranges: Ranges) -> bool:
    """Whether `part` divides, shifts or masks `whole`, and so is no larger."""
    if part.op not in _SHRINKING or not all(read in ranges for read in part.reads):
        return False
    x, y = (ranges[read] for read in part.reads)
    return (x.terms, x.offset) == (whole.terms, whole.offset) and min(x.low, y.low) >= 0


def _product(x: Range, y: Range, fault: int | None) -> Range:
    if (x.is_settled and not x.offset) or (y.is_settled and not y.offset):
        return Range(0, 0)
    if x.terms and (x.terms, x.offset) == (y.terms, y.offset):
        return Range(*intervals.squared(x[:2]), fault=fault, support=x.support)
    low, high = intervals.times(x[:2], y[:2])
    if not x.terms:
        x, y = y, x
    if not y.terms:
        terms = _scaled(x.terms, y.offset) if y.offset else ()
        return Range(low, high, terms, x.offset * y.offset, fault, x.support)
    first, second = x.support, y.support
    if first and second and first.terms == second.terms:
        both = Support(first.terms, max(first.low, second.low), min(first.high, second.high))
        return Range(low, high, (), 0, fault, both)
    support = min(filter(None, (first, second)), key=lambda s: s.high - s.low, default=None)
    return Range(low, high, (), 0, fault, support)


def _selected(condition: Range, x: Range, y: Range) -> Range:
    if condition.low == condition.high:
        chosen = x if condition.low else y
        return chosen if condition.fault is None else chosen._replace(fault=condition.fault)
    fault = next((each.fault for each in (condition, x, y) if each.fault is not None), None)
    support = condition.support if y.low == y.high == 0 else None
    return Range(min(x.low, y.low), max(x.high, y.high), (), 0, fault, support)


def _scaled(terms: Terms, factor: int) -> Terms:
    return terms if factor == 1 else tuple([(node, weight * factor) for node, weight in terms])
