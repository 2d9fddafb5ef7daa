"""The variants that a study's workloads declare, whatever a run holds of them."""

from collections import Counter
from contextlib import suppress

from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog
from fhe_assay.workload.contract import Variant


def declared_variants(study: catalog.Study) -> dict[str, Variant]:
    """Those of its most used workload lead."""
    uses = Counter(e.workload for config in study.configs.values() for e in config.experiments)
    found: dict[str, Variant] = {}
    for workload, _ in uses.most_common():
        with suppress(InputError):  # Records are drawn even if their workload no longer loads.
            for name, variant in catalog.workload(workload).variants.items():
                found.setdefault(name, variant)
    return found
