"""Who is called fastest, on made-up records with round numbers."""

from dataclasses import replace

import pytest

from fhe_assay.exhibits.api import Figure, Results, Row
from fhe_assay.schema.record import Attempt, BackendBuild, Case, Machine, Series, VariantResult
from fhe_assay.studies.primitives.exhibits import comparison, matrix, slots, threads
from fhe_assay.studies.primitives.parameters import OperationParams
from fhe_assay.workload import catalog

TIGHT, LOOSE = (0.99, 1, 1.01), (0.7, 1, 1.4)


def row(backend, seconds, spread=TIGHT, *, on="here", security="128-bit", count=1, **more):
    params = OperationParams(**more.pop("params", {})).model_dump()
    fixed = {"rounds": 1, "long_once": False, "seed": 0, "sources": {}, "threads": count}
    case = Case(
        study="s", workload="operation", backends=[backend], variants=[], params=params, **fixed
    )
    build = BackendBuild(library=backend, **more.pop("build", {}))
    machine = Machine(label=on, cpu="", cores=2, memory_gb=1, system="")
    blank = {"started": "", "seconds": 1, "harness": "", "commit": "", "load": (0, 0)}
    attempt = Attempt(machine=machine, backends={backend: build}, **blank)
    time = Series(samples=[[seconds * each] for each in spread], unit="s", basis="measured")
    numbers = {name: n for name, n in ({"checked_depth": 4, "slots": 100} | more).items() if n}
    metrics = {
        name: Series(samples=[[n]], unit="s" if "wall" in name else "count", basis="measured")
        for name, n in numbers.items()
    } | {"evaluate_cpu": time, "evaluate_wall": time}
    result = VariantResult(status="ok", metrics=metrics, security=security)
    return Row(f"{backend}-{seconds}", case, "multiply", result, attempt)


def results(*rows):
    return Results("run", "quick", "primitives", rows)


@pytest.mark.parametrize(
    ("rival", "fastest"),
    [
        (row("b", 1), "b"),
        (row("b", 3.5), "a"),
        (row("b", 1.98), "undecided"),
        (row("b", 1.5, LOOSE), "undecided"),
        (row("b", 1, [1]), "undecided"),
        (row("b", 1, on="elsewhere"), "undecided"),
        (row("b", 1, security="below-128"), "a"),
        (row("b", 1, checked_depth=0), "a"),
        (row("b", 1, build={"built_by": "someone"}), "a"),
        (row("b", 1, build={"encrypts": False}), "a"),
    ],
)
def test_a_winner_needs_intervals_that_part_and_a_fair_time(rival, fastest):
    run = results(row("a", 2), rival, row("c", 4))
    assert matrix.tabulate(run).column("fastest") == [fastest]
    table = comparison.tabulate(run)
    assert table.column("backend", rank="fastest") == [fastest] * (fastest != "undecided")
    assert (f"{fastest} is fastest in 1" in table.caption) == (fastest != "undecided")


def test_no_bootstrap_is_called_fastest():
    run = results(*(replace(row(b, t), variant="bootstrap") for b, t in (("a", 1), ("b", 9))))
    assert "a" not in matrix.tabulate(run).column("fastest")


def test_times_at_other_parameters_are_no_rivals():
    table = matrix.tabulate(results(row("a", 1), row("b", 9, params={"scale_bits": 30})))
    assert len(table.distinct("setting")) == 2 and "fastest" not in table.columns


def test_the_real_primes_stand_beside_the_time():
    primes = {"modulus_bits": 170, "primes": 4, "special_bits": 120, "special_primes": 2}
    (cells,) = comparison.tabulate(results(row("a", 1, **primes))).rows
    assert (cells["modulus"], cells["special primes"]) == ("170 bits in 4", "120 bits in 2")


def test_time_for_a_slot_and_gains_from_threads():
    assert slots.tabulate(results(row("a", 2))).column("time a slot")[0].value == 0.02
    table = threads.tabulate(results(row("a", 2), row("a", 2.5, count=2, parallel_wall=1.25)))
    gains = [cell.value for heading, cell in table.rows[1].items() if "speed-up" in heading]
    assert gains == [0.8, 2]
    assert table.caption.startswith("a multiplies 2.0 times as fast on 2 threads, across")


@pytest.mark.parametrize("name", catalog.studies()["primitives"].exhibit_modules)
def test_an_exhibit_copes_with_no_case_and_with_one(name):
    exhibit = catalog.studies()["primitives"].exhibit_modules[name].load()
    assert exhibit.tabulate(results()).rows == []
    table = exhibit.tabulate(results(row("a", 1, build={"encrypts": False})))
    assert len(table.rows) == 1
    if hasattr(exhibit, "plot"):
        exhibit.plot(table, Figure())
