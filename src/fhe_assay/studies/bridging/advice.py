"""`assay advise circuit`: a program's counts, depth, ring and time, for each variant."""

import math
from collections import defaultdict
from statistics import median

from fhe_assay.advice.api import Adviser, CircuitQuestion, Costs, Fact, Option, advised_backends
from fhe_assay.api import InputError, RlweKey, judge_keys
from fhe_assay.circuits import Op, ProgramError, WordType
from fhe_assay.schema.base import validated
from fhe_assay.studies.bridging.bfv import cost
from fhe_assay.studies.bridging.bfv.parameters import MARGIN_BITS
from fhe_assay.studies.bridging.exactness import Prover, require_same_function
from fhe_assay.studies.bridging.plan import STYLES, Plan, plan
from fhe_assay.studies.bridging.workloads.circuit import BENCHMARKS, CircuitParams, load_program

_CALIBRATION = "circuit.yaml"

Recorded = dict[tuple[int, cost.Unit], float]
"""Seconds for a gate, by ring degree and unit."""


def circuit(question: CircuitQuestion) -> Adviser:
    given = question.model_dump(mode="json", exclude_none=True)
    params = validated(CircuitParams, given, "circuit")
    source = params.program if params.program in BENCHMARKS else question.program
    if not isinstance(source, str) and not (source.is_file() and source.suffix == ".py"):
        raise InputError(f"'{source}' is no .py file, nor one of {', '.join(BENCHMARKS)}")
    plans: dict[str, Plan | str] = {}
    try:
        program = load_program(source, WordType(params.width, params.signed))
        prover = Prover(program)
        for variant, style in STYLES.items():
            try:
                prover.require_size(style, params.plain_modulus)
                prover.require_exact(style, params.plain_modulus)
                plans[variant] = accepted = plan(program, variant, params.plain_modulus)
                require_same_function(accepted.traced)
            except ProgramError as error:
                plans[variant] = str(error)
    except ProgramError as error:
        raise InputError(str(error)) from None
    faults = [planned for planned in plans.values() if isinstance(planned, str)]
    if len(faults) == len(plans):
        raise InputError(faults[-1])
    written: dict[str, object] = {"program": source, "width": params.width, "signed": params.signed}
    written |= {"plain_modulus": params.plain_modulus}

    def price(costs: Costs) -> list[Option]:
        backends = advised_backends(_CALIBRATION, costs("circuit"))
        recorded = {backend: _recorded(costs, backend) for backend in backends}
        return [
            Option(
                variant,
                backend,
                "",
                {},
                {},
                _CALIBRATION,
                objection="see below",
                notes=[f"{variant}: {planned}"],
            )
            if isinstance(planned, str)
            else _option(backend, variant, planned, written, recorded[backend])
            for backend in backends
            for variant, planned in plans.items()
        ]

    return price


def _recorded(costs: Costs, backend: str) -> Recorded:
    samples = defaultdict(list)
    for row in costs("circuit"):
        if row.backend == backend:
            for op, level, quadratic, square, seconds in row.details.get("unit_seconds", ()):
                degree = round(row.metric("ring_degree").value)
                samples[degree, cost.Unit(Op[op], level, quadratic, square)].append(seconds)
    return {key: median(seconds) for key, seconds in samples.items()}


def _unit_seconds(unit: cost.Unit, degree: int, recorded: Recorded) -> float:
    """As recorded or, failing that, scaled from the most similar gate that was."""

    def distance(key: tuple[int, cost.Unit]) -> tuple[object, ...]:
        other_degree, other = key
        size = abs(math.log(other.level / unit.level)) + abs(math.log(other_degree / degree))
        return other.op != unit.op, size + (other[2:] != unit[2:])

    nearest = min(recorded, key=distance)
    scale = cost.nominal_seconds(unit, degree) / cost.nominal_seconds(nearest[1], nearest[0])
    return recorded[nearest] * scale


def _option(
    backend: str, variant: str, planned: Plan, params: dict[str, object], recorded: Recorded
) -> Option:
    fit, ring, counts = planned.fit, planned.fit.ring, planned.counts
    facts: dict[str, Fact] = {
        "multiplications": counts.multiplications,
        "additions": counts.additions,
        "depth": counts.depth,
        "ring_degree": ring.degree,
        "slots": ring.slots,
        "spare_noise_bits": math.floor(fit.budget_bits),
        "memory_bytes": cost.peak_bytes(fit.circuit, ring),
    }
    seconds = None
    if recorded:
        units = {unit: _unit_seconds(unit, ring.degree, recorded) for unit in planned.units}
        seconds = cost.total_seconds(planned.units, units)
    # The check runs the circuit however long it takes, where the workload would model it.
    patience = "max_tuned_seconds" if STYLES[variant].tuned else "max_seconds"
    params = params | ({} if STYLES[variant].tuned else {"ring_degree": ring.degree})
    params[patience] = max(1200, 2 * math.ceil(planned.nominal_seconds))
    return Option(
        variant,
        backend,
        judge_keys([RlweKey(ring_degree=ring.degree, modulus_bits=sum(ring.prime_bits))])[0],
        facts,
        {"workload": "circuit", "params": params, "rounds": 3},
        _CALIBRATION,
        seconds=seconds,
        work=planned.nominal_seconds,
        objection="" if fit.decrypts else "too deep for the largest ring",
        shortfall=0 if fit.decrypts else MARGIN_BITS - fit.budget_bits,
        notes=[
            "Results are those of plain integers, as proved for all inputs in the declared ranges. "
            "A cast such as Word(v) wraps on plain integers too. "
            "One evaluation serves as many sets of inputs as there are slots."
        ],
    )
