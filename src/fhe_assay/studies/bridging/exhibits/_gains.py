"""The gain from bridging: the time of `bit-level` over that of `bridged`."""

from collections import defaultdict
from collections.abc import Iterator
from math import log

from fhe_assay.exhibits.api import Estimate, Results, missing
from fhe_assay.records.spread import of_model
from fhe_assay.studies.bridging.exhibits._common import cases, latency, metric


def speed_up(bit_level: Results, bridged: Results) -> Estimate:
    """A library that sheds primes by itself is modelled on both sides, or on neither."""
    sides = ((bit_level, "bit-level"), (bridged, "bridged"))
    slow, fast = (latency(*side) for side in sides)
    like_for_like = [metric(*side, "full_modulus_cpu") for side in sides]
    if "modelled" in (slow.basis, fast.basis) and not any(time.missing for time in like_for_like):
        slow, fast = like_for_like
    return slow / fast


def checks(results: Results) -> Iterator[tuple[Results, Estimate, Estimate]]:
    """The cases in which both sides were modelled and timed, with those two gains."""
    for case in cases(results):
        predicted, timed = _predicted(case), speed_up(case, case)
        if timed.basis == "measured" and not predicted.missing:
            yield case, predicted, timed


def timed_gain(cell: Results) -> Estimate:
    gains = (speed_up(case, case) for case in cases(cell))
    return next((gain for gain in gains if gain.basis == "measured"), missing("a side was not run"))


class Gains:
    """Both sides of a modelled gain have the same unit costs, so most of their error cancels.

    What is left is taken from the `checks`, as a time's error is from the times that were run.
    """

    def __init__(self, results: Results) -> None:
        self._errors: dict[str, list[float]] = defaultdict(list)
        for case, predicted, timed in checks(results):
            self._errors[case.rows[0].backend].append(log(timed.value / predicted.value))

    def of(self, cell: Results) -> Estimate:
        """One with an interval before one without, and then a measured before a modelled."""
        if not cell.rows or "wrong" in cell.values("status"):
            return speed_up(cell, cell)
        found = [timed_gain(cell), self.modelled(cell), speed_up(cell, cell)]
        return min(found, key=lambda gain: (gain.missing, gain.interval is None))

    def modelled(self, cell: Results) -> Estimate:
        if not (errors := self._errors[cell.rows[0].backend]):
            return missing("no case timed both sides")
        predicted = min(
            map(_predicted, cases(cell)), key=lambda gain: (gain.missing, gain.interval is None)
        )
        factor = Estimate(1, spread=of_model(errors, "gain from bridging/model"))
        return (predicted * factor).noted(f"gains that check the model: {len(errors)}")


def _predicted(case: Results) -> Estimate:
    return metric(case, "bit-level", "predicted_cpu") / metric(case, "bridged", "predicted_cpu")
