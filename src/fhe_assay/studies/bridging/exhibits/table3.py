"""Table 3: genotype imputation at three ring degrees."""

from typing import Any

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    missing,
    published,
)
from fhe_assay.studies.bridging.exhibits._common import (
    cells,
    latency,
    metric,
    only,
    origin,
    outcome,
    papers_library_first,
    repeats,
    whole_count,
    whole_time,
    worded,
)
from fhe_assay.studies.bridging.exhibits._gains import Gains, speed_up
from fhe_assay.studies.bridging.exhibits._plots import (
    cell,
    draw_published,
    draw_times,
    first_backend,
    write_values,
)
from fhe_assay.studies.bridging.plan import PAPER_RING_DEGREE

_COUNTS = ("additions", "multiplications", "subtractions")
_GAIN, _PAPERS = "gain", "paper's gain"


def _printed(results: Results, variant: str, degree: int) -> dict[str, Any]:
    rows = results.facts.get("table3", ())
    return next((row for row in rows if (row["variant"], row["n"]) == (variant, degree)), {})


def _batch(group: Results, variant: str, gains: Gains) -> Estimate:
    """A batch that ran for minutes tells a gate's cost better than the calibration's few gates."""
    time, bridged = latency(group, variant), latency(group, "bridged")
    if variant != "bit-level" or (time.basis, bridged.basis) != ("modelled", "measured"):
        return time
    scaled = bridged * gains.modelled(group)
    return time if scaled.missing else scaled.noted("the bridged batch times the modelled gain")


def _at(results: Results, degree: int) -> Results:
    """Counts and times do not depend on the panel, so the real one is only preferred."""
    run = results.select(workload="imputation", ring_degree=degree)
    usable = (each for each in cells(run) if set(each.values("status")) != {"skipped"})
    return next(usable, only(run))


def _batch_gain(results: Results, group: Results, gains: Gains) -> Estimate:
    """Over `bit-level` in the paper's ring, which is the only one that Table 3 gives it."""
    if group.values("ring_degree") == [PAPER_RING_DEGREE]:
        return gains.of(group)
    return speed_up(_at(results, PAPER_RING_DEGREE), group)


def _more_batches(results: Results, group: Results) -> float:
    return repeats(group, "bridged") / repeats(_at(results, PAPER_RING_DEGREE), "bit-level")


def _row(own: Results, group: Results, variant: str, gains: Gains) -> dict[str, Label | Estimate]:
    first = group.rows[0]
    degree = first.params["ring_degree"]
    papers = _printed(own, variant, degree)
    row: dict[str, Label | Estimate] = {"backend": first.backend, "data": origin(first)}
    row |= {"variant": variant, "n": degree, "depth": metric(group, variant, "depth")}
    for name in _COUNTS:
        row[name] = whole_count(group, variant, name)
        row[f"paper's {name}"] = published(papers.get(name))
    row["time"] = whole_time(group, variant, _batch(group, variant, gains))
    row["paper's time"] = time = published(papers.get("seconds"), "s")
    if variant == "bridged":
        row[_GAIN] = _batch_gain(own, group, gains) / _more_batches(own, group)
        baseline = _printed(own, "bit-level", PAPER_RING_DEGREE).get("seconds")
        row[_PAPERS] = (published(baseline, "s") / time).map(lambda gain: float(f"{gain:.3g}"))
    row["accuracy"] = outcome(group, variant, "accuracy")
    row["accuracy without tags"] = outcome(group, variant, "untagged_accuracy")
    return row


def _gains(table: Table, heading: str) -> dict[int, Estimate]:
    """By ring degree, on the first backend."""
    labels: dict[str, Label] = {"backend": first_backend(table), "variant": "bridged"}
    found = ((n, table.column(heading, n=n, **labels)) for n in table.distinct("n"))
    return {n: gain for n, gains in found for gain in reversed(gains) if not gain.missing}


def tabulate(results: Results) -> Table:
    gains = Gains(results)
    rows = [
        _row(own, group, variant, gains)
        for _, own in papers_library_first(results).groups("backend")
        for group in cells(own.select(workload="imputation"))
        for variant in group.values("variant")
    ]
    table = Table("", "", rows)
    found = ", ".join(f"{worded(gain)} at n = {n}" for n, gain in _gains(table, _GAIN).items())
    finding = f"On {first_backend(table)}, bridging gains {found}. " if found else ""
    return Table(
        "Table 3: p-Impute",
        f"{finding}Operations and CPU time for all batches; gains are over bit-level at n = 2^15. "
        "Accuracy is that of the decrypted genotypes of held-out samples, beside always guessing "
        "the commonest genotype.",
        rows,
        [
            "The table's size and the number of batches are fitted to the paper's bridged counts, "
            "so only the bit-level ones check the circuit.",
            "The paper's times are wall times on 24 threads, so only one ring's gains compare.",
            "A gain takes bit-level's time from the calibration, which gives it an interval.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    axes, ours = figure.subplots(), _gains(table, _GAIN)
    papers = [cell(table, _PAPERS, n=degree, variant="bridged") for degree in ours]
    draw_times(axes, [str(degree) for degree in ours], {"gain": list(ours.values())})
    draw_published(axes, [x + 0.25 for x in range(len(ours))], papers, f"{_PAPERS} (24 threads)")
    write_values(axes, list(ours.values()))
    axes.set(xlabel="ring degree with bridging", ylabel="times as fast as bit-level")
    add_legend(figure, columns=2)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    where, results = claim.where, results.select(backend=backend)
    group = _at(results, int(str(where["ring_degree"])))
    if not len(group):
        return None
    if "outcome" in where:
        return outcome(group, "bridged", str(where["outcome"]))
    if "variant" in where:
        return whole_count(group, str(where["variant"]), str(where["metric"]))
    gain = _on_threads(results, group, where["threads"])
    return gain if where["speed_up"] == "latency" else gain / _more_batches(results, group)


def _on_threads(results: Results, group: Results, threads: object) -> Estimate:
    """Many threads share a cache, which slows a large ring more than a small one."""
    slow = metric(_at(results, PAPER_RING_DEGREE), "bit-level", "evaluate_wall")
    timed = slow / metric(group, "bridged", "evaluate_wall")
    if results.select(workload="imputation").values("threads") == [threads] and not timed.missing:
        return timed
    return missing(f"it needs both sides timed on the paper's {threads} threads")
