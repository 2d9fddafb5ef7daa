"""The FPGA cores and their parameters, which simulation and synthesis share."""

from dataclasses import dataclass
from typing import Literal

from pydantic import field_validator

from fhe_assay.api import Model
from fhe_assay.studies.deflation.hardware.trivium import Kreyvium, Trivium

TUNED = "tuned"
TUNED_64 = "tuned-64"


@dataclass(frozen=True)
class Core:
    tuned: bool
    port_bits: int

    @property
    def cipher(self) -> type[Trivium]:
        return Kreyvium if self.tuned else Trivium


def core_of(variant: str, butterflies: int) -> Core:
    """Fewer than four butterflies cannot keep up with two words a cycle."""
    wide = variant == TUNED and butterflies >= 4
    return Core(variant in (TUNED, TUNED_64), 128 if wide else 64)


class CoreParams(Model):
    ring_degree: int = 2**16
    butterflies: Literal[1, 2, 4, 8] = 4
    """In each of the three NTT cores."""

    @field_validator("ring_degree")
    @classmethod
    def _supported(cls, degree: int) -> int:
        if degree not in [2**bits for bits in range(6, 17)]:
            raise ValueError(f"must be a power of two from 64 to 65536, not {degree}")
        return degree
