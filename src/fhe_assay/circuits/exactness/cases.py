"""Narrowing ranges by taking apart the cases of a comparison, of a bit or of an input."""

from collections.abc import Iterator, MutableMapping
from math import inf

from fhe_assay.circuits.exactness.graph import Node, Op
from fhe_assay.circuits.exactness.intervals import Bound, Interval
from fhe_assay.circuits.exactness.ranges import (
    Facts,
    Impossible,
    Range,
    Ranges,
    Terms,
    oriented,
    range_of,
)

Split = tuple[int, list[Interval]]
"""A node, and intervals that between them hold all its values."""

_NEARBY_NODES = 24
_NEARBY_SPLITS = 3
_NARROWING_DEPTH = 4
_GUARDED = (Op.ADD, Op.SUB, Op.MUL, Op.SELECT, Op.DIV, Op.MOD, Op.OR)


def split_at(number: int, nodes: list[Node], ranges: Ranges) -> Split | None:
    """The cases that decide a comparison or a bit; nothing for other nodes."""
    op, reads, _ = nodes[number]
    if ranges[number][:2] != (0, 1):
        return None
    if op is Op.IS_NEGATIVE:
        return reads[0], [(-inf, -1), (0, inf)]
    if op is Op.IS_ZERO:
        return reads[0], [(0, 0), (-inf, -1), (1, inf)]
    return (number, [(0, 0), (1, 1)]) if op in (Op.INPUT, Op.AND, Op.XOR) else None


def cases(
    split: Split, order: list[int], nodes: list[Node], ranges: Ranges, facts: Facts
) -> Iterator[tuple[dict[int, Range], Facts]]:
    """For each case that can arise, the narrower ranges of the nodes in `order`, and its facts."""
    number, parts = split
    # The nodes read their operands, and the nodes in those operands' sums.
    read = {each for node in order for each in (node, *nodes[node].reads)}
    read |= {term for each in read for term, _ in ranges[each].terms}
    known = {each: ranges[each] for each in read}
    for low, high in parts:
        assumed, narrowed = dict(facts), dict(known)
        try:
            _assume(number, low, high, nodes, ranges, assumed, _NARROWING_DEPTH)
            for node in order:
                narrowed[node] = range_of(node, nodes, narrowed, assumed)
        except Impossible:
            continue
        yield narrowed, assumed


def narrowed_nearby(number: int, nodes: list[Node], ranges: MutableMapping[int, Range]) -> None:
    """Narrow a node by the conditions just before it, as in `select(a > b, a - b, b - a)`."""
    found = ranges[number]
    is_flag = found.fault is None and found.low >= 0 and found.high <= 1
    if nodes[number].op not in _GUARDED or found.is_settled or is_flag:
        return
    nearby, paths_meet = [number], False
    for node in nearby:
        for read in nodes[node].reads:
            if read in nearby:
                paths_meet = True
            elif len(nearby) < _NEARBY_NODES and not ranges[read].is_settled:
                nearby.append(read)
    if not paths_meet:
        return
    splits = [split for node in nearby if (split := split_at(node, nodes, ranges))]
    for split in splits[:_NEARBY_SPLITS]:
        each = [case[number] for case, _ in cases(split, sorted(nearby), nodes, ranges, {})]
        low, high = min(case.low for case in each), max(case.high for case in each)
        fault = next((case.fault for case in each if case.fault is not None), None)
        if low == high:
            found = Range(low, high, (), int(low), fault)
        elif (low, high) != found[:2]:
            # Its parts no longer tell its range, so it stands for itself in later sums.
            found = Range(low, high, ((number, 1),), 0, fault, found.support)
        ranges[number] = found = found._replace(fault=fault)


def _assume(
    number: int,
    low: Bound,
    high: Bound,
    nodes: list[Node],
    ranges: Ranges,
    facts: dict[Terms, Interval],
    depth: int,
) -> None:
    """Add that a node lies within these bounds, and what follows for its operands."""
    known = ranges[number]
    if low <= known.low and known.high <= high:
        return
    if high < known.low or known.high < low:
        raise Impossible
    _bound(((number, 1),), low, high, facts)
    terms, least, most = oriented(known.terms, low - known.offset, high - known.offset)
    _bound(terms, least, most, facts)
    if [weight for _, weight in terms] == [1, -1]:
        (x, _), (y, _) = terms
        _order(x, y, most, facts)
        _order(y, x, -least, facts)
    op, reads, _ = nodes[number]
    implied: list[Interval] = [(low, high)] if op is Op.FIT else []
    if op in (Op.ADD, Op.SUB):
        (a, b), (c, d) = (ranges[read][:2] for read in reads)
        if op is Op.ADD:
            implied = [(low - d, high - c), (low - b, high - a)]
        else:
            implied = [(low + c, high + d), (a - high, b - low)]
    for read, bounds in zip(reads, implied if depth else (), strict=False):
        _assume(read, *bounds, nodes, ranges, facts, depth - 1)


def _order(x: int, y: int, most: Bound, facts: dict[Terms, Interval]) -> None:
    """From x − y ≤ most, bound p − q wherever p − x and y − q are bounded."""
    if most == inf:
        return
    before: dict[int, Bound] = {x: 0}
    after: dict[int, Bound] = {y: 0}
    for terms, (low, high) in facts.items():
        if len(terms) == 2 and (terms[0][1], terms[1][1]) == (1, -1):
            first, second = terms[0][0], terms[1][0]
            for p, q, gap in ((first, second, high), (second, first, -low)):
                if q == x and gap < inf:
                    before[p] = gap
                if p == y and gap < inf:
                    after[q] = gap
    for p, up in before.items():
        for q, down in after.items():
            if p != q:
                terms = tuple(sorted(((p, 1), (q, -1))))
                _bound(*oriented(terms, -inf, up + most + down), facts)


def _bound(terms: Terms, low: Bound, high: Bound, facts: dict[Terms, Interval]) -> None:
    least, most = facts.get(terms, (low, high))
    facts[terms] = least, most = max(least, low), min(most, high)
    if least > most:
        raise Impossible
