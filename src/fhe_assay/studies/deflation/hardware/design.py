"""The parameters of the FPGA core, which its simulation and its synthesis share."""

from typing import Literal

from pydantic import field_validator

from fhe_assay.api import Model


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
