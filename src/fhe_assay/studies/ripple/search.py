"""Searches methods, table sizes, precisions and reductions for lookups that meet an error."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from fhe_assay.studies.ripple.cost import Cost, lookup_cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import MAX_TABLE_BITS, Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import UnavailableError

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
EXHAUSTIVE_INPUTS = 1 << 21


@dataclass(frozen=True)
class Setting:
    """A precision with its reductions, and the error that is left for the table."""

    problem: Problem
    budget: float

    @cached_property
    def window(self) -> Window:
        return Window.of(self.problem)

    @property
    def input_bits(self) -> int:
        return self.window.signal().bits


@dataclass(frozen=True)
class Candidate:
    setting: Setting
    method: str
    lookup: Lookup
    error: float

    @classmethod
    def build(cls, setting: Setting, method: str, bits: int) -> "Candidate | None":
        try:
            lookup = Lookup.build(setting.problem, method, bits)
        except UnavailableError:
            return None
        return cls(setting, method, lookup, lookup.errors(_SEARCH_SAMPLES).max_error)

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
        meeting = (_verified(candidate) for candidate in tried if candidate.excess <= 0)
        if best := next((candidate for candidate in meeting if candidate.excess <= 0), None):
            found.append(best)
    return found or [_verified(c) for c in sorted(nearest, key=lambda c: c.rank)[:1]]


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
        lacking = math.log2(candidate.error / max(setting.budget, setting.problem.grid.step))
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


def _verified(candidate: Candidate) -> Candidate:
    """Scored on far more inputs than the search could afford."""
    error = candidate.lookup.errors(EXHAUSTIVE_INPUTS).max_error
    return replace(candidate, error=max(error, candidate.error))
