"""For a question, the cheapest table of each method, at the precisions that can serve."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
from pydantic import ValidationError

from fhe_assay.advice.api import LookupQuestion
from fhe_assay.formulas.enclosure import Enclosure
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.schema.base import validated
from fhe_assay.studies.ripple.batched import MOST_BFV_INDEX_BITS, bfv_plan
from fhe_assay.studies.ripple.bound import on_fixed_point, on_reals
from fhe_assay.studies.ripple.detect import find_tails
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import MAX_PRECISION_BITS, NotFiniteError, Problem
from fhe_assay.studies.ripple.search import LONG_FORMULA, Candidate, Goal, Setting, Way, search
from fhe_assay.system.errors import InputError

OUT_OF_WORK = "the proof reached its limit of work"
_PRECISIONS_TRIED = 3
# Algorithm 1 costs about this much for each input bit, with the least table behind it.
_REDUCTION_UNITS_A_BIT = 4


def _bfv_units(lookup: Lookup) -> float:
    plan = bfv_plan(lookup.table)
    return plan.units if plan else math.inf


_FUSED, _TUNED = Way("bior-fused", order=2), Way("haar-tuned", order=1)
_SLOPE = Way("bior-slope", order=2, trades_bits=True, most_bits=20)
_BATCHED = [
    Way(method, order, _bfv_units, MOST_BFV_INDEX_BITS)
    for method, order in (("bior", 2), ("haar", 1))
]


@dataclass(frozen=True)
class Tables:
    problem: Problem
    """Plain, at the lowest precision that could serve."""
    radix: list[Candidate]
    """If no table of any kind meets the error, the nearest one."""
    batched: list[Candidate]


def find_tables(question: LookupQuestion) -> Tables:
    goal = Goal(_enclosure(question), question.max_error)
    if question.scheme == "ckks":
        return Tables(_first_problem(question), [], [])
    problems = _precisions(question, goal.function)
    plain = [_setting(goal, problem, None, tails=False) for problem in problems]
    radix, nearest = ([], []) if question.scheme == "bfv" else _on_radix(goal, problems, plain)
    batched = []
    if question.scheme != "tfhe" and (radix or question.scheme):
        # BFV pays for every bit of the result, so only the lowest precisions can win.
        lowest = sorted(plain, key=lambda setting: setting.problem.precision_bits)[:2]
        searched = [search([lowest[::-1]], way) for way in _BATCHED]
        batched = [found for found, _ in searched if found and math.isfinite(found.units)]
    if not radix and not batched:
        radix = sorted(nearest, key=lambda candidate: candidate.rank)[:1]
    return Tables(_first_problem(question), radix, batched)


def _on_radix(
    goal: Goal, problems: list[Problem], plain: list[Setting]
) -> tuple[list[Candidate], list[Candidate]]:
    """Those that are proved to meet the error, and each search's nearest."""
    found: dict[Way, Candidate] = {}
    nearest: list[Candidate] = []

    def best_units() -> float:
        return min((candidate.units for candidate in found.values()), default=math.inf)

    def look(kinds: list[list[Setting]], way: Way) -> None:
        proved, closest = search(kinds, way, best_units())
        nearest.extend(filter(None, [closest]))
        if proved and (way not in found or proved.units < found[way].units):
            found[way] = proved

    for way in (_FUSED, _TUNED):
        look([plain], way)
    if best_units() > _REDUCTION_UNITS_A_BIT * plain[0].input_bits:
        kinds = _reduced(goal, problems)
        for way in (_FUSED, _TUNED):
            look(kinds, way)
    # The library's own operations, for comparison, where ours have shown the way.
    if _FUSED in found:
        look([[found[_FUSED].setting]], _SLOPE)
    stock = [found[_TUNED].on_the_library()] if _TUNED in found else []
    return [*found.values(), *stock], nearest


def _reduced(goal: Goal, problems: list[Problem]) -> list[list[Setting]]:
    """Each kind of reduction that the function has, at each precision."""
    kinds: dict[object, list[Setting]] = {}
    # Looking for a symmetry evaluates the formula millions of times.
    symmetries = [None] if problems[0].formula.size > LONG_FORMULA else [None, "auto"]
    for symmetry, tails in product(symmetries, (False, True)):
        first = _setting(goal, problems[0], symmetry, tails)
        kind = first.window.symmetry, first.window.tails
        if first.window.reduced and kind not in kinds:
            kinds[kind] = [first, *(_setting(goal, p, symmetry, tails) for p in problems[1:])]
    return list(kinds.values())


def _first_problem(question: LookupQuestion) -> Problem:
    if question.precision_bits is None:
        return _first_valid(question)
    return _problem(question, question.precision_bits)


