"""The options of a run, from the command line or from Snakemake's `--config`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)

from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.base import Model, Name, Scale
from fhe_assay.schema.study import Precision, Seconds
from fhe_assay.system import hardware
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog

_FOLDER_SETTINGS = ("ASSAY_CACHE", "ASSAY_MIRROR", "ASSAY_PREBUILT")


# What a login node allows each of its users says nothing of a cluster's jobs.
def _all_cores(given: dict[str, object]) -> int:
    return hardware.installed_cores() if given.get("profile") else hardware.usable_cores()


def _all_memory_gb(given: dict[str, object]) -> float:
    return hardware.installed_memory_gb() if given.get("profile") else hardware.usable_memory_gb()


class Options(Model):
    targets: list[str] = []
    scale: Scale | None = None
    """By default that of the named run, else `quick`."""
    name: Name | None = None
    config: Path | None = None
    backend: list[str] = []
    backend_path: list[Path] = []
    study_path: list[Path] = []
    workdir: Path = Path()
    profile: str | None = None
    cores: PositiveInt = Field(default_factory=_all_cores)
    memory: PositiveFloat = Field(default_factory=_all_memory_gb)
    threads: PositiveInt | None = None
    rounds: PositiveInt | None = None
    precision: Precision | None = None
    budget: Seconds | None = None
    seed: NonNegativeInt = 0
    remeasure: bool = False
    strict: bool = False
    dry_run: bool = False

    @field_validator("targets", "backend", "backend_path", "study_path", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        """`--config backend=mine,model` gives one string."""
        return value.split(",") if isinstance(value, str) else value

    @field_validator("name", mode="before")
    @classmethod
    def _worded(cls, value: object) -> object:
        return str(value) if isinstance(value, int | float) else value

    @field_validator("precision", "budget")
    @classmethod
    def _not_with_rounds(cls, value: float | None, known: ValidationInfo) -> float | None:
        if value and known.data.get("rounds"):
            raise ValueError("it has no effect where `rounds` fixes the count; give one of them")
        return value

    def anchored(self) -> Self:
        """With paths that survive a change of folder."""
        folders = [folder.absolute() for folder in self.backend_path]
        config = self.config and self.config.absolute()
        studies = [folder.absolute() for folder in self.study_path]
        return self.model_copy(
            update={"config": config, "backend_path": folders, "study_path": studies}
        )

    @property
    def named_targets(self) -> list[str]:
        """With no other choice, the studies of `study_path`."""
        return self.targets or ([] if self.config else catalog.add_folders(self.study_path))

    @property
    def paths(self) -> RunPaths:
        return RunPaths(self.name or self.scale or "quick", self.workdir)

    @property
    def most_threads(self) -> int:
        """What `threads: all` means; on a cluster, `--cores` speaks for the nodes."""
        return self.cores if self.profile else min(self.cores, hardware.usable_cores())


def anchor_settings(outside_backends: Iterable[Path] = ()) -> None:
    """Make the paths in our variables and the backends' absolute: jobs run in the work folder."""
    outside = [*outside_backends, *catalog.added_backends()]
    backends = catalog.backends(outside).values() if outside else ()
    overrides = {each.override for backend in backends for each in backend.manifest.dependencies}
    for name, value in os.environ.items():
        ours = name in _FOLDER_SETTINGS or (name.startswith("ASSAY_") and name.endswith("_DIR"))
        if value and (ours or name in overrides):
            os.environ[name] = str(Path(value).expanduser().absolute())
    if (mirror := os.environ.get("ASSAY_MIRROR")) and not Path(mirror).is_dir():
        raise InputError(f"ASSAY_MIRROR: '{mirror}' is not a folder")
