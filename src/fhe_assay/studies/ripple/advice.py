"""`assay advise lookup`: tables and a polynomial for a function, timed for all its values.

All work is counted in the one unit of cost.py, so records of any method can time the others.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from fhe_assay.advice.api import Adviser, Fact, LookupQuestion, Option, calibrated_offers
from fhe_assay.analysis.results import Row
from fhe_assay.api import RlweKey, judge_keys
from fhe_assay.formulas.formula import Formula
from fhe_assay.schema.base import Security
from fhe_assay.studies.ripple import polynomial
from fhe_assay.studies.ripple.batched import bfv_plan
from fhe_assay.studies.ripple.ckks import Needs
from fhe_assay.studies.ripple.cost import RadixCosts, lookup_cost
from fhe_assay.studies.ripple.polynomial import POLYNOMIAL
from fhe_assay.studies.ripple.problem import MAX_PRECISION_BITS, MAX_VALUES, Problem
from fhe_assay.studies.ripple.search import Candidate
from fhe_assay.studies.ripple.table_search import OUT_OF_WORK, find_tables, place
from fhe_assay.studies.ripple.tables import UnavailableError
from fhe_assay.system.digits import rounded_up
from fhe_assay.workload.security import worst

_CALIBRATION = "lookup.yaml"
# A written study checks no more values than this one by one.
_MOST_CHECKED_SINGLY = 256
_FACTS = (
    *("scheme", "input_from", "table_bits", "precision_bits", "reductions", "degree"),
    *("ring_degree", "slots", "error_bound", "bootstraps", "memory_bytes"),
)
_EXACT = {"relu", "abs", "sign", "min", "max", "floor", "ceil", "where", "<", "<=", ">", ">="}
_EXACT_NOTE = (
    "TFHE integers have exact operations for relu, abs, min, max, comparisons and floor. They are "
    "cheaper than a table and are not compared here: if they make up your function, use them."
)


@dataclass(frozen=True)
class Plan:
    """An option before it has a backend and a time."""

    variant: str
    scheme: str
    security: Security
    facts: dict[str, Fact]
    params: dict[str, Any]
    units: float = math.inf
    """Of one evaluation, which serves `slots` values."""
    slots: int = 1
    why: str = ""
    objection: str = ""
    shortfall: float = 0
    notes: Sequence[str] = ()


def lookup(question: LookupQuestion) -> Adviser:
    tables = find_tables(question)
    plans = [*map(_on_radix, tables.radix), *map(_on_bfv, tables.batched)]
    if question.scheme in (None, "ckks"):
        plans.append(_polynomial(tables.problem, question.max_error))
    if _has_exact_operation(tables.problem.formula):
        plans = _with_exact_note(plans)
    return lambda costs: [
        _option(question, plan, backend, costs("lookup"))
        for plan in plans
        for backend in _backends(plan, costs("lookup"))
    ]


def _has_exact_operation(formula: Formula) -> bool:
    return formula.name in _EXACT or any(map(_has_exact_operation, formula.operands))


def _with_exact_note(plans: list[Plan]) -> list[Plan]:
    """Among the reasons for the recommendation or, where there will be none, in the notes."""
    if all(plan.objection for plan in plans):
        return [replace(plan, notes=[_EXACT_NOTE, *plan.notes]) for plan in plans]
    return [replace(plan, why=f"{plan.why} {_EXACT_NOTE}") for plan in plans]


def _scheme(variant: str, declared: str | None) -> str:
    return "ckks" if variant == POLYNOMIAL else declared or "tfhe"


def _backends(plan: Plan, rows: Sequence[Row]) -> list[str]:
    """The calibration's, and those that declare that they follow the study's models."""
    offers = [
        (backend, variant, offer.scheme)
        for backend, offer in calibrated_offers(_CALIBRATION).items()
        for variant in offer.variants
    ]
    offers += [(row.backend, row.variant, row.traits.scheme) for row in rows if row.traits.advised]
    fitting = (
        backend
        for backend, variant, declared in offers
        if _scheme(variant, declared) == plan.scheme
        and (variant == POLYNOMIAL) == (plan.variant == POLYNOMIAL)
    )
    # A declined polynomial is said once.
    return list(dict.fromkeys(fitting))[: None if math.isfinite(plan.units) else 1]


def _option(question: LookupQuestion, plan: Plan, backend: str, rows: Sequence[Row]) -> Option:
    timed = [row for row in rows if "unit_seconds" in row.result.metrics]
    alike = [row for row in timed if _scheme(row.variant, row.traits.scheme) == plan.scheme]
    own = [row for row in alike if row.backend == backend]
    # The model errs alike on one variant, so its own records predict it best.
    own = [row for row in own if row.variant == plan.variant] or own
    work = plan.units * -(-question.values // plan.slots) if math.isfinite(plan.units) else None
    units = [row.metric("unit_seconds").value for row in own or alike or timed]
    seconds = work * median(units) if work and units else None
    notes, borrowed = list(plan.notes), seconds is not None and not own
    if borrowed:
        lenders = " and ".join(dict.fromkeys(row.backend for row in alike or timed))
        notes.append(
            f"These runs have not timed {plan.scheme.upper()} on {backend}. Its time is rougher: "
            f"counted work, at the speed that {lenders} showed on the same machine."
        )
    checked = min(question.values, _MOST_CHECKED_SINGLY if plan.slots == 1 else MAX_VALUES)
    params = plan.params | ({"values": checked} if checked > 1 else {})
    # A batched method's keys turn on the function; the others' are on record.
    recorded = worst(row.security for row in own) if plan.slots == 1 else ""
    facts: dict[str, Fact] = dict.fromkeys(_FACTS)
    facts |= {"scheme": plan.scheme, "slots": plan.slots, **plan.facts}
    facts["input_from"] = "client" if plan.scheme == "bfv" else "either"
    return Option(
        plan.variant,
        backend,
        recorded or plan.security,
        facts,
        {"workload": "lookup", "params": params, "rounds": 3},
        _CALIBRATION,
        seconds=seconds,
        work=work,
        objection=plan.objection,
        shortfall=plan.shortfall,
        notes=notes,
        slots=plan.slots,
        why=plan.why,
        borrowed=borrowed,
    )


def _written(problem: Problem, **more: object) -> dict[str, Any]:
    given = problem.model_dump(mode="json", exclude_defaults=True)
    return given | {"precision_bits": problem.precision_bits} | more


def _verdict(ring_degree: int, modulus_bits: int) -> Security:
    return judge_keys([RlweKey(ring_degree=ring_degree, modulus_bits=modulus_bits)])[0]


def _polynomial(problem: Problem, max_error: float) -> Plan:
    try:
        fitted = polynomial.fit(problem, max_error, None)
        degree = fitted.series.degree
        chain, noise = fitted.chain(Needs.least(degree))
    except UnavailableError as error:
        facts: dict[str, Fact] = {"slots": None}
        return Plan(POLYNOMIAL, "ckks", "", facts, {}, objection=str(error), shortfall=math.inf)
    facts = {
        "degree": degree,
        "ring_degree": chain.ring_degree,
        "error_bound": fitted.bound + noise,
        "memory_bytes": round(chain.memory_gb * 1e9),
    }
    return Plan(
        POLYNOMIAL,
        "ckks",
        _verdict(chain.ring_degree, chain.modulus_bits),
        facts,
        _written(problem, max_error=max_error),
        chain.units(degree),
        chain.slots,
        why=f"A Chebyshev series of degree {degree} meets the error in {chain.levels} levels, and "
        f"one ciphertext holds {chain.slots:,} values.",
        notes=[
            "A polynomial's bound is proved for its fit, on every real input. It includes 32 "
            "standard deviations of noise. An input outside the domain can spoil every slot. On a "
            "value that the server computed, it needs its levels to spare."
        ],
    )


def _on_radix(candidate: Candidate) -> Plan:
    table, cost = _table(candidate), lookup_cost(candidate.lookup)
    memory_bytes = round((RadixCosts().key_gb + cost.table_gb) * 1e9)
    own: dict[str, Fact] = {"bootstraps": round(cost.units), "memory_bytes": memory_bytes}
    return replace(table, facts=table.facts | own)


def _table(candidate: Candidate) -> Plan:
    problem, window = candidate.setting.problem, candidate.setting.window
    used = {"symmetry": window.symmetry, "tails": problem.tails and window.tails}
    facts: dict[str, Fact] = {
        "table_bits": candidate.bits,
        "precision_bits": problem.precision_bits,
        "reductions": "+".join(name for name in used if used[name]) or "none",
        "error_bound": candidate.bound,
    }
    return Plan(
        candidate.way.method,
        "tfhe",
        "library-claimed",
        facts,
        _written(problem, table_bits=candidate.bits),
        candidate.units,
        why=f"A table of {candidate.bits} bits meets the error, at about {candidate.units:.0f} "
        "bootstraps for each value.",
        objection="" if candidate.passes else f"its error bound is {rounded_up(candidate.bound)}",
        shortfall=max(candidate.bound - candidate.setting.goal.max_error, 0),
        notes=list(_table_notes(candidate)),
    )


def _on_bfv(candidate: Candidate) -> Plan:
    table, ring = _table(candidate), bfv_plan(candidate.lookup.table)
    assert ring, "the search keeps only tables that a ring holds"
    own: dict[str, Fact] = {"ring_degree": ring.slots, "memory_bytes": round(ring.memory_gb * 1e9)}
    note = (
        "On BFV the client encrypts each index bit apart, so the server cannot look up a number "
        "that it computed itself. If it must, give --scheme tfhe or --scheme ckks."
    )
    return replace(
        table,
        scheme="bfv",
        security=_verdict(ring.slots, ring.modulus_bits),
        facts=table.facts | own,
        slots=ring.slots,
        why=f"A table of {candidate.bits} bits meets the error, and one batch holds "
        f"{ring.slots:,} values.",
        notes=[*table.notes, note],
    )


def _table_notes(candidate: Candidate) -> Iterator[str]:
    goal = candidate.setting.goal
    function = goal.function
    if function.step:
        yield "A table's bound is proved for every fixed-point input of the domain."
    else:
        yield "A table's bound is proved for every real input, with its rounding to fixed point."
    if goal.cut_short:
        yield "The search reached its limit of work, so a better table may exist."
    if candidate.passes:
        return
    if not function.finished:
        yield f"The bound may be far above the true error: {OUT_OF_WORK}. Narrow the domain."
    elif function.radii.max() > max(goal.max_error, 2.0**-MAX_PRECISION_BITS):
        yield f"The function jumps, or has no close bound, near {place(function)}."
    if candidate.setting.budget <= 0 and function.finished and not function.step:
        yield "Rounding alone is too much. If the inputs are fixed-point, give --precision-bits."
