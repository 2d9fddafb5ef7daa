"""Searches table sizes, precisions and reductions for a lookup that meets an error.

Sampled errors steer the search. Only a proved bound lets a lookup pass.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from fhe_assay.formulas.enclosure import Enclosure
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple.bound import error_bound
from fhe_assay.studies.ripple.cost import lookup_cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import MAX_TABLE_BITS, Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import StepTable, UnavailableError
from fhe_assay.studies.ripple.wavelets import WHOLE_BITS

_FIRST_BITS = 8
# Larger tables are slow to build, so one is tried only if it might win.
_QUICK_BITS = 18
# No other precision is tried for a lookup that costs this many times the best, or that has this
# many times the error.
_PRECISION_GAIN, _PRECISION_REACH = 1.25, 4
# An error that falls by fewer bits than this with a bit of the table has stalled.
_STALLED = 0.3
_SEARCH_SAMPLES = 1 << 13
_PROOFS_A_METHOD = 6
# In operations on one number. Only half of it goes into bettering a table that looks good enough.
_MAX_WORK = 3e9
LONG_FORMULA = 100
_WORK_AN_INPUT = 20
_WORK_A_FUSED_BIT = 8


def _radix_units(lookup: Lookup) -> float:
    return lookup_cost(lookup).units


@dataclass(frozen=True)
class Way:
    """A method on one kind of library."""

    method: str
    order: int
    """By how many bits its error falls with a bit of the table, on a smooth function."""
    units: Callable[[Lookup], float] = _radix_units
    most_bits: int = MAX_TABLE_BITS
    trades_bits: bool = False
    """A table larger than the error needs may be cheaper, as it leaves fewer bits to multiply."""


@dataclass(eq=False)
class Goal:
    """The error to meet on an enclosed function, and the work that has gone into it."""

    function: Enclosure
    max_error: float
    work: float = 0
    looks_met: bool = False
    cut_short: bool = False

    def spend(self, work: float) -> bool:
        """False if that much is not left. The first table is always built."""
        if self.work and self.work + work > _MAX_WORK / (2 if self.looks_met else 1):
            self.cut_short = True
            return False
        self.work += work
        return True


@dataclass(frozen=True, eq=False)
class Setting:
    """A precision with its reductions, and the error that is left for the table."""

    goal: Goal
    problem: Problem
    budget: float
    landmarks: Codes
    """Inputs that evenly spread samples could miss."""

    @cached_property
    def window(self) -> Window:
        return Window.of(self.problem)

    @property
    def input_bits(self) -> int:
        return self.window.signal().bits

    def work(self, method: str, bits: int) -> float:
        """Roughly what it takes to build a table."""
        inputs = (1 << min(self.input_bits, max(bits + 1, WHOLE_BITS))) + len(self.landmarks)
        products = (self.input_bits - bits) << bits if method == "bior-fused" else 0
        size = self.problem.formula.size
        # A long formula's work is nearly all its own, and may be that of slow functions.
        formula = size * (3 if size > LONG_FORMULA else 1)
        return inputs * (formula + _WORK_AN_INPUT) + products * _WORK_A_FUSED_BIT


@dataclass(frozen=True)
class Candidate:
    setting: Setting
    way: Way
    lookup: Lookup
    error: float
    """Sampled, on fixed-point inputs."""
    twin: "Candidate | None" = None
    """Another with the same results, whose proof serves."""

    @classmethod
    def build(cls, setting: Setting, way: Way, bits: int) -> "Candidate | None":
        if not setting.goal.spend(setting.work(way.method, bits)):
            return None
        try:
            lookup = Lookup.build(setting.problem, way.method, bits)
        except UnavailableError:
            return None
        spread = lookup.errors(_SEARCH_SAMPLES).max_error
        error = lookup.absolute_errors(setting.landmarks).max(initial=spread)
        setting.goal.looks_met |= bool(error <= setting.budget)
        return cls(setting, way, lookup, float(error))

    @cached_property
    def bound(self) -> float:
        if self.twin:
            return self.twin.bound
        return error_bound(self.lookup, self.setting.goal.function)

    @property
    def passes(self) -> bool:
        return self.bound <= self.setting.goal.max_error

    @property
    def bits(self) -> int:
        return self.lookup.table.index_bits

    @property
    def excess(self) -> float:
        return self.error - self.setting.budget

    @cached_property
    def units(self) -> float:
        return self.way.units(self.lookup)

    @property
    def rank(self) -> tuple[float, float]:
        return max(self.excess, 0), self.units

    def resized(self, bits: int) -> "Candidate | None":
        return Candidate.build(self.setting, self.way, bits)

    def units_at(self, bits: int) -> float:
        """Roughly its cost with another size of table, without building that."""
        table = replace(self.lookup.table, index_bits=bits, low_bits=self.setting.input_bits - bits)
        return lookup_cost(replace(self.lookup, table=table)).units

    def on_the_library(self) -> "Candidate":
        """A `haar-tuned` table, by the library's own lookup."""
        lookup = replace(self.lookup, table=StepTable(**vars(self.lookup.table)))
        return replace(self, way=replace(self.way, method="haar"), lookup=lookup, twin=self)