def _enclosure(question: LookupQuestion) -> Enclosure:
    error = min(max(question.max_error, 2.0**-MAX_PRECISION_BITS), 1)
    problem = _first_problem(question)
    if question.precision_bits is not None:
        function = on_fixed_point(problem, min(error, problem.grid.step))
    else:
        function = on_reals(problem.formula, *problem.domain, error)
    if not np.isfinite(function.radii).all():
        cause = "it may have a pole or no value there"
        cause += "" if function.finished else f", or be too intricate, as {OUT_OF_WORK}"
        raise InputError(
            f"no bound can be proved for function {question.function!r} near {place(function)}: "
            f"{cause}. Narrow the domain or, if the inputs are fixed-point, give --precision-bits"
        )
    return function


def place(function: Enclosure) -> str:
    return f"x = {round(function.loosest, 9) + 0.0:g}"


def _landmarks(problem: Problem, function: Enclosure) -> Codes:
    """The input codes nearest to the enclosure's landmarks."""
    grid = problem.grid
    return grid.encode(np.clip(function.landmarks(), *grid.decode([0, grid.count - 1])))


def _rounding_error(problem: Problem, function: Enclosure) -> float:
    """How far rounding an input moves the function, as sampled. It only steers the search."""
    if function.step:
        return 0.0
    grid, x = problem.grid, function.landmarks()
    nearest = np.clip(np.rint(x / grid.step) * grid.step, *grid.decode([0, grid.count - 1]))
    beside = np.clip([x, nearest - grid.step / 2, nearest + grid.step / 2], *problem.domain)
    with np.errstate(invalid="ignore"):
        moves = np.abs(problem.formula(beside) - problem.formula(nearest))
    return float(np.nanmax(moves, initial=function.radii.max()))


def _given(question: LookupQuestion, precision_bits: int) -> dict[str, object]:
    return question.model_dump(include={"function", "domain"}) | {"precision_bits": precision_bits}


def _problem(question: LookupQuestion, precision_bits: int) -> Problem:
    return validated(Problem, _given(question, precision_bits), "lookup")


def _valid_problems(question: LookupQuestion, precisions: Iterable[int]) -> Iterator[Problem]:
    for precision_bits in precisions:
        try:
            yield Problem.model_validate(_given(question, precision_bits))
        except ValidationError as error:
            # No other precision takes a pole away, and looking for one is slow.
            cause = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(cause, NotFiniteError):
                raise cause from None


def _lowest_precision(question: LookupQuestion) -> int:
    return min(max(math.floor(-math.log2(question.max_error)), 0), MAX_PRECISION_BITS)


def _first_valid(question: LookupQuestion) -> Problem:
    """At the lowest precision that could serve, or else a coarser one; or its fault is raised."""
    lowest = _lowest_precision(question)
    precisions = [*range(lowest, MAX_PRECISION_BITS + 1), *range(lowest - 1, -1, -1)]
    return next(_valid_problems(question, precisions), None) or _problem(question, lowest)


def _precisions(question: LookupQuestion, function: Enclosure) -> list[Problem]:
    """The lowest precisions at which rounding leaves some error to the table, likeliest first."""
    if question.precision_bits is not None:
        return [_problem(question, question.precision_bits)]
    first = _first_valid(question)
    if function.radii.max() > question.max_error:
        # At a jump, or where the proof gave up, more precision only costs.
        return [first]
    # With half a step, the least that rounding the result costs.
    least = {
        bits: _rounding_error(first.model_copy(update={"precision_bits": bits}), function)
        + 2.0 ** -(bits + 1)
        for bits in range(first.precision_bits, MAX_PRECISION_BITS + 1)
    }
    with_room = (bits for bits, error in least.items() if error <= question.max_error)
    if roomy := list(islice(_valid_problems(question, with_room), _PRECISIONS_TRIED)):
        return roomy[1:] + roomy[:1]
    best = next(_valid_problems(question, sorted(least, key=least.__getitem__)))
    nearly = (bits for bits, error in least.items() if error <= 1.1 * least[best.precision_bits])
    return [next(_valid_problems(question, nearly))]


def _setting(goal: Goal, plain: Problem, symmetry: str | None, tails: bool) -> Setting:
    grid, landmarks = plain.grid, np.unique(_landmarks(plain, goal.function))
    budget = goal.max_error - _rounding_error(plain, goal.function)
    found = None
    if tails:
        # Evaluating a tail may add a step to its error.
        tail_error = 0.9 * (budget - grid.step) if budget > 2 * grid.step else None
        x = np.union1d(plain.probes(), grid.decode(landmarks))
        found = find_tails(plain.model_copy(update={"tail_error": tail_error}), x)
    problem = plain.model_copy(
        update={"symmetry": symmetry, "tails": found, "round_to_nearest": True}
    )
    return Setting(goal, problem, budget, landmarks)
