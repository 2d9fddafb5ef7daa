"""What an expert would use without bridging: a bootstrapped library's own integers."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Row, geometric_mean, missing
from fhe_assay.studies.bridging.exhibits._common import latency, only, worded

RADIX = "radix"
OUTDATED = "radix's record predates its use of the library's look-ups"


def is_outdated(row: Row) -> bool:
    """Stored runs with no `tuning` timed these two programs entry by entry, which is slower."""
    is_look_up = row.params["program"] in ("fib", "pks")
    return row.variant == RADIX and is_look_up and "tuning" not in row.params


def same_benchmark(results: Results, row: Row) -> Results:
    return results.select(**{key: row.params[key] for key in ("program", "width", "signed")})


def gain_over_radix(results: Results, tuned: Row) -> Estimate:
    """In latency, which is the time for one value on both sides."""
    rival = only(same_benchmark(results, tuned).select(variant=RADIX))
    if any(map(is_outdated, rival)):
        return missing(OUTDATED)
    return latency(rival, RADIX) / tuned.metric("evaluate_cpu")


def mean_gain(results: Results, gains: dict[str, Estimate]) -> Estimate:
    """Always of the same cells, so that it means the same in every run."""
    names = results.facts.get("cells_against_radix", ())
    if absent := [name for name in names if name not in gains]:
        return missing(f"the mean needs {', '.join(absent)} on both sides")
    return geometric_mean(gains[name] for name in names).noted(f"of {', '.join(names)}")


def finding(results: Results, gains: dict[str, Estimate], backend: Label) -> str:
    """Of the gains over `radix`, by circuit."""
    if not gains:
        return ""
    slower = ", ".join(name for name, gain in gains.items() if gain.value < 1) or "none"
    cells = f"Of the cells that radix also ran, bridged-tuned on {backend} is slower on {slower}. "
    if (mean := mean_gain(results, gains)).missing:
        return cells
    return (
        f"For one value, radix integers take {worded(mean)} times as long as bridged-tuned, as a "
        f"geometric mean of {', '.join(results.facts['cells_against_radix'])}. {cells}"
    )
