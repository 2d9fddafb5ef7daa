"""From how many values another method is the fastest."""

from collections.abc import Sequence

import numpy as np

from fhe_assay.advice.answer import Crossover
from fhe_assay.advice.api import Option


def crossovers(options: Sequence[Option], values: int) -> list[Crossover]:
    """The first option at `values`, and the first larger count at which another method beats it.

    A time grows in steps, as each evaluation serves an option's `slots`. Without times, counted
    work decides.
    """
    ranked = [o for o in options if o.eligible and (o.seconds or o.work)]
    if not ranked:
        return []
    best = ranked[0]
    rivals = [
        o for o in ranked if o.method != best.method and bool(o.seconds) == bool(best.seconds)
    ]
    # Slots are powers of two, so the steps repeat after the most of them.
    counts = values + 1 + np.arange(2 * max(option.slots for option in ranked))

    def costs(option: Option) -> np.typing.NDArray[np.float64]:
        each = (option.seconds or option.work or 0) / -(-values // option.slots)
        return -(-counts // option.slots) * np.float64(each)

    found = [Crossover(values, best)]
    if rivals:
        table = np.array([costs(option) for option in rivals])
        if (beaten := np.flatnonzero(table.min(axis=0) < costs(best))).size:
            first = beaten[0]
            found.append(Crossover(int(counts[first]), rivals[table[:, first].argmin()]))
    return found
