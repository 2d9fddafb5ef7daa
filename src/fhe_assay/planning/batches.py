"""Gathers cheap cases into batches, each of which is one job of the scheduler."""

import math
from collections import defaultdict
from collections.abc import Mapping

from fhe_assay.planning.options import Options
from fhe_assay.schema.manifest import Job, Slot

_MOST_CASES = 100
_MOST_SECONDS = 60


def gather(
    jobs: Mapping[str, Job], slots: Mapping[str, Slot], options: Options
) -> dict[str, list[str]]:
    """By the id of each batch's first case. On a cluster each case asks for its own resources."""
    if options.profile:
        return {case_id: [case_id] for case_id in slots}
    families: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for case_id, slot in slots.items():
        cores = math.ceil(slot.share * options.cores)
        shared = (jobs[case_id].case.workload, tuple(slot.backends), tuple(slot.datasets))
        families[cores, *shared].append(case_id)
    batches: list[list[str]] = []
    for members in families.values():
        side_by_side = max(1, int(1 / slots[members[0]].share))
        most = min(_MOST_CASES, math.ceil(len(members) / side_by_side))
        seconds = math.inf
        for case_id in members:
            seconds += slots[case_id].seconds
            if seconds > _MOST_SECONDS or len(batches[-1]) == most:
                batches.append([])
                seconds = slots[case_id].seconds
            batches[-1].append(case_id)
    return {batch[0]: batch for batch in batches}
