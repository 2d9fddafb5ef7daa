"""Which backends run an experiment, and with which variants."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from fhe_assay.provision.backend import Backend
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.study import Experiment
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.workload import catalog
from fhe_assay.workload.contract import Workload, cast_roles


@dataclass(frozen=True)
class Lineup:
    backends: tuple[str, ...]
    variants: tuple[str, ...]
    unoffered: tuple[str, ...] = ()
    """Asked for, and offered only by the experiment's other backends."""


@dataclass(frozen=True)
class Lineups:
    backends: Mapping[str, Backend]
    chosen: Sequence[str] = ()
    """Names and `client+server` pairs; none means all."""
    outside: Sequence[Path] = ()
    """The folders of the backends that are not built in."""

    @classmethod
    def find(cls, chosen: Sequence[str], outside: Sequence[Path]) -> Self:
        return cls(catalog.backends(outside), chosen, [*outside, *catalog.added_backends()])

    def __post_init__(self) -> None:
        for written in self.chosen:
            self._split(written, "--backend")

    def selected(self, names: tuple[str, ...]) -> bool:
        chosen = self.chosen
        return not chosen or "+".join(names) in chosen or set(names) <= set(chosen)

    def of(self, experiment: Experiment, workload: Workload[Any], own: bool) -> list[Lineup]:
        if not experiment.backends:
            raise InputError("backends: name at least one")
        listed = [self._split(written, "backends") for written in experiment.backends]
        offered = {names: self.offered(names, experiment.workload, workload) for names in listed}
        for names, variants in offered.items():
            if not variants:
                raise InputError(
                    f"backends: '{'+'.join(names)}' does not offer the workload "
                    f"'{experiment.workload}' (roles: {', '.join(workload.roles)})"
                )
        anywhere = {variant for variants in offered.values() for variant in variants}
        for variant in experiment.variants:
            if variant not in anywhere and variant not in workload.variants:
                problem = unknown("variant", variant, anywhere | set(workload.variants))
                raise InputError(f"variants: {problem}")
            if variant not in anywhere:
                raise InputError(
                    f"variants: '{variant}' is not offered by {', '.join(experiment.backends)} "
                    f"(offered: {', '.join(sorted(anywhere))})"
                )
        found = []
        for names, variants in offered.items():
            asked = tuple(dict.fromkeys(experiment.variants or variants))
            found.append(Lineup(names, asked, tuple(v for v in asked if v not in variants)))
        found += (
            each for each in self._guests(experiment, workload, own) if each.backends not in offered
        )
        return [lineup for lineup in found if self.selected(lineup.backends)]

    def _guests(
        self, experiment: Experiment, workload: Workload[Any], own: bool
    ) -> Iterator[Lineup]:
        """Outside backends join the papers' sweeps with the variants they share, and their own."""
        outside = {folder.resolve() for folder in self.outside}
        if experiment.backends == [MODEL_BACKEND]:
            return
        for name, backend in self.backends.items():
            if backend.folder in outside and (not own or name in self.chosen):
                variants = tuple(
                    variant
                    for variant in self.offered((name,), experiment.workload, workload)
                    if variant in (experiment.variants or workload.variants)
                    or variant not in workload.variants
                )
                if variants:
                    yield Lineup((name,), variants)

    def _split(self, written: str, key: str) -> tuple[str, ...]:
        names = tuple(written.split("+"))
        known = [MODEL_BACKEND, *self.backends]
        for name in names:
            if name not in known:
                raise InputError(f"{key}: {unknown('backend', name, known)}")
        return names

    def offered(self, names: tuple[str, ...], name: str, workload: Workload[Any]) -> list[str]:
        """The variants that every role's backend offers."""
        if MODEL_BACKEND in names:
            return list(workload.model_variants) if len(names) == 1 else []
        if len(names) not in (1, len(workload.roles)):
            return []
        common: list[str] | None = None
        for role, backend in cast_roles(names, workload.roles).items():
            offer = catalog.offer(self.backends[backend], name)
            if offer is None or role not in (offer.roles or workload.roles):
                return []
            common = [variant for variant in offer.variants if common is None or variant in common]
        return common or []
