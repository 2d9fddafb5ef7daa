"""Discovers studies, workloads, exhibits, backends and datasets; the core names none of them."""

import functools
import importlib
import importlib.metadata
import importlib.util
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fhe_assay.provision.backend import Backend
from fhe_assay.schema.backend import Offer
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.sources import Dataset
from fhe_assay.schema.study import ClaimGroup, Declarations, Improvement, StudyFile
from fhe_assay.schema.yaml_file import line_of, load
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import PACKAGE, shipped
from fhe_assay.workload.contract import Workload
from fhe_assay.workload.declarations import gathered, places
from fhe_assay.workload.folders import StudyFolder, study_files

ENTRY_POINT_GROUP = "fhe_assay.studies"
_added: dict[str, StudyFolder] = {}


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


def add_folders(paths: Iterable[Path]) -> list[str]:
    """Make the studies in these folders known for the rest of this process; give their names."""
    names = []
    for path in paths:
        folder = StudyFolder.read(path)
        names.append(folder.name)
        if _added.get(folder.name) == folder:
            continue
        # Some file systems ignore case.
        for name in (name for name in studies() if name.casefold() == folder.name.casefold()):
            holder = f"that in '{_added[name].path}'" if name in _added else "an installed one"
            raise InputError(f"{path}: study: the name '{name}' is taken by {holder}")
        _added[folder.name] = folder
        folder.make_importable()
        for remembering in (studies, workload_modules, dataset_paths):
            remembering.cache_clear()
    return names


def added_folders() -> dict[str, str]:
    return {name: str(folder.path) for name, folder in _added.items()}


def added_backends() -> list[Path]:
    return [path for folder in _added.values() for path in folder.backends]


@functools.cache
def studies() -> dict[str, Study]:
    """The built-in ones, those that packages name in an entry point, and the added folders."""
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
    for name, added in _added.items():
        found[name] = _study(name, added.package, added.path, added.path / "configs")
    return found


def own_study(name: str, config: Path | None = None, stored: Declarations | None = None) -> Study:
    """A user's study: one file, shown by its declared exhibits and the general ones."""
    exhibits = _modules("fhe_assay.exhibits.general", PACKAGE / "exhibits/general")
    return Study(name, (config,) if config else (), exhibits, {}, own=True, stored=stored)


def stored_study(name: str, *, own: bool, declared: Declarations | None = None) -> Study:
    """The study behind an entry of a manifest."""
    if not own and name not in studies():
        raise InputError(
            f"this run holds the study '{name}', which is not installed: give its folder with "
            "--study-path DIR, install its package, or start a run of another --name"
        )
    return own_study(name, stored=declared) if own else studies()[name]


@functools.cache
def workload_modules() -> dict[str, Module]:
    found: dict[str, Module] = {}
    for study in studies().values():
        for name, module in study.workloads.items():
            if found.setdefault(name, module) != module:
                raise InputError(
                    f"{module.path} and {found[name].path} name the same workload; rename one"
                )
    return found


def workload(name: str) -> Workload[Any]:
    if name not in workload_modules():
        raise InputError(unknown("workload", name, workload_modules()))
    module = workload_modules()[name]
    try:
        found = getattr(module.load(), "WORKLOAD", None)
    except Exception as error:  # A workload is anyone's code.
        raise InputError(_import_fault(error, module)) from None
    if not isinstance(found, Workload):
        raise InputError(
            f"{module.path}: WORKLOAD must be an instance of Workload; "
            "the name of a helper's file starts with an underscore"
        )
    return found


def _import_fault(error: Exception, module: Module) -> str:
    home, place = module.path.parents[1], str(module.path)
    for frame in traceback.extract_tb(error.__traceback__):
        if Path(frame.filename).is_relative_to(home):
            place = f"{frame.filename}: line {frame.lineno}"
    lacking = error.name if isinstance(error, ModuleNotFoundError) else None
    beside = lacking and next(home.rglob(f"{lacking}.py"), None)
    hint = "; a study's own modules are imported with leading dots" if beside else ""
    return f"{place}: {type(error).__name__}: {error}{hint}"


def offer(backend: Backend, name: str) -> Offer | None:
    """What the backend offers of a workload, with its variants spelt out."""
    offers = backend.manifest.workloads
    if name in offers:
        variants = offers[name].variants or list(workload(name).variants)
        return offers[name].model_copy(update={"variants": variants})
    spoken = workload(name).speaks
    if spoken in offers and (served := offer(backend, spoken)):
        named = workload(name).variants
        variants = [key for key in named if (named[key].sent_as or key) in served.variants]
        return served.model_copy(update={"variants": variants}) if variants else None
    return None


def backends(extra_folders: Iterable[Path] = ()) -> dict[str, Backend]:
    found: dict[str, Backend] = {}
    built_in = [path.parent for path in sorted(shipped("impls").glob("*/backend.yaml"))]
    for folder in (*built_in, *added_backends(), *extra_folders):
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
        study_files(configs),
        _modules(f"{package}.exhibits", folder / "exhibits"),
        _modules(f"{package}.workloads", folder / "workloads"),
        folder / "datasets",
    )


def _modules(package: str, folder: Path) -> dict[str, Module]:
    paths = sorted(folder.glob("[!_.]*.py"), key=lambda path: _order(path.stem))
    return {path.stem.replace("_", "-"): Module(f"{package}.{path.stem}", path) for path in paths}


def _order(name: str) -> tuple[bool, bool, str, int]:
    """Tables, then figures by number, then the rest."""
    word = name.rstrip("0123456789")
    return word != "table", word != "fig", word, int(name.removeprefix(word) or 0)
