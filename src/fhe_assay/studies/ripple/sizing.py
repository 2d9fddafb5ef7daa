"""`match_full`: each method's cheapest table that is as accurate as the full one."""

from bisect import bisect_left
from functools import cache, lru_cache
from math import inf

from fhe_assay.studies.ripple.cost import lookup_cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import UnavailableError

# Larger tables are tried until one costs this many times the best.
_GIVE_UP = 1.1


def matching_full(problem: Problem, method: str, samples: int, seed: int) -> Lookup:
    """It rounds to nearest, so that a stock table has that advantage as well as ours."""
    rounding = problem.model_copy(update={"round_to_nearest": True})
    target = _full_error(problem, samples, seed)
    return Lookup.build(rounding, method, _cheapest_bits(rounding, method, target, samples, seed))


@lru_cache(maxsize=16)
def _full_error(problem: Problem, samples: int, seed: int) -> float:
    return Lookup.build(problem, "full", 1).errors(samples, seed).mae


@lru_cache(maxsize=64)
def _cheapest_bits(problem: Problem, method: str, target: float, samples: int, seed: int) -> int:
    @cache
    def units(bits: int) -> float:
        try:
            lookup = Lookup.build(problem, method, bits)
        except UnavailableError:
            return inf
        return lookup_cost(lookup).units if lookup.errors(samples, seed).mae <= target else inf

    sizes = range(1, Window.of(problem).signal().bits + 1)
    accurate = sizes[bisect_left(sizes, True, key=lambda bits: units(bits) < inf) :]
    if not accurate:
        raise UnavailableError("no size of this table is as accurate as the full one")
    best = accurate[0]
    for bits in accurate[1:]:
        if _GIVE_UP * units(best) < units(bits) < inf:
            break
        best = min(best, bits, key=units)
    return best