def search(
    kinds: list[list[Setting]], way: Way, to_beat: float = math.inf
) -> tuple[Candidate | None, Candidate | None]:
    """The cheapest lookup that is proved to meet the error, and the nearest by its samples.

    Each of `kinds` holds one kind of reduction at several precisions, the likeliest first.
    """
    tried = sorted(_explore(kinds, way, to_beat), key=lambda candidate: candidate.rank)
    promising = [candidate for candidate in tried if candidate.excess <= 0]
    return _cheapest_proved(promising), next(iter(tried), None)


def _cheapest_proved(promising: list[Candidate]) -> Candidate | None:
    """One whose samples misled gives its place to a table as much larger as its bound asks for."""
    for _ in range(_PROOFS_A_METHOD):
        if not promising:
            break
        best = min(promising, key=lambda candidate: candidate.units)
        if best.passes:
            return best
        best.setting.goal.looks_met = False
        promising = [candidate for candidate in promising if candidate is not best]
        lacking = math.log2(best.bound / best.setting.goal.max_error) / best.way.order
        bits = math.ceil(min(best.bits + lacking, best.setting.input_bits, best.way.most_bits))
        if bits > best.bits and (larger := best.resized(bits)):
            promising.append(larger)
    return None


def _explore(kinds: list[list[Setting]], way: Way, to_beat: float) -> Iterator[Candidate]:
    """Effort goes where it can change the winner; a distant runner-up gets one precision."""
    starts = [_smallest(kind[0], way, _FIRST_BITS, to_beat) for kind in kinds]
    ranked = sorted(
        ((start, kind[1:]) for start, kind in zip(starts, kinds, strict=True) if start),
        key=lambda entry: entry[0].rank,
    )
    for place, (start, other_precisions) in enumerate(ranked):
        yield start
        if place and start.excess > 0:
            continue
        yield from _cheaper_with_more_bits(start)
        best = start
        is_near = start.error <= _PRECISION_REACH * start.setting.goal.max_error
        if is_near if start.excess > 0 else start.units <= _PRECISION_GAIN * to_beat:
            for setting in other_precisions:
                to_beat = min(to_beat, best.units) if best.excess <= 0 else to_beat
                if other := _smallest(setting, way, best.bits, to_beat):
                    best = min(best, other, key=lambda candidate: candidate.rank)
                    yield other
        if best.excess <= 0:
            to_beat = min(to_beat, best.units)


def _smallest(setting: Setting, way: Way, bits: int, to_beat: float) -> Candidate | None:
    """The smallest table that meets the budget or, if none is found, the best one tried."""
    most = min(setting.input_bits, way.most_bits)
    candidate = Candidate.build(setting, way, min(bits, most, _QUICK_BITS))
    failing, before = 0, None
    while candidate and candidate.excess > 0 and candidate.bits < most:
        failing, wanted = candidate.bits, _wanted_bits(candidate, before)
        if failing < _QUICK_BITS < wanted:
            wanted = _QUICK_BITS
        bits = min(wanted, most)
        hopeless = setting.budget <= 0 or (wanted > most and most < setting.input_bits)
        if hopeless and most < _QUICK_BITS:
            break
        if bits > _QUICK_BITS and (hopeless or candidate.units_at(bits) >= to_beat):
            break
        if (larger := candidate.resized(bits)) is None:
            break
        before, candidate = candidate, larger
    while candidate and candidate.excess <= 0 and failing + 1 < candidate.bits <= _QUICK_BITS:
        smaller = candidate.resized(candidate.bits - 1)
        if smaller is None or smaller.excess > 0:
            break
        candidate = smaller
    return candidate


def _wanted_bits(candidate: Candidate, before: Candidate | None) -> int:
    """The size that should meet the budget, by how the error has fallen since a smaller table."""
    setting, order = candidate.setting, float(candidate.way.order)
    step = setting.problem.grid.step
    if before:
        seen = math.log2(before.error / max(candidate.error, step / 4))
        seen /= candidate.bits - before.bits
        if seen < _STALLED and candidate.error < 2 * step:
            # Only rounding is left, and a cell for every input has the least of it.
            return setting.input_bits
        if seen >= _STALLED and candidate.bits >= _QUICK_BITS:
            order = min(order, seen)
    lacking = math.log2(max(candidate.error / max(setting.budget, step), 1))
    return candidate.bits + max(1, math.ceil(lacking / order))


def _cheaper_with_more_bits(start: Candidate) -> Iterator[Candidate]:
    """Costs go by digits of two bits, so the index grows by whole digits of the input."""
    if start.excess > 0 or not start.way.trades_bits:
        return
    best, input_bits = start, start.setting.input_bits
    first = start.bits + 2 - (input_bits - start.bits) % 2
    for bits in range(first, min(input_bits, _QUICK_BITS) + 1, 2):
        other = start.resized(bits)
        if other is None or other.rank >= best.rank:
            return
        best = other
        yield other
