"""From a program to what a variant would do with it: counts, depth, ring and forecast time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fhe_assay.api import Variant
from fhe_assay.circuits import Counts, Program, Style, Traced
from fhe_assay.circuits.builder import MAX_GATES
from fhe_assay.studies.bridging.bfv import cost, noise, parameters
from fhe_assay.studies.bridging.bfv.parameters import Fit
from fhe_assay.studies.bridging.bfv.ring import RING_DEGREES

PAPER_RING_DEGREE = 32768
PAPER_PLAIN_MODULUS = 65537

VARIANTS = {
    "bit-level": Variant("every value is a word of encrypted bits, in ripple-style circuits"),
    "bridged": Variant("the paper's technique: bits for comparisons, residues for the rest"),
    "bridged-tuned": Variant("bridging with public constants, shallow circuits and a fitted ring"),
}
STYLES = {
    "bit-level": Style(bridged=False, tuned=False),
    "bridged": Style(bridged=True, tuned=False),
    "bridged-tuned": Style(bridged=True, tuned=True),
}

# How far `bridged-tuned` goes. Each step keeps those before it.
Tuning = Literal["constants", "ring", "sharing", "circuits", "all"]
_PARTLY_TUNED = {
    step: Style(bridged=True, tuned=False, folded=True, shared=step == "sharing")
    for step in ("constants", "ring", "sharing")
}


def style_of(variant: str) -> Style:
    """An outside backend's own variant gets the paper's bridged circuit."""
    return STYLES.get(variant, STYLES["bridged"])


@dataclass(frozen=True)
class Plan:
    traced: Traced
    fit: Fit

    @property
    def counts(self) -> Counts:
        return self.traced.circuit.counts

    @cached_property
    def noise_depth(self) -> int:
        """The depth to ask of a library that chooses its own primes."""
        return noise.equivalent_depth(self.traced.circuit, self.fit.ring)

    @cached_property
    def units(self) -> Counter[cost.Unit]:
        """Pass these and recorded unit costs to `cost.total_seconds` for a machine's own time."""
        return cost.count_units(self.fit.circuit, self.fit.ring)

    @cached_property
    def nominal_seconds(self) -> float:
        degree = self.fit.ring.degree
        return sum(n * cost.nominal_seconds(unit, degree) for unit, n in self.units.items())


def plan(
    program: Program,
    variant: str,
    plain_modulus: int = PAPER_PLAIN_MODULUS,
    ring_degree: int | None = None,
    max_gates: int = MAX_GATES,
    tuning: Tuning = "all",
) -> Plan:
    """With no `ring_degree`, take the smallest ring that decrypts, or else the largest."""
    style = style_of(variant)
    style = _PARTLY_TUNED.get(tuning, style) if style.tuned else style
    traced = program.trace(style, plain_modulus, max_gates)
    degrees = RING_DEGREES if ring_degree is None else (ring_degree,)
    if style.tuned and tuning == "all":
        return Plan(traced, parameters.smallest(traced.circuit, degrees))
    for degree in degrees:
        fit = parameters.as_published(traced.circuit, degree)
        if fit.decrypts:
            break
    return Plan(traced, fit)
