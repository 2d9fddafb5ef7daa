"""What several of the study's exhibits read from a cell: the cases of one circuit and ring."""

from dataclasses import replace

from fhe_assay.exhibits.api import Estimate, Results, Row, missing
from fhe_assay.exhibits.grid import Cell, worded_estimate

VARIANTS = ("bit-level", "bridged", "bridged-tuned")
MEAN = "geometric mean"

# All but the limits, which decide only whether a circuit is run or modelled.
_CELL = (
    *("backend", "workload", "program", "width", "signed", "plain_modulus", "ring_degree"),
    *("entries", "narrow_index", "dataset", "threads"),
)


def papers_library_first(results: Results) -> Results:
    """A figure plots its table's first backend, whichever was measured last. Widths rise."""

    def order(row: Row) -> tuple[bool, str, int]:
        is_other = row.backend != results.facts.get("backend")
        return is_other, row.params.get("program", ""), row.params.get("width", 0)

    return replace(results, rows=sorted(results, key=order))


def cases(results: Results) -> list[Results]:
    return [group for _, group in results.groups("case")]


def cells(results: Results) -> list[Results]:
    """A cell may have two cases: one that models it in several rounds, and one long run."""
    return [group for _, group in results.groups(*_CELL)]


def only(results: Results) -> Results:
    """The first cell, where several thread counts or data sets would do."""
    return next(iter(cells(results)), results)


def benchmarks(results: Results) -> Results:
    """Those in the run's largest ring. Smaller ones only check the models."""
    circuits = results.select(workload="circuit")
    return circuits.select(ring_degree=max(circuits.values("ring_degree"), default=0))


def metric(cell: Results, variant: str, name: str) -> Estimate:
    """From the variant's most telling case: a wrong answer, else a run, else the model."""

    def rank(row: Row) -> tuple[bool, bool, bool]:
        return row.status != "wrong", row.status != "ok", row.result.basis != "measured"

    rows = cell.select(variant=variant).rows
    return min(rows, key=rank).metric(name) if rows else missing("not part of this run")


def latency(cell: Results, variant: str) -> Estimate:
    """Of one run of the circuit."""
    return metric(cell, variant, "evaluate_cpu")


def outcome(cell: Results, variant: str, name: str) -> Estimate:
    """A metric that only a run under encryption gives."""
    found = metric(cell, variant, name)
    is_modelled = found.missing and latency(cell, variant).basis == "modelled"
    return missing("modelled, not run") if is_modelled else found


def repeats(cell: Results, variant: str) -> float:
    count = metric(cell, variant, "repeats")
    return 1 if count.missing else count.value


def whole_time(cell: Results, variant: str, once: Estimate | None = None) -> Estimate:
    """Of a task that runs its circuit several times."""
    once, count = once or latency(cell, variant), repeats(cell, variant)
    how = "one run times the number of runs"
    return once if count == 1 else (once * count).modelled(how, exactly=True)


def whole_count(cell: Results, variant: str, name: str) -> Estimate:
    total = metric(cell, variant, f"total_{name}")
    return metric(cell, variant, name) if total.missing else total


def per_slot(cell: Results, variant: str) -> Estimate:
    slots = metric(cell, variant, "slots")
    return latency(cell, variant) if slots.missing else latency(cell, variant) / slots.value


def short_cell(estimate: Estimate) -> Cell:
    """With three digits, where a table would write a large ratio out."""
    is_large = estimate.unit != "s" and estimate.value >= 1000
    value = float(f"{estimate.value:.3g}") if is_large else estimate.value
    return worded_estimate(replace(estimate, value=value))


def worded(estimate: Estimate) -> str:
    """For a caption or a note, with its basis."""
    return short_cell(estimate).with_marks


def worded_range(estimates: list[Estimate]) -> str:
    ordered = sorted(estimates, key=lambda each: each.value)
    return " to ".join(dict.fromkeys(map(worded, (ordered[0], ordered[-1]))))


def known(estimates: list[Estimate]) -> list[Estimate]:
    return [each for each in estimates if not each.missing]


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
            narrow = ", narrow index" if params.get("narrow_index") else ""
            return f"denylist of {params['entries']:,}{narrow}"
        case other:
            return other
