"""Discovers studies, workloads, exhibits, backends and datasets; the core names none of them."""

import functools
import importlib
import importlib.metadata
import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fhe_assay.provision.backend import Backend
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.sources import Dataset
from fhe_assay.schema.study import ClaimGroup, Declarations, Improvement, StudyFile
from fhe_assay.schema.yaml_file import line_of, load
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import PACKAGE, shipped
from fhe_assay.workload.contract import Workload
from fhe_assay.workload.declarations import gathered, places

ENTRY_POINT_GROUP = "fhe_assay.studies"


@dataclass(frozen=True)
class Module:
    name: str
    path: Path

    def load(self) -> Any:
        return importlib.import_module(self.name)


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    config_paths: tuple[Path, ...]
    exhibit_modules: dict[str, Module]
    workloads: dict[str, Module]
    datasets_folder: Path | None = None
    own: bool = False
    stored: Declarations | None = None
    """From a manifest, in place of the file of a user's study."""

    @functools.cached_property
    def configs(self) -> dict[Path, StudyFile]:
        return {path: load(StudyFile, path) for path in self.config_paths}

    @property
    def built_in(self) -> bool:
        return not self.own and (PACKAGE / "studies" / self.name).is_dir()

    @property
    def title(self) -> str:
        return next((config.title for config in self.configs.values() if config.title), "")

    @property
    def paper(self) -> str:
        return next((config.paper for config in self.configs.values() if config.paper), "")

    @functools.cached_property
    def declarations(self) -> Declarations:
        return self.stored or gathered(self.configs, list(self.exhibit_modules))

    @functools.cached_property
    def exhibits(self) -> dict[str, Module | Exhibit]:
        """Written in Python or declared, in reading order."""
        found: dict[str, Module | Exhibit] = {**self.declarations.exhibits, **self.exhibit_modules}
        as_written = self.own or not self.exhibit_modules
        return found if as_written else {name: found[name] for name in sorted(found, key=_order)}

    @property
    def claim_groups(self) -> list[ClaimGroup]:
        return self.declarations.claims

    def line(self, what: str) -> str:
        """The file's name and the line that declare `exhibit NAME` or `claim ID`."""
        if self.stored:
            return self.stored.lines.get(what, what)
        path, place = places(self.configs)[what]
        return f"{path.name}: line {line_of(path, place)}"

    @property
    def improvements(self) -> list[Improvement]:
        return [each for config in self.configs.values() for each in config.improvements]

    @property
    def facts(self) -> dict[str, Any]:
        return {key: fact for config in self.configs.values() for key, fact in config.facts.items()}


@functools.cache
def studies() -> dict[str, Study]:
    """The built-in studies, and those that installed packages name in an entry point."""
    found = {}
    for folder in sorted((PACKAGE / "studies").iterdir()):
        if (folder / "__init__.py").is_file():
            package, configs = f"fhe_assay.studies.{folder.name}", shipped("configs") / folder.name
            found[folder.name] = _study(folder.name, package, folder, configs)
    for entry in importlib.metadata.entry_points(group=ENTRY_POINT_GROUP):
        spec = importlib.util.find_spec(entry.value)
        if spec is None or spec.origin is None or entry.name in found:
            raise InputError(
                f"study '{entry.name}' ({entry.value}): no such package, or name taken"
            )
        folder = Path(spec.origin).parent
        found[entry.name] = _study(entry.name, entry.value, folder, folder / "configs")
    return found


def own_study(name: str, config: Path | None = None, stored: Declarations | None = None) -> Study:
    """A user's study: one file, shown by its declared exhibits and the general ones."""
    exhibits = _modules("fhe_assay.exhibits.general", PACKAGE / "exhibits/general")
    return Study(name, (config,) if config else (), exhibits, {}, own=True, stored=stored)


def stored_study(name: str, *, own: bool, declared: Declarations | None = None) -> Study:
    """The study behind an entry of a manifest."""
    if not own and name not in studies():
        raise InputError(f"this run holds the study '{name}', whose package is not installed")
    return own_study(name, stored=declared) if own else studies()[name]


@functools.cache
def workload_modules() -> dict[str, Module]:
    found: dict[str, Module] = {}
    for study in studies().values():
        for name, module in study.workloads.items():
            if found.setdefault(name, module) != module:
                raise InputError(f"{module.name} and {found[name].name} name the same workload")
    return found


def workload(name: str) -> Workload[Any]:
    if name not in workload_modules():
        raise InputError(unknown("workload", name, workload_modules()))
    found: Workload[Any] = workload_modules()[name].load().WORKLOAD
    return found


def backends(extra_folders: Iterable[Path] = ()) -> dict[str, Backend]:
    found: dict[str, Backend] = {}
    built_in = [path.parent for path in sorted(shipped("impls").glob("*/backend.yaml"))]
    for folder in (*built_in, *extra_folders):
        if not (folder / "backend.yaml").is_file():
            raise InputError(f"--backend-path: '{folder}' holds no backend.yaml")
        backend = Backend.load(folder)
        first = found.setdefault(backend.name, backend)
        if backend.name == MODEL_BACKEND or first.folder != backend.folder:
            raise InputError(f"{folder / 'backend.yaml'}: name: '{backend.name}' is taken")
    return found


@functools.cache
def dataset_paths() -> dict[str, Path]:
    folders = [shipped("datasets"), *(study.datasets_folder for study in studies().values())]
    return {path.stem: path for f in folders if f for path in sorted(f.glob("*.yaml"))}


@functools.cache
def dataset(name: str) -> Dataset:
    if name not in dataset_paths():
        raise InputError(unknown("dataset", name, dataset_paths()))
    return load(Dataset, dataset_paths()[name])


def _study(name: str, package: str, folder: Path, configs: Path) -> Study:
    return Study(
        name,
        tuple(sorted(configs.glob("*.yaml"))),
        _modules(f"{package}.exhibits", folder / "exhibits"),
        _modules(f"{package}.workloads", folder / "workloads"),
        folder / "datasets",
    )


def _modules(package: str, folder: Path) -> dict[str, Module]:
    paths = sorted(folder.glob("[!_]*.py"), key=lambda path: _order(path.stem))
    return {path.stem.replace("_", "-"): Module(f"{package}.{path.stem}", path) for path in paths}


def _order(name: str) -> tuple[bool, bool, str, int]:
    """Tables, then figures by number, then the rest."""
    word = name.rstrip("0123456789")
    return word != "table", word != "fig", word, int(name.removeprefix(word) or 0)
