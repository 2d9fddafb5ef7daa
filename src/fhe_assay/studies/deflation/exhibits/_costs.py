"""Picks the cases that exhibits compare, and the unit costs that models are built from."""

import math
from dataclasses import replace

from fhe_assay.exhibits.api import Estimate, Results, Row, missing
from fhe_assay.studies.deflation.techniques import (
    BOOSTED_DEFLATION,
    ORDINARY_BOOTSTRAP,
    PAPER_RING_DEGREE,
)

SMALL_BOOTSTRAP = ("mod_raise", "coeffs_to_slots", "eval_mod")
# 24 bits: the most whole bytes within the 27 bits that are asked of a bootstrap.
BYTES_THAT_SURVIVE = 3
NOT_PRESCALED = "the ordinary bootstrap ran at the settings of boosted-deflation, not at its best"


def largest(results: Results) -> Results:
    """At most one row: the first at the largest ring degree."""
    rows = sorted(results, key=lambda row: -row.params["ring_degree"])
    return replace(results, rows=rows[:1])


def client(results: Results, backend: str, variant: str) -> Results:
    cases = results.select(workload="client", backend=backend, variant=variant, path="fastest")
    return largest(cases)


def clients(results: Results) -> list[tuple[str, str]]:
    """Each client backend with each variant that it ran."""
    cases = results.select(workload="client", path="fastest")
    return [key for key, group in cases.groups("backend", "variant") if has_run(group)]


def libraries(results: Results) -> list[str]:
    """The clients that have the conventional way too."""
    return [backend for backend, variant in clients(results) if variant == "plain"]


def reference_client(results: Results) -> str:
    return next(iter(libraries(results)), "")


def has_run(results: Results) -> bool:
    return any(row.status != "skipped" for row in results)


def offloads(results: Results, variant: str) -> Results:
    return results.select(workload="offload", function="polynomial", variant=variant)


def server(results: Results, backend: str, variant: str) -> Results:
    """The round trip of this backend or pair, or else of a pair in which it is the client."""
    cases = offloads(results, variant)
    own = [row for row in cases if row.backend == backend and row.status != "skipped"]
    paired = [row for row in cases if row.case.backends[0] == backend]
    return largest(replace(cases, rows=own or paired))


def reference_server(results: Results) -> str:
    """The first that runs an ordinary bootstrap too; models take their unit costs from it."""
    names = offloads(results, "boost").select(status="ok").values("backend")
    return str(next(iter(names + offloads(results, BOOSTED_DEFLATION).values("backend")), ""))


def is_handicapped(row: Row) -> bool:
    """An ordinary bootstrap by a server that takes no `prescale`."""
    ordinary = row.variant in ORDINARY_BOOTSTRAP and row.case.workload == "offload"
    return ordinary and row.status == "ok" and "prescale" not in row.result.metrics


def precision(row: Row, metric: str = "precision_bits") -> Estimate:
    return row.metric(metric).noted(NOT_PRESCALED if is_handicapped(row) else "")


def each(case: Results, metric: str) -> Estimate:
    """For one ciphertext."""
    return (case.metric(metric) / case.metric("ciphertexts")).in_unit(case.metric(metric).unit)


def overhead(case: Results) -> Estimate:
    """All that a server does to a ciphertext besides the function."""
    return each(case, "evaluate_cpu") - each(case, "function_cpu")


def small_bootstrap(case: Results) -> Estimate:
    first, *others = (each(case, f"{stage}_cpu") for stage in SMALL_BOOTSTRAP)
    return sum(others, first)


def ordinary_bootstrap(case: Results) -> Estimate:
    """Of a `boost` case."""
    return small_bootstrap(case) + each(case, "slots_to_coeffs_cpu")


def at_paper_size(seconds: Estimate, case: Results) -> Estimate:
    if not case.rows:
        return missing("not part of this run")
    degree = case.rows[0].params["ring_degree"]
    if degree == PAPER_RING_DEGREE:
        return seconds
    growth = PAPER_RING_DEGREE * 16 / (degree * math.log2(degree))
    scaled: Estimate = seconds * growth
    return scaled.modelled(f"scaled by N log N from N = {degree}")


def bootstrap_seconds(results: Results) -> Estimate:
    """One ordinary bootstrap at N = 2^16."""
    case = server(results, reference_server(results), "boost")
    return at_paper_size(ordinary_bootstrap(case), case)


def break_even(more_bytes: Estimate, more_seconds: Estimate) -> Estimate:
    """The link on which one way's further bytes take as long as the other's further work."""
    rate = (more_bytes / 1e6 / more_seconds).in_unit("MB/s")
    return rate.modelled("bytes saved over CPU time added, without the keys", exactly=True)


def counted(value: float, how: str) -> Estimate:
    return Estimate(float(value), "count").modelled(how)


def log_degree(case: Results) -> int | str:
    return int(case.rows[0].params["ring_degree"]).bit_length() - 1 if case.rows else ""
