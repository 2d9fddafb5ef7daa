"""`assay advise lookup`: the cheapest table for a function, and its time on radix integers."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice, product
from statistics import median

import numpy as np
from pydantic import ValidationError

from fhe_assay.advice.api import Adviser, Costs, Fact, LookupQuestion, Option, advised_backends
from fhe_assay.formulas.enclosure import Enclosure, enclose
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.schema.base import validated
from fhe_assay.studies.ripple.bound import SHARPNESS, on_fixed_point
from fhe_assay.studies.ripple.cost import RadixCosts
from fhe_assay.studies.ripple.detect import find_tails
from fhe_assay.studies.ripple.problem import MAX_PRECISION_BITS, NotFiniteError, Problem
from fhe_assay.studies.ripple.search import LONG_FORMULA, Candidate, Goal, Setting, search
from fhe_assay.system.digits import rounded_up
from fhe_assay.system.errors import InputError
from fhe_assay.workload.security import worst

_CALIBRATION = "lookup.yaml"
_PRECISIONS_TRIED = 3
_OUT_OF_WORK = "the proof reached its limit of work"


def lookup(question: LookupQuestion) -> Adviser:
    goal = Goal(_enclosure(question), question.max_error)
    problems = _precisions(question, goal.function)
    kinds: dict[object, list[Setting]] = {}
    # Looking for a symmetry evaluates the formula millions of times.
    is_long = problems[0].formula.size > LONG_FORMULA
    for symmetry, tails in product((None,) if is_long else (None, "auto"), (False, True)):
        settings = [_setting(goal, problem, symmetry, tails) for problem in problems]
        kinds.setdefault((settings[0].window.symmetry, settings[0].window.tails), settings)
    candidates = search(kinds.values())
    return lambda costs: [
        _option(question, candidate, backend, costs)
        for backend in advised_backends(_CALIBRATION, costs("lookup"))
        for candidate in candidates
    ]


def _enclosure(question: LookupQuestion) -> Enclosure:
    error = min(max(question.max_error, 2.0**-MAX_PRECISION_BITS), 1)
    if question.precision_bits is not None:
        problem = _problem(question, question.precision_bits)
        function = on_fixed_point(problem, min(error, problem.grid.step))
    else:
        problem = _first_valid(question)
        function = enclose(problem.formula, *problem.domain, error * SHARPNESS)
    if not np.isfinite(function.radii).all():
        cause = "it may have a pole or no value there"
        cause += "" if function.finished else f", or be too intricate, as {_OUT_OF_WORK}"
        raise InputError(
            f"no bound can be proved for function {question.function!r} near {_place(function)}: "
            f"{cause}. Narrow the domain or, if the inputs are fixed-point, give --precision-bits"
        )
    return function


def _place(function: Enclosure) -> str:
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
    problem = plain.model_copy(update={"symmetry": symmetry, "tails": found})
    return Setting(goal, problem, budget, landmarks)


def _option(question: LookupQuestion, candidate: Candidate, backend: str, costs: Costs) -> Option:
    problem, window = candidate.setting.problem, candidate.setting.window
    is_full = candidate.method == "quantized" and candidate.lookup.table.low_bits == 0
    variant = "full" if is_full else candidate.method
    rows = [
        r for r in costs("lookup") if r.backend == backend and "unit_seconds" in r.result.metrics
    ]
    # The model errs alike on one variant, so its own records predict it best.
    rows = [row for row in rows if row.variant == variant] or rows
    units = [row.metric("unit_seconds").value for row in rows]
    reductions = ["symmetry"] * bool(window.symmetry) + ["tails"] * bool(
        problem.tails and window.tails
    )
    facts: dict[str, Fact] = {
        "table_bits": candidate.bits,
        "precision_bits": problem.precision_bits,
        "reductions": "+".join(reductions) or "none",
        "error_bound": candidate.bound,
        "bootstraps": round(candidate.cost.units),
        "memory_bytes": round((RadixCosts().key_gb + candidate.cost.table_gb) * 1e9),
    }
    params = problem.model_dump(mode="json", exclude_defaults=True)
    params |= {"precision_bits": problem.precision_bits, "table_bits": candidate.bits}
    return Option(
        variant,
        backend,
        worst(row.security for row in rows) or "library-claimed",
        facts,
        {"workload": "lookup", "params": params, "rounds": 3},
        _CALIBRATION,
        seconds=candidate.cost.seconds(median(units)) if units else None,
        work=candidate.cost.units,
        objection="" if candidate.passes else f"its error bound is {rounded_up(candidate.bound)}",
        shortfall=max(candidate.bound - question.max_error, 0),
        notes=list(_notes(candidate)),
    )


def _notes(candidate: Candidate) -> Iterator[str]:
    goal = candidate.setting.goal
    function = goal.function
    if function.step:
        yield "Error bounds are proved for every fixed-point input of the domain."
    else:
        yield "Error bounds are proved for every real input, its rounding to fixed point included."
    if candidate.method == "bior-fused":
        yield (
            "bior-fused extracts its index once for all its lookups, at about a third of the "
            "library's cost a bit. That is engineering, which the other methods could have too."
        )
    if candidate.method.startswith("bior") and candidate.lookup.table.low_bits == 0:
        yield (
            f"This {candidate.method} table has a cell for every input, so it interpolates "
            "nothing, and still pays for two entries."
        )
    if goal.cut_short:
        yield "The search reached its limit of work, so a better table may exist."
    if candidate.passes:
        return
    if not function.finished:
        yield f"The bound may be far above the true error: {_OUT_OF_WORK}. Narrow the domain."
    elif function.radii.max() > max(goal.max_error, 2.0**-MAX_PRECISION_BITS):
        yield f"The function jumps, or has no close bound, near {_place(function)}."
    if candidate.setting.budget <= 0 and function.finished and not function.step:
        yield "Rounding alone is too much. If the inputs are fixed-point, give --precision-bits."
