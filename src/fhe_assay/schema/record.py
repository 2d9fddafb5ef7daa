"""A case, and the record of its result."""

import re
from operator import not_
from typing import Literal, Self

from pydantic import (
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_serializer,
)

from fhe_assay.schema.backend import Traits
from fhe_assay.schema.base import Basis, Combine, Model, Name, Security, Status
from fhe_assay.schema.data import DataSpec
from fhe_assay.schema.protocol import Key
from fhe_assay.system import hardware
from fhe_assay.system.files import value_digest

Ending = Literal["precision", "budget", "rounds"]


class Case(Model):
    """Everything that decides a result; a change to any field makes another case."""

    study: Name
    workload: Name
    backends: list[Name]
    """One backend for all roles, or one for each."""
    variants: list[Name]
    params: dict[str, JsonValue]
    data: DataSpec | None = None
    threads: int
    rounds: int
    """With a `precision`, the fewest."""
    precision: float | None = Field(None, exclude_if=lambda given: given is None)
    """More processes are started until each variant's interval is within this share of its time."""
    budget: float | None = Field(None, exclude_if=lambda given: given is None)
    """Or until these seconds have passed."""
    long_once: bool
    """A variant forecast to take long runs once, whatever `rounds` says."""
    seed: int
    sources: dict[str, str]
    """Hashes of the workload, the backends with their pins, and the input files."""
    traits: dict[Name, Traits] = Field({}, exclude_if=not_)
    """By backend, less the unit costs on which only forecasts rest."""

    @field_serializer("traits")
    def _declared(self, traits: dict[str, Traits]) -> dict[str, dict[str, JsonValue]]:
        return {name: each.model_dump(exclude_defaults=True) for name, each in traits.items()}

    @property
    def backend(self) -> str:
        return "+".join(self.backends)

    def identity(self) -> str:
        content = self.model_dump(mode="json", exclude_defaults=True)
        return f"{self.workload}-{'-'.join(self.backends)}-{value_digest(content)[:12]}"


def _short(value: float) -> float:
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


class Series(Model):
    """The raw samples of one metric: a list for each fresh process, in round order."""

    samples: list[list[float]] = Field(min_length=1)
    unit: str
    basis: Basis
    combine: Combine = "median"
    note: str = ""
    too_deep: bool = False
    """Of a circuit whose answer does not decrypt, or would not if it were run."""

    @property
    def is_time(self) -> bool:
        """Taken on a machine: a simulator's seconds are the same anywhere."""
        return self.unit == "s" and self.basis != "simulated"

    @model_serializer(mode="wrap")
    def _shortened(self, dump: SerializerFunctionWrapHandler) -> dict[str, JsonValue]:
        """Series are most of a run's bytes."""
        known = type(self).model_fields
        kept = {name: value for name, value in dump(self).items() if value != known[name].default}
        return kept | {"samples": [[_short(value) for value in each] for each in self.samples]}


class VariantResult(Model):
    status: Status
    reason: str = ""
    unoffered: bool = Field(False, exclude_if=not_)
    """Skipped because its backend does not offer the variant."""
    basis: Basis | None = None
    security: Security = Field("", exclude=True)
    """Not stored: analysis fills it in from `keys` and `leak`, and `security_note` with why."""
    security_note: str = Field("", exclude=True)
    keys: list[Key] = []
    leak: str = Field("", exclude_if=not_)
    """How it leaks without a key, as the variant declares or a check found."""
    metrics: dict[str, Series] = {}
    details: dict[str, JsonValue] = Field({}, exclude_if=not_)
    ended_by: Ending | None = Field(None, exclude_if=lambda given: given is None)
    """Why a timed variant was measured no further."""
    probe_seconds: float | None = Field(None, exclude_if=lambda given: given is None)
    """The median time of a fixed piece of work between its processes: the machine's pace."""
    attempt: int = 0
    """Index into the record's `attempts`."""

    @property
    def final(self) -> bool:
        return self.status in ("ok", "wrong")


class Machine(Model):
    label: str
    """A hash of the hardware's description; never a host name."""
    cpu: str
    cores: int
    memory_gb: int
    system: str

    @classmethod
    def here(cls) -> Self:
        cpu, cores = hardware.cpu_name(), hardware.installed_cores()
        memory_gb = round(hardware.installed_memory_gb())
        label = value_digest([cpu, cores, memory_gb])[:8]
        return cls(
            label=label, cpu=cpu, cores=cores, memory_gb=memory_gb, system=hardware.system_name()
        )


class BackendBuild(Model):
    library: str
    build: str = ""
    toolchain: list[str] = []
    encrypts: bool = True
    unoptimised: bool = Field(False, exclude_if=not_)
    own_installation: bool = Field(False, exclude_if=not_)
    """A library came from an override variable, so its version and flags are unknown."""
    built_by: str = Field("", exclude_if=not_)
    """The third party that compiled a library."""
    variables: dict[str, str] = Field({}, exclude_if=not_)
    """Those of the shell that were let through, though they can change a time."""

    @property
    def in_brief(self) -> str:
        """For a table: without the address and commit that a compiler adds to its version."""
        return re.sub(r" \(https?://[^)]*\)", "", self.build or self.library)


class Attempt(Model):
    """Provenance of the variants that were run together."""

    started: str
    seconds: float
    harness: str
    commit: str
    machine: Machine
    load: tuple[float, float]
    """One-minute load average before and after."""
    interleaved: bool = True
    backends: dict[str, BackendBuild] = {}


class Record(Model):
    format: Literal[1] = 1
    id: str
    case: Case
    variants: dict[str, VariantResult]
    attempts: list[Attempt] = Field(min_length=1)
