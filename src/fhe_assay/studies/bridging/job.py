"""What the study's workloads have in common: a program, its inputs, and when to run it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Literal

import numpy as np
from pydantic import Field

from fhe_assay.api import Metrics, Model
from fhe_assay.circuits import Counts, Program
from fhe_assay.circuits.builder import MAX_GATES, MAX_PLAIN_MODULUS
from fhe_assay.circuits.circuit import Integers
from fhe_assay.circuits.program import Values
from fhe_assay.studies.bridging.plan import PAPER_PLAIN_MODULUS, Plan, Tuning, plan, style_of

# Distinct inputs in a round. Backends repeat them across the slots, and every slot is checked.
COLUMNS = 256

TOO_DEEP = "too deep to decrypt"
TOO_LONG = "too long for this scale"

_NOTHING = Counts(0, 0, 0, 0, 0)


class JobParams(Model):
    plain_modulus: int = Field(PAPER_PLAIN_MODULUS, ge=2, le=MAX_PLAIN_MODULUS)
    ring_degree: Literal[4096, 8192, 16384, 32768] = 32768
    """Of the paper's variants; `bridged-tuned` chooses its own."""
    max_seconds: float = Field(120, ge=0)
    """An evaluation forecast to take longer is modelled."""
    max_tuned_seconds: float = Field(1200, ge=0)
    """The same for `bridged-tuned`."""
    run_too_deep: bool = False
    """Run a circuit that is predicted to exhaust its noise, to test that, and to time it."""

    def seconds_allowed(self, variant: str) -> float:
        return self.max_tuned_seconds if style_of(variant).tuned else self.max_seconds


@dataclass(frozen=True)
class Sample:
    """Inputs for one round, and the results that they must give."""

    values: Values
    expected: Integers
    assess: Callable[[Integers], Metrics] = lambda _: {}
    """Further findings from results that have proved right."""
    facts: Metrics = field(default_factory=dict)
    """About the data, whether or not the circuit is run."""

    @classmethod
    def random(cls, program: Program, rng: np.random.Generator) -> "Sample":
        values = program.draw(rng, COLUMNS)
        return cls(values, program.expected(values))


@dataclass(frozen=True)
class Job:
    program: Program
    params: JobParams
    repeats: int = 1
    """How many runs of the circuit make the whole task."""
    fills_ring: bool = False
    """The inputs are laid out for `ring_degree` slots, so no variant may choose another."""
    slowdown: float = 1
    """The backend's declared time over a plan's `nominal_seconds`."""
    tuning: Tuning = "all"
    closing: Counts = _NOTHING
    """Gates that follow the last of the repeats. They are counted, and too few to be timed."""

    def chooses_ring(self, variant: str) -> bool:
        return style_of(variant).tuned and not self.fills_ring and self.tuning != "constants"

    def plan(self, variant: str, max_gates: int = MAX_GATES) -> Plan:
        degree, t = self.params.ring_degree, self.params.plain_modulus
        fixed = None if self.chooses_ring(variant) else degree
        return plan(self.program, variant, t, fixed, max_gates, self.tuning)

    def totals(self, counts: Counts) -> dict[str, int]:
        """Of the whole task, from the counts of one run. The repeats lie side by side."""
        closing = asdict(self.closing)
        return {
            f"total_{name}": count * (1 if name == "depth" else self.repeats) + closing[name]
            for name, count in asdict(counts).items()
        }

    def reason_to_model(self, variant: str, planned: Plan) -> str:
        """Why the variant is not run under encryption; empty if it is."""
        fit = planned.fit
        if not fit.decrypts and not self.params.run_too_deep:
            return TOO_DEEP if fit.fails else "too near the noise limit to rely on"
        return self.too_long(variant, planned)

    def too_long(self, variant: str, planned: Plan) -> str:
        seconds = planned.nominal_seconds * self.slowdown
        return TOO_LONG if seconds > self.params.seconds_allowed(variant) else ""
