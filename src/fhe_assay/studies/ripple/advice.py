"""`assay advise lookup`: the cheapest table for a function, and its time on tfhe-rs."""

import math
from collections.abc import Iterator
from functools import cache
from statistics import median

import numpy as np

from fhe_assay.advice.api import Adviser, Costs, Fact, LookupQuestion, Option
from fhe_assay.schema.base import validated
from fhe_assay.studies.ripple.cost import KEY_GB, RADIX_BACKEND
from fhe_assay.studies.ripple.problem import MAX_PRECISION_BITS, Problem
from fhe_assay.studies.ripple.search import EXHAUSTIVE_INPUTS, Candidate, Setting, search
from fhe_assay.system.errors import InputError
from fhe_assay.workload.security import worst

_PRECISIONS_TRIED = 3
_REDUCTIONS = ((None, None), ("auto", None), (None, "auto"), ("auto", "auto"))


def lookup(question: LookupQuestion) -> Adviser:
    problems = _precisions(question)
    kinds: dict[object, list[Setting]] = {}
    for symmetry, tails in _REDUCTIONS:
        settings = [_setting(question, problem, symmetry, tails) for problem in problems]
        kinds.setdefault((settings[0].window.symmetry, settings[0].window.tails), settings)
    candidates = search(kinds.values())
    return lambda costs: [_option(question, candidate, costs) for candidate in candidates]


@cache
def rounding_error(problem: Problem) -> float:
    """The most that the function moves when an input is rounded to the nearest fixed-point one."""
    grid = problem.grid
    codes = grid.encode(problem.probes())
    # A jump hides between two probes, so the steepest gaps are probed again.
    while (gaps := np.diff(codes)).max() > 1:
        slopes = np.abs(np.diff(problem(grid.decode(codes)))) / gaps
        steepest = np.argsort(-slopes)[:8]
        if gaps[steepest].max() == 1:
            break
        finer = np.linspace(codes[steepest], codes[steepest + 1], 257).round().astype(np.int64)
        codes = np.union1d(codes, finer)
    x, (low, high) = grid.decode(codes), problem.domain
    beside = np.array([x - grid.step / 2, x + grid.step / 2])
    # The outermost fixed-point numbers also stand for the rest of the domain.
    beside[0, 0], beside[1, -1] = low, np.nextafter(high, low)
    beside = np.clip(beside, low, high)
    return float(np.abs(problem(beside) - problem(x)).max())


def _allowance(question: LookupQuestion, problem: Problem) -> float:
    return rounding_error(problem) if question.precision_bits is None else 0.0


def _problem(question: LookupQuestion, precision_bits: int) -> Problem:
    given = question.model_dump(include={"function", "domain"})
    return validated(Problem, given | {"precision_bits": precision_bits}, "lookup")


def _valid_problems(question: LookupQuestion, precisions: range) -> Iterator[Problem]:
    for precision_bits in precisions:
        try:
            yield _problem(question, precision_bits)
        except InputError:
            continue


def _precisions(question: LookupQuestion) -> list[Problem]:
    """The lowest precisions at which rounding leaves some error to the table, likeliest first."""
    if question.precision_bits is not None:
        return [_problem(question, question.precision_bits)]
    lowest = min(max(math.floor(-math.log2(question.max_error)), 0), MAX_PRECISION_BITS)
    roomy: list[Problem] = []
    cramped: list[Problem] = []
    for problem in _valid_problems(question, range(lowest, MAX_PRECISION_BITS + 1)):
        has_room = question.max_error - rounding_error(problem) >= problem.grid.step / 2
        (roomy if has_room else cramped).append(problem)
        if len(roomy) == _PRECISIONS_TRIED:
            break
    if roomy:
        return roomy[1:] + roomy[:1]
    if cramped:
        # At a jump, more precision only costs.
        least = min(rounding_error(p) + p.grid.step for p in cramped)
        return [next(p for p in cramped if rounding_error(p) + p.grid.step <= 1.1 * least)]
    coarser = next(_valid_problems(question, range(lowest - 1, -1, -1)), None)
    return [coarser or _problem(question, lowest)]


def _setting(
    question: LookupQuestion, plain: Problem, symmetry: str | None, tails: str | None
) -> Setting:
    budget, step = question.max_error - _allowance(question, plain), plain.grid.step
    # Evaluating a tail may add a step to its error.
    tail_error = float(f"{0.9 * (budget - step):.2g}") if tails and budget > 2 * step else None
    update = {"symmetry": symmetry, "tails": tails, "tail_error": tail_error}
    return Setting(plain.model_copy(update=update), budget)


def _option(question: LookupQuestion, candidate: Candidate, costs: Costs) -> Option:
    problem, window = candidate.setting.problem, candidate.setting.window
    is_full = candidate.method == "quantized" and candidate.lookup.table.low_bits == 0
    variant = "full" if is_full else candidate.method
    rows = [
        r
        for r in costs("lookup")
        if r.backend == RADIX_BACKEND and "unit_seconds" in r.result.metrics
    ]
    # The model errs alike on one variant, so its own records predict it best.
    rows = [row for row in rows if row.variant == variant] or rows
    units = [row.metric("unit_seconds").value for row in rows]
    rounding = question.max_error - candidate.setting.budget
    reductions = ["symmetry"] * bool(window.symmetry) + ["tails"] * bool(
        problem.tails and window.tails
    )
    facts: dict[str, Fact] = {
        "table_bits": candidate.bits,
        "precision_bits": problem.precision_bits,
        "reductions": "+".join(reductions) or "none",
        "error_bound": candidate.error + rounding,
        "bootstraps": round(candidate.cost.units),
        "memory_bytes": round((KEY_GB + candidate.cost.table_gb) * 1e9),
    }
    params = problem.model_dump(mode="json", exclude_defaults=True)
    params |= {"precision_bits": problem.precision_bits, "table_bits": candidate.bits}
    return Option(
        variant,
        RADIX_BACKEND,
        worst(row.security for row in rows) or "library-claimed",
        facts,
        {"workload": "lookup", "params": params, "rounds": 3},
        "lookup.yaml",
        seconds=candidate.cost.seconds(median(units)) if units else None,
        work=candidate.cost.units,
        objection="" if candidate.excess <= 0 else f"its error is {facts['error_bound']:.3g}",
        shortfall=max(candidate.excess, 0),
        notes=list(_notes(question, candidate)),
    )


def _notes(question: LookupQuestion, candidate: Candidate) -> Iterator[str]:
    if question.precision_bits is None:
        yield "Error bounds include rounding the input to fixed point."
        if candidate.setting.budget <= 0:
            yield "That alone is too much. If the inputs are fixed-point, give --precision-bits."
    if candidate.method == "bior-fused" and candidate.lookup.table.low_bits == 0:
        yield "This bior-fused table has a cell for every input, so it interpolates nothing."
    if candidate.setting.problem.grid.count > EXHAUSTIVE_INPUTS:
        yield (
            f"Above {EXHAUSTIVE_INPUTS:,} inputs, errors are taken on that many, "
            "and at the ends of the cells."
        )
