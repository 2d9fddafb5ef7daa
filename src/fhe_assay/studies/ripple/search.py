"""Searches methods, table sizes, precisions and reductions for lookups that meet an error.

Sampled errors steer the search. Only a proved bound lets a lookup pass.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from fhe_assay.formulas.enclosure import Enclosure
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple.bound import error_bound
from fhe_assay.studies.ripple.cost import Cost, lookup_cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import MAX_TABLE_BITS, Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import UnavailableError
from fhe_assay.studies.ripple.wavelets import WHOLE_BITS

# By how many bits each method's error falls with a bit of the table, on a smooth function.
# A `quantized` table with a cell for every input is the `full` one.
_ORDERS = {"bior-fused": 2, "bior": 2, "haar": 1, "quantized": 1}
_FIRST_BITS = 8
# Larger tables are slow to build, so one is tried only if it might win.
_QUICK_BITS = 18
# Beyond this, fetching an entry costs more than the shorter product saves.
_FETCHING_BITS = 20
# A lookup is given up if it costs this many times the best, before that step of the search.
_RESIZING_GAIN = 2
_PRECISION_GAIN = 1.25
_SEARCH_SAMPLES = 1 << 13
_PROOFS_A_METHOD = 6
# In operations on one number. Only half of it goes into bettering a table that looks good enough.
_MAX_WORK = 4.5e9
LONG_FORMULA = 100
_WORK_AN_INPUT = 20
_WORK_A_FUSED_BIT = 8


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
    method: str
    lookup: Lookup
    error: float
    """Sampled, on fixed-point inputs."""

    @classmethod
    def build(cls, setting: Setting, method: str, bits: int) -> "Candidate | None":
        if not setting.goal.spend(setting.work(method, bits)):
            return None
        try:
            lookup = Lookup.build(setting.problem, method, bits)
        except UnavailableError:
            return None
        spread = lookup.errors(_SEARCH_SAMPLES).max_error
        error = lookup.absolute_errors(setting.landmarks).max(initial=spread)
        setting.goal.looks_met |= bool(error <= setting.budget)
        return cls(setting, method, lookup, float(error))

    @cached_property
    def bound(self) -> float:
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
    def cost(self) -> Cost:
        return lookup_cost(self.lookup)

    @property
    def rank(self) -> tuple[float, float]:
        return max(self.excess, 0), self.cost.units

    def resized(self, bits: int) -> "Candidate | None":
        return Candidate.build(self.setting, self.method, bits)

    def units_at(self, bits: int) -> float:
        """Roughly its cost with another size of table, without building that."""
        table = replace(self.lookup.table, index_bits=bits, low_bits=self.setting.input_bits - bits)
        return lookup_cost(replace(self.lookup, table=table)).units


def search(settings: Iterable[list[Setting]]) -> list[Candidate]:
    """For each method the cheapest lookup that meets the error; if none does, the nearest one.

    Each list of `settings` holds one kind of reduction at several precisions, the likeliest first.
    """
    kinds = list(settings)
    found: list[Candidate] = []
    nearest: list[Candidate] = []
    for method in _ORDERS:
        to_beat = min((candidate.cost.units for candidate in found), default=math.inf)
        tried = sorted(_explore(kinds, method, to_beat), key=lambda candidate: candidate.rank)
        nearest += tried[:1]
        if best := _cheapest_proved([candidate for candidate in tried if candidate.excess <= 0]):
            found.append(best)
    return found or sorted(nearest, key=lambda candidate: candidate.rank)[:1]


def _cheapest_proved(promising: list[Candidate]) -> Candidate | None:
    """One whose samples misled gives its place to a table as much larger as its bound asks for."""
    for _ in range(_PROOFS_A_METHOD):
        if not promising:
            break
        best = min(promising, key=lambda candidate: candidate.cost.units)
        if best.passes:
            return best
        best.setting.goal.looks_met = False
        promising = [candidate for candidate in promising if candidate is not best]
        lacking = math.log2(best.bound / best.setting.goal.max_error) / _ORDERS[best.method]
        bits = math.ceil(min(best.bits + lacking, best.setting.input_bits, MAX_TABLE_BITS))
        if bits > best.bits and (larger := best.resized(bits)):
            promising.append(larger)
    return None


def _explore(kinds: list[list[Setting]], method: str, to_beat: float) -> Iterator[Candidate]:
    """Effort goes where it can change the winner; a distant runner-up gets one precision."""
    starts = [_smallest(kind[0], method, _FIRST_BITS, to_beat) for kind in kinds]
    ranked = sorted(
        ((start, kind[1:]) for start, kind in zip(starts, kinds, strict=True) if start),
        key=lambda entry: entry[0].rank,
    )
    for place, (start, other_precisions) in enumerate(ranked):
        yield start
        # Small plain tables are quick to build, and make the usual runners-up.
        quick = start.setting is kinds[0][0] and start.setting.input_bits <= _FETCHING_BITS
        behind = (place and start.excess > 0) or start.cost.units > _RESIZING_GAIN * to_beat
        if behind and not quick:
            continue
        larger = list(_cheaper_with_more_bits(start))
        yield from larger
        best = larger[-1] if larger else start
        if quick or best.excess > 0 or best.cost.units <= _PRECISION_GAIN * to_beat:
            for setting in other_precisions:
                if other := _smallest(setting, method, start.bits, to_beat):
                    yield from (other, *_cheaper_with_more_bits(other))
        if best.excess <= 0:
            to_beat = min(to_beat, best.cost.units)


def _smallest(setting: Setting, method: str, bits: int, to_beat: float) -> Candidate | None:
    """The smallest table that meets the budget or, if none is found, the best one tried."""
    most = min(setting.input_bits, MAX_TABLE_BITS)
    candidate = Candidate.build(setting, method, min(bits, most, _QUICK_BITS))
    failing = 0
    while candidate and candidate.excess > 0 and candidate.bits < most:
        failing = candidate.bits
        lacking = math.log2(
            max(candidate.error / max(setting.budget, setting.problem.grid.step), 1)
        )
        wanted = failing + max(1, math.ceil(lacking / _ORDERS[method]))
        if failing < _QUICK_BITS < wanted:
            wanted = _QUICK_BITS
        bits = min(wanted, most)
        hopeless = setting.budget <= 0 or (wanted > most and most < setting.input_bits)
        if bits > _QUICK_BITS and (hopeless or candidate.units_at(bits) >= to_beat):
            break
        if (larger := candidate.resized(bits)) is None:
            break
        candidate = larger
    while candidate and candidate.excess <= 0 and failing + 1 < candidate.bits <= _QUICK_BITS:
        smaller = candidate.resized(candidate.bits - 1)
        if smaller is None or smaller.excess > 0:
            break
        candidate = smaller
    return candidate


def _cheaper_with_more_bits(start: Candidate) -> Iterator[Candidate]:
    """A larger table leaves an interpolating method fewer bits to multiply.

    Costs go by digits of two bits, so sizes are tried in pairs, from both ends of the range.
    """
    if start.excess > 0 or _ORDERS[start.method] == 1:
        return
    top = min(start.setting.input_bits, _FETCHING_BITS)
    best, tried = start, {start.bits}
    for sizes in (range(start.bits + 1, top + 1), range(top, start.bits, -1)):
        misses = 0
        for bits in (bits for bits in sizes if bits not in tried):
            tried.add(bits)
            other = start.resized(bits)
            if other and other.rank < best.rank:
                best, misses = other, 0
                yield other
            elif (misses := misses + 1) == 2:
                break
