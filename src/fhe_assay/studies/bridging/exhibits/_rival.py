"""What an expert would use without bridging: a bootstrapped library's own integers."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Row, geometric_mean
from fhe_assay.studies.bridging.exhibits._common import latency, only, worded

RADIX = "radix"


def same_benchmark(results: Results, row: Row) -> Results:
    return results.select(**{key: row.params[key] for key in ("program", "width", "signed")})


def gain_over_radix(results: Results, tuned: Row) -> Estimate:
    """In latency, which is the time for one value on both sides."""
    rival = only(same_benchmark(results, tuned).select(variant=RADIX))
    return latency(rival, RADIX) / tuned.metric("evaluate_cpu")


def finding(gains: dict[str, Estimate], backend: Label) -> str:
    """Of the gains over `radix`, by circuit."""
    if not gains:
        return ""
    slower = ", ".join(name for name, gain in gains.items() if gain.value < 1) or "none"
    return (
        f"For one value, radix integers take {worded(geometric_mean(gains.values()))} times as "
        f"long as bridged-tuned on {backend}, as a geometric mean over {len(gains)} of the cells; "
        f"ours is the slower on {slower}. "
    )
