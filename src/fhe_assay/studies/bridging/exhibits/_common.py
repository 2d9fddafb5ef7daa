"""What several of the study's exhibits read from a case."""

from dataclasses import replace

from fhe_assay.exhibits.api import Estimate, Results, Row, missing

VARIANTS = ("bit-level", "bridged", "bridged-tuned")


def papers_library_first(results: Results) -> Results:
    """A figure plots its table's first backend, whichever was measured last."""
    papers = results.facts.get("backend")
    return replace(results, rows=sorted(results, key=lambda row: row.backend != papers))


def cases(results: Results) -> list[Results]:
    return [group for _, group in results.groups("case")]


def latency(case: Results, variant: str) -> Estimate:
    """Of one run of the circuit."""
    return case.metric("evaluate_cpu", variant=variant)


def outcome(case: Results, variant: str, name: str) -> Estimate:
    """A metric that only a run under encryption gives."""
    found = case.metric(name, variant=variant)
    is_modelled = found.missing and latency(case, variant).basis == "modelled"
    return missing("modelled, not run") if is_modelled else found


def repeats(case: Results, variant: str) -> float:
    count = case.metric("repeats", variant=variant)
    return 1 if count.missing else count.value


def whole_time(case: Results, variant: str) -> Estimate:
    """Of a task that runs its circuit several times."""
    once, count = latency(case, variant), repeats(case, variant)
    how = "one run times the number of runs"
    return once if count == 1 else (once * count).modelled(how, exactly=True)


def whole_count(case: Results, variant: str, name: str) -> Estimate:
    return case.metric(name, variant=variant) * repeats(case, variant)


def per_slot(case: Results, variant: str) -> Estimate:
    slots = case.metric("slots", variant=variant)
    return latency(case, variant) if slots.missing else latency(case, variant) / slots.value


def bridging_speed_up(bit_level: Results, bridged: Results) -> Estimate:
    """A library that sheds primes by itself is modelled on both sides, or on neither."""
    sides = ((bit_level, "bit-level"), (bridged, "bridged"))
    slow, fast = (latency(*side) for side in sides)
    like_for_like = [case.metric("full_modulus_cpu", variant=variant) for case, variant in sides]
    if "modelled" in (slow.basis, fast.basis) and not any(time.missing for time in like_for_like):
        slow, fast = like_for_like
    return slow / fast


def only(results: Results) -> Results:
    """The first case, where several thread counts or rings would do."""
    return next(iter(cases(results)), results)


def signedness(row: Row) -> str:
    return "signed" if row.params["signed"] else "unsigned"


def origin(row: Row) -> str:
    return row.get("dataset") or "generated"


def circuit_name(row: Row) -> str:
    params = row.params
    match row.case.workload:
        case "circuit":
            sign = "s" if params["signed"] else ""
            return f"{params['program'].upper()}-{params['width']}{sign}"
        case "denylist":
            return f"denylist of {params['entries']:,}"
        case other:
            return other
