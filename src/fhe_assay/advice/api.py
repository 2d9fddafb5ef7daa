"""What a study's `advice.py` works with.

It defines a function for each question that it can answer, named `lookup`, `upload` or `circuit`.
The function takes the question and returns an `Adviser`.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from fhe_assay.analysis.marks import Mark
from fhe_assay.analysis.results import Row
from fhe_assay.schema.backend import BackendManifest, Offer
from fhe_assay.schema.base import Model, Security
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.package import shipped
from fhe_assay.workload.security import UNSAFE

Fact = str | int | float | bool | None


class LookupQuestion(Model):
    function: str
    domain: tuple[float, float]
    max_error: PositiveFloat
    precision_bits: int | None = None
    """Given where the inputs are fixed-point numbers already, so that none is rounded."""
    values: int = Field(default=1, ge=1, le=10**15)
    scheme: Literal["tfhe", "ckks", "bfv"] | None = None
    """Given where the numbers are under one already."""


class UploadQuestion(Model):
    values: int = Field(ge=1, le=10**15)
    bandwidth: float = Field(ge=1e-3, le=1e15)
    """Bytes a second."""
    uploads: int = Field(ge=1, le=10**15)
    """How many uploads share one set of keys."""
    depth: int = Field(ge=0, le=10**6)
    """Multiplications in sequence that the server must be able to make."""
    max_error: PositiveFloat | None = None
    secret_key: bool = True
    """Whether the client may hold the FHE secret key."""
    data: Path | None = None
    column: PositiveInt | str | None = None
    layout: dict[str, Any] = {}
    """Further keys of a study file's `data`."""
    largest: float | None = None
    """The greatest magnitude in `data`."""

    def experiment(self, params: Mapping[str, Any], most_values: int) -> dict[str, Any]:
        """The `params` and `data` of an experiment on these values."""
        if self.data is None:
            return {"params": {**params, "count": min(self.values, most_values)}}
        column = {} if self.column is None else {"column": self.column}
        return {"params": dict(params), "data": {"file": self.data, **column, **self.layout}}


class CircuitQuestion(Model):
    program: Path
    width: int
    signed: bool
    plain_modulus: int | None = None


@dataclass(frozen=True)
class Option:
    """One way to do what was asked."""

    variant: str
    backend: str
    security: Security
    """Empty where it is not known, which bars a recommendation."""
    facts: Mapping[str, Fact]
    """Shown as columns. A name ending in `_seconds` or `_bytes` gives the unit.

    One ending in `_bound` is rounded up.
    """
    experiment: Mapping[str, Any]
    """The study file's entry that checks it, less backend and variant; files are `Path`s."""
    calibration: str
    """The study file whose run records its unit costs: one in configs/advise, or a full path."""
    seconds: float | None = None
    """None without unit costs."""
    work: float | None = None
    """Proportional to its time, to rank options that have none."""
    objection: str = ""
    """How it falls short of the request."""
    shortfall: float = 0
    """Ranks the options that fall short: the least is the nearest."""
    notes: Sequence[str] = field(default=())
    marks: Sequence[Mark] = field(default=())
    """Of the builds behind its times; the harness sets them."""
    slots: int = 1
    """How many of the question's values one evaluation serves."""
    why: str = ""
    """What makes it good, or qualifies it, said if it is recommended."""
    borrowed: bool = False
    """Its time rests on unit costs of another library, on the same machine."""

    @property
    def method(self) -> tuple[str, Fact]:
        """The same on another library is no other method."""
        return self.variant, self.facts.get("scheme")

    @property
    def safe(self) -> bool:
        return bool(self.security) and self.security not in UNSAFE

    @property
    def eligible(self) -> bool:
        return self.safe and not self.objection


Costs = Callable[[str], Sequence[Row]]
"""For a workload, one machine's rows that are `ok` and ran on one thread, the newest last."""

Adviser = Callable[[Costs], list[Option]]
"""Prices the options. It may be asked for two machines, so slow work belongs before it."""


@functools.cache
def calibrated_backend(calibration: str) -> str:
    """The one that this file of configs/advise times; of a pair, the server."""
    experiments = load(StudyFile, shipped("configs") / "advise" / calibration).experiments
    return experiments[0].backends[0].split("+")[-1]


@functools.cache
def calibrated_offers(calibration: str) -> dict[str, Offer]:
    """What each backend that this file of configs/advise times declares for its workload."""
    experiments = load(StudyFile, shipped("configs") / "advise" / calibration).experiments
    workloads = {name: each.workload for each in experiments for name in each.backends}
    return {
        name: load(BackendManifest, shipped("impls") / name / "backend.yaml").workloads[workload]
        for name, workload in workloads.items()
    }


def advised_backends(calibration: str, rows: Iterable[Row]) -> list[str]:
    """Those to which a study's models apply: the calibration's, and those that declare so."""
    declaring = (row.backend for row in rows if row.traits.advised)
    return list(dict.fromkeys([calibrated_backend(calibration), *declaring]))
