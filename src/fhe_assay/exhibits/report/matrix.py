"""Which backend carries which study, with the reason for each gap."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fhe_assay.analysis.results import Row
from fhe_assay.provision.backend import Backend
from fhe_assay.workload import catalog

NO_REASON = "No reason is declared."


@dataclass(frozen=True)
class Entry:
    offers: dict[str, list[str]]
    """Variants by workload; a workload that it serves only in some roles names them."""
    lacks: list[str]
    reason: str
    statuses: dict[str, int]
    """How many of its variants ended each way in this run."""

    @property
    def variants(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.offers.values() for name in names))


@dataclass(frozen=True)
class Line:
    backend: str
    library: str
    entries: dict[str, Entry]


def library_matrix(rows: Sequence[Row]) -> list[Line]:
    """The shipped backends as they declare themselves, and outside ones as the records do."""
    shipped = catalog.backends()
    declared = {name: backend.manifest.library for name, backend in shipped.items()}
    recorded = {n: b.library for r in rows if r.attempt for n, b in r.attempt.backends.items()}
    libraries = {name: f"{each.name} {each.version}" for name, each in declared.items()}
    libraries |= {name: library for name, library in recorded.items() if name not in shipped}
    lines = [
        Line(
            name,
            library,
            {
                study.name: _entry(name, shipped.get(name), study, rows)
                for study in catalog.studies().values()
            },
        )
        for name, library in libraries.items()
    ]
    return sorted(lines, key=lambda line: -sum(bool(e.offers) for e in line.entries.values()))


def _entry(backend: str, known: Backend | None, study: catalog.Study, rows: Sequence[Row]) -> Entry:
    own = [r for r in rows if backend in r.case.backends and r.case.workload in study.workloads]
    offers: dict[str, list[str]] = {}
    lacks = []
    for workload in study.workloads:
        if known and (offer := catalog.offer(known, workload)):
            roles = f" (as {', '.join(offer.roles)})" if offer.roles else ""
            offers[workload + roles] = offer.variants
        elif seen := [row.variant for row in own if row.case.workload == workload]:
            offers[workload] = list(dict.fromkeys(seen))
        else:
            lacks.append(workload)
    declared = (config.gaps.get(backend) for config in study.configs.values())
    reason = next(filter(None, declared), "")
    if not offers and not reason:
        outside = "An outside backend; this run has no such case on it."
        reason = (known.manifest.scope or NO_REASON) if known else outside
    return Entry(offers, lacks, reason, dict(Counter(row.status for row in own)))
