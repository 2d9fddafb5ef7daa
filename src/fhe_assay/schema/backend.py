"""`backend.yaml` and `environment.yml`."""

from typing import Annotated, Literal

from pydantic import Field

from fhe_assay.schema.base import Model, Name
from fhe_assay.schema.sources import PinnedFile

Command = Annotated[list[str], Field(min_length=1)]
"""A program and its arguments, with placeholders such as `{build}`; no shell reads it."""


class Archive(PinnedFile):
    folder: str = ""
    """Unpack only this folder of the tar or zip file."""


class Dependency(Model):
    """A library built once and kept apart, so that an edit to the backend does not rebuild it."""

    name: Name
    archive: Archive | None = None
    build: list[Command] = []
    inputs: list[str] = []
    """Files of the backend that the build reads."""
    override: str | None = None
    """An environment variable that names the user's own installation."""
    built_by: str = ""
    """Who compiled the archive, if not the library's makers: its times are then marked."""


class Library(Model):
    name: str
    version: str


class Traits(Model):
    """What a backend says of itself for one workload. Studies turn on this, never on its name."""

    scheme: Literal["bfv", "bgv", "ckks", "tfhe"] | None = None
    """Where the workload's parameters leave that open."""
    device: Literal["cpu", "microcontroller", "hardware"] = "cpu"
    processor: str = ""
    """The one that it emulates, as tables name it."""
    advised: bool = False
    """It has every variant and follows the study's models, so `assay advise` may apply them."""
    unit_costs: dict[Name, Annotated[float, Field(ge=1e-15, le=1e9)]] = {}
    """Fields of the workload's `UnitCosts`, whose defaults stand for those left out."""


class Offer(Traits):
    variants: list[Name] = Field([], min_length=1)
    """By default all that the workload names."""
    roles: list[Name] = []
    """Empty means every role of the workload."""


class BackendManifest(Model):
    format: Literal[1] = 1
    name: Name
    description: str = ""
    library: Library
    encrypts: bool = True
    timed: bool = True
    """False for simulators: their cases run once, and may run beside other jobs."""
    native: bool = False
    """The build is tuned to the CPU it is made on."""
    needs_cpu: list[str] = []
    """Flags of /proc/cpuinfo without which its cases are skipped."""
    needs_glibc: Annotated[str, Field(pattern=r"^\d+\.\d+$")] | None = None
    """The oldest glibc on which what it pins can be loaded; on an older one it is skipped."""
    include: list[str] = []
    """Other files and folders that count as its sources."""
    tests: list[str] = []
    """Patterns of the names of its tests' files outside `tests/`: an edit measures nothing."""
    dependencies: list[Dependency] = []
    env: dict[str, str] = {}
    inherit: list[str] = []
    """Variables of the shell that its commands need. Their values stand in the record."""
    build: list[Command] = []
    build_seconds: float = 0
    """Rough CPU time of a first build, for the forecast."""
    run: Command
    checks: list[Command] = []
    """Its linters and unit tests, for `assay test --all`."""
    workloads: dict[Name, Offer]
    scope: str = ""
    """Why it offers no other workloads; a study's own `gaps` take precedence."""


class Environment(Model):
    name: str = ""
    channels: list[Literal["conda-forge", "nodefaults"]] = ["conda-forge"]
    dependencies: list[str] = []
