"""Deciding whether a circuit's results are those of plain integers, for all declared inputs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from math import inf, prod

import numpy as np

from fhe_assay.circuits.exactness.cases import Split, cases, narrowed_nearby, split_at
from fhe_assay.circuits.exactness.evaluation import Column, evaluate
from fhe_assay.circuits.exactness.extremes import Extremes
from fhe_assay.circuits.exactness.graph import Graph, Op
from fhe_assay.circuits.exactness.ranges import Facts, Range, Ranges, range_of

# The effort is counted and not timed, so that every machine gives the same verdict.
_MOST_RANGES = 1_000_000
_MOST_VALUES = 40_000_000
_VALUES_FOR_A_RANGE = 100
_VALUES_AT_ONCE = 1 << 14
_TRIALS = 64


@dataclass(frozen=True)
class Example:
    """Inputs, all in range, for which a result is wrong."""

    inputs: list[int]


@dataclass(frozen=True)
class Unproved:
    """A node whose range was not shown to be safe, though no example was found."""

    node: int
    operand: Range


class _OutOfEffort(Exception):
    pass


def analyse(graph: Graph, facts: Facts, nearby: bool = False) -> dict[int, Range]:
    """The range of every node that a result needs."""
    ranges: dict[int, Range] = {}
    extremes = Extremes(graph.nodes)
    for number in graph.needed_by(graph.results):
        ranges[number] = found = range_of(number, graph.nodes, ranges, facts)
        if nearby:
            op, reads, _ = graph.nodes[number]
            if op is Op.SUB and found.low < 0 and extremes.in_order(reads[1], reads[0]):
                ranges[number] = found._replace(low=0)
                ranges[number] = range_of(number, graph.nodes, ranges, facts)
            narrowed_nearby(number, graph.nodes, ranges)
    return ranges


def decide(graph: Graph) -> Example | Unproved | None:
    """None is a proof. Each stage is more precise than the one before, and dearer."""
    ranges = analyse(graph, {})
    doubted = any(ranges[result].fault is not None for result in graph.results)
    # Trials also meet any value that is too large for the plain program to compute.
    if not doubted and all(found.high - found.low < inf for found in ranges.values()):
        return None
    if example := _failing(graph, list(ranges), _trials(graph), graph.results):
        return example
    return _Search(graph, analyse(graph, {}, nearby=True)).run() if doubted else None


def _bounds(graph: Graph) -> list[tuple[int, ...]]:
    return [node.numbers[:2] for node in graph.nodes if node.op is Op.INPUT]


def _trials(graph: Graph) -> dict[int, Column]:
    """Whole arguments at their bounds, then single values, then values between the bounds."""
    rng, bounds, inputs = np.random.default_rng(0), _bounds(graph), dict[int, Column]()
    quarter, whole = _TRIALS // 4, 1 << 62
    for shape in graph.outline.shapes.values():
        together = np.array([1, 0, *rng.integers(2, size=quarter)]) * whole
        for _ in range(prod(shape)):
            apart = rng.integers(2, size=quarter) * whole
            shares = np.concatenate([together, apart, rng.integers(whole, size=2 * quarter)])
            low, high = bounds[len(inputs)]
            inputs[len(inputs)] = low + (shares.astype(object) * (high - low) + whole // 2) // whole
    return inputs


def _failing(
    graph: Graph, order: list[int], inputs: Mapping[int, Column], results: list[int]
) -> Example | None:
    wrong = np.logical_or.reduce([value.wrong for value in evaluate(graph, order, inputs, results)])
    if not wrong.any():
        return None
    column = wrong.argmax()
    bounds = enumerate(_bounds(graph))
    return Example([inputs[n][column] if n in inputs else low for n, (low, _) in bounds])


class _Search:
    """Takes cases apart until none is in doubt, or tries every input where they are few."""

    def __init__(self, graph: Graph, ranges: Ranges) -> None:
        self._graph, self._nodes, self._ranges = graph, graph.nodes, ranges
        self._ranges_left = _MOST_RANGES + 20 * len(ranges)
        self._values_left = _MOST_VALUES

    def run(self) -> Example | Unproved | None:
        # Results that read other inputs are searched apart, or their cases would multiply.
        groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for result in dict.fromkeys(self._graph.results):
            if self._ranges[result].fault is not None:
                order = self._graph.needed_by([result])
                groups[tuple(n for n in order if self._nodes[n].op is Op.INPUT)].append(result)
                self._ranges_left -= len(order) // 10
                if self._ranges_left < 0:
                    return self._unproved(result)
        for inputs, results in groups.items():
            try:
                if example := self._decide(inputs, results):
                    return example
            except _OutOfEffort:
                return self._unproved(results[0])
        return None

    def _unproved(self, result: int) -> Unproved:
        node = self._ranges[result].fault
        assert node is not None
        return Unproved(node, self._ranges[self._nodes[node].reads[-1]])

    def _decide(self, inputs: tuple[int, ...], results: list[int]) -> Example | None:
        order = self._graph.needed_by(results)
        sizes = [self._nodes[n].numbers[1] - self._nodes[n].numbers[0] + 1 for n in inputs]
        values = prod(sizes) * len(order)
        if values > self._values_left:
            return self._by_cases(inputs, results, order, self._ranges_left)
        try:
            return self._by_cases(inputs, results, order, values // _VALUES_FOR_A_RANGE)
        except _OutOfEffort:
            self._values_left -= values
        tried = (
            self._every_input(inputs, sizes, n) for n in range(0, prod(sizes), _VALUES_AT_ONCE)
        )
        found = (_failing(self._graph, order, batch, results) for batch in tried)
        return next(filter(None, found), None)

    def _every_input(
        self, inputs: tuple[int, ...], sizes: list[int], start: int
    ) -> dict[int, Column]:
        rest, batch = np.arange(start, min(start + _VALUES_AT_ONCE, prod(sizes))), {}
        for number, size in zip(inputs, sizes, strict=True):
            rest, digit = np.divmod(rest, size)
            batch[number] = digit.astype(object) + self._nodes[number].numbers[0]
        return batch

    def _by_cases(
        self, inputs: tuple[int, ...], results: list[int], order: list[int], effort: int
    ) -> Example | None:
        stop = max(0, self._ranges_left - effort)
        start: tuple[Ranges, Facts] = ({number: self._ranges[number] for number in order}, {})
        waiting = [iter([start])]
        while waiting:
            if (case := next(waiting[-1], None)) is None:
                waiting.pop()
                continue
            ranges, facts = case
            if not (live := self._in_doubt(results, ranges)):
                continue
            split = self._split(live, ranges)
            if split is None:
                # The doubt no longer depends on any input, but whether the case arises does.
                live, split = order, self._halves(inputs, ranges)
                point = {n: np.array([ranges[n].low], object) for n in inputs}
                if example := _failing(self._graph, order, point, results):
                    return example
            self._ranges_left -= 2 * len(live) + (len(order) + len(facts)) // 16
            if self._ranges_left < stop:
                raise _OutOfEffort
            if split:
                waiting.append(self._cases(split, live, ranges, facts))
        return None

    def _cases(
        self, split: Split, live: list[int], ranges: Ranges, facts: Facts
    ) -> Iterator[tuple[Ranges, Facts]]:
        for narrowed, assumed in cases(split, live, self._nodes, ranges, facts):
            yield {**ranges, **narrowed}, assumed

    def _in_doubt(self, results: list[int], ranges: Ranges) -> list[int]:
        """The nodes on which the results that may be wrong still depend, operands first.

        Each term of a sum comes whole before the next, so that cases settle one term at a time.
        """
        live: list[int] = []
        seen: set[int] = set()
        waiting = [(result, False) for result in results if ranges[result].fault is not None]
        while waiting:
            number, is_ready = waiting.pop()
            if is_ready:
                live.append(number)
            elif number not in seen and not ranges[number].is_settled:
                seen.add(number)
                op, reads, _ = self._nodes[number]
                if op is Op.SELECT and ranges[reads[0]].is_settled:
                    reads = (reads[1 if ranges[reads[0]].low else 2],)
                waiting += [(number, True), *[(read, False) for read in reversed(reads)]]
        return live

    def _split(self, live: list[int], ranges: Ranges) -> Split | None:
        inputs = tuple(number for number in live if self._nodes[number].op is Op.INPUT)
        # A comparison decides more than an input's bit does.
        computed = (number for number in live if self._nodes[number].reads)
        splits = (split_at(number, self._nodes, ranges) for number in chain(computed, inputs))
        return next(filter(None, splits), None) or self._halves(inputs, ranges)

    def _halves(self, inputs: tuple[int, ...], ranges: Ranges) -> Split | None:
        widest = max(inputs, key=lambda n: ranges[n].high - ranges[n].low, default=None)
        if widest is None or ranges[widest].low == ranges[widest].high:
            return None
        middle = (ranges[widest].low + ranges[widest].high) // 2
        return widest, [(middle + 1, inf), (-inf, middle)]
