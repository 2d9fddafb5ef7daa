"""What a case's backends declare for its workload, and which part of that identifies the case."""

from collections.abc import Iterable, Mapping

from fhe_assay.provision.backend import Backend
from fhe_assay.schema.backend import Traits
from fhe_assay.schema.base import validated
from fhe_assay.workload import catalog


def traits_of(workload: str, backends: Iterable[Backend]) -> dict[str, Traits]:
    """By backend. Refuses unit costs that the workload does not know."""
    found = {}
    for backend in backends:
        offer = catalog.offer(backend, workload)
        assert offer, "a line-up holds only backends that offer its workload"
        source, key = backend.folder / "backend.yaml", f"workloads.{workload}.unit_costs"
        validated(catalog.workload(workload).UnitCosts, offer.unit_costs, source, key)
        found[backend.name] = Traits(**offer.model_dump(include=set(Traits.model_fields)))
    return found


def deciding(workload: str, traits: Mapping[str, Traits]) -> dict[str, Traits]:
    """Without what cannot change a record, so that a better forecast measures nothing again."""
    kind, found = catalog.workload(workload), {}
    for name, whole in traits.items():
        costs = {
            key: cost
            for key, cost in sorted(whole.unit_costs.items())
            if key in kind.deciding_costs and cost != kind.UnitCosts.model_fields[key].default
        }
        if (part := whole.model_copy(update={"unit_costs": costs})) != Traits():
            found[name] = part
    return found
