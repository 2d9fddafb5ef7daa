"""A backend's folder: what identifies it, where it is built, and how its commands are run."""

import functools
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.provision import cache, installation, toolchain, variables
from fhe_assay.provision.aliases import plain
from fhe_assay.schema.backend import BackendManifest, Dependency, Environment
from fhe_assay.schema.record import BackendBuild
from fhe_assay.schema.yaml_file import load
from fhe_assay.system import hardware
from fhe_assay.system.errors import InputError, ProvisionError, unknown
from fhe_assay.system.files import file_digest, value_digest
from fhe_assay.system.package import shipped

_PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z]+(?:\.[\w.-]+)?)\}")
# What tools, or a run started in the backend's folder, leave there.
NOT_SOURCES = {"__pycache__", "build", "figures", "results", "target", "venv"}
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
    "RAYON_NUM_THREADS",
    "GOMAXPROCS",
    "OPENBLAS_NUM_THREADS",
    "GOTO_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


@dataclass(frozen=True, eq=False)
class Backend:
    folder: Path
    manifest: BackendManifest
    pins: Sequence[str]

    @classmethod
    def load(cls, folder: Path) -> "Backend":
        environment = folder / "environment.yml"
        pins = load(Environment, environment).dependencies if environment.exists() else []
        manifest = load(BackendManifest, folder / "backend.yaml")
        for name in filter(None, (dependency.override for dependency in manifest.dependencies)):
            if own := os.environ.get(name):  # Jobs start in another folder.
                os.environ[name] = str(Path(own).absolute())
        return cls(folder.resolve(), manifest, pins)

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == shipped("impls")

    @property
    def cpu_obstacle(self) -> str:
        """Why this machine's CPU cannot run it; empty where it can."""
        lacking = ", ".join(sorted(set(self.manifest.needs_cpu) - set(hardware.cpu_flags())))
        return lacking and f"{self.name} needs a CPU with {lacking}, and this one has none"

    @property
    def source_roots(self) -> dict[str, Path]:
        """Its folder and what it includes, by the names written in `backend.yaml`."""
        kit = str(shipped("impls/kit"))
        return {n: self.folder / n.replace("{kit}", kit) for n in (".", *self.manifest.include)}

    @functools.cached_property
    def identity(self) -> str:
        """A hash of all that can change its results: sources, pins, commands and surroundings."""
        measured = [entry for entry in self._sources if "tests" not in Path(entry[0]).parts]
        return value_digest([measured, self._recipe])

    @functools.cached_property
    def build_folder(self) -> Path:
        libraries = [str(self.dependency_folder(each)) for each in self.manifest.dependencies]
        # An outside backend is built where it lies, and its build may remember the place.
        place = "" if self.is_built_in else str(self.folder)
        key = [self._sources, self._recipe, self._host, libraries, place]
        return cache.entry("builds", f"{self.name}-{value_digest(key)}")

    @property
    def incremental_folder(self) -> Path:
        return cache.area("incremental") / self.name

    @property
    def surroundings(self) -> object:
        """What it takes from outside its folder and the cache."""
        return [self._variables, self._own_digests]

    def describe(self, build: str, *, unoptimised: bool) -> BackendBuild:
        """For the record, with what the running backend said of itself."""
        library, own = self.manifest.library, self._own_digests
        builders = (d.built_by for d in self.manifest.dependencies if d.name not in own)
        version = "(the user's installation)" if own else library.version
        return BackendBuild(
            library=f"{library.name} {version}",
            build=build,
            toolchain=toolchain.solution(self.pins),
            encrypts=self.manifest.encrypts,
            unoptimised=unoptimised,
            own_installation=bool(own),
            built_by=", ".join(dict.fromkeys(filter(None, builders))),
            variables=variables.without_home(self._variables),
        )

    def override(self, dependency: Dependency) -> str:
        return os.environ.get(dependency.override or "", "")

    def dependency_folder(self, dependency: Dependency) -> Path:
        if own := self.override(dependency):
            return plain(Path(own).absolute())
        inputs = [file_digest(self.folder / name) for name in dependency.inputs]
        earlier = self.manifest.dependencies[: self.manifest.dependencies.index(dependency)]
        below = [(str(self.dependency_folder(d)), self._own_digests.get(d.name)) for d in earlier]
        recipe = dependency.model_dump(exclude={"built_by"}, exclude_defaults=True)
        key = [recipe, inputs, below, self._host, self.manifest.env, self._variables]
        return cache.entry("libraries", f"{dependency.name}-{value_digest(key)}")

    def check(self) -> None:
        """Refuse, before anything is built, what would only fail later."""
        manifest = self.manifest
        for dependency in manifest.dependencies:
            own = self.override(dependency)
            # What stands in for an archive or a build must be a folder, as they would be.
            file_serves = not (dependency.archive or dependency.build) and Path(own).is_file()
            if own and not (Path(own).is_dir() or file_serves):
                raise InputError(f"{dependency.override}: '{own}' is not a folder")
            for name in dependency.inputs:
                if not (self.folder / name).is_file():
                    raise InputError(f"{self.folder}/backend.yaml: inputs: no file '{name}'")
            for command in dependency.build:
                self.expand(command, {"archive": "", "prefix": ""})
        for words in (*manifest.build, *manifest.checks, manifest.run, manifest.env.values()):
            self.expand(list(words))

    def require_unedited(self) -> None:
        """A build must never be filed under the hash of other sources."""
        if not set(self._sources) <= set(self._read_sources()):
            raise ProvisionError(f"{self.name} was edited while it was being built; run again")

    def expand(self, words: Sequence[str], more: Mapping[str, object] | None = None) -> list[str]:
        places = self._places | dict(more or {})

        def fill(match: re.Match[str]) -> str:
            if match[1] not in places:
                problem = unknown("placeholder", match[1], places)
                raise InputError(f"{self.folder / 'backend.yaml'}: {problem}")
            return str(places[match[1]])

        return [_PLACEHOLDER.sub(fill, word) for word in words]

    def environment(self, threads: int, more: Mapping[str, object] | None = None) -> dict[str, str]:
        settings = {} if self.is_built_in else variables.not_steering()
        env = settings | toolchain.environment(self.pins) | self._variables
        for dependency in self.manifest.dependencies:
            if dependency.override and self.override(dependency):
                env[dependency.override] = str(self.dependency_folder(dependency))
        search = (str(plain(shipped("impls/kit/python"))), env.get("PYTHONPATH"))
        env["PYTHONPATH"] = os.pathsep.join(filter(None, search))
        env["PYTHONDONTWRITEBYTECODE"] = "1"
        own = self.manifest.env
        values = self.expand(list(own.values()), {"jobs": threads, **(more or {})})
        env |= dict(zip(own, values, strict=True))
        return env | dict.fromkeys(_THREAD_VARIABLES, str(threads))

    @functools.cached_property
    def _places(self) -> dict[str, object]:
        return {
            "source": plain(self.folder),
            "build": self.build_folder,
            "incremental": self.incremental_folder,
            "toolchain": toolchain.location(self.pins) or os.environ.get("CONDA_PREFIX", "/usr"),
            "python": sys.executable,
            "kit": plain(shipped("impls/kit")),
            "jobs": 1,
        } | {f"dependency.{d.name}": self.dependency_folder(d) for d in self.manifest.dependencies}

    @property
    def _recipe(self) -> object:
        manifest = self.manifest
        parts = {"library", "encrypts", "timed", "dependencies", "env", "build", "run"}
        commands = manifest.model_dump(include=parts, exclude_defaults=True)
        return [commands, self.surroundings, sorted(self.pins), toolchain.uses_system_tools()]

    @functools.cached_property
    def _variables(self) -> dict[str, str]:
        machines_tools = toolchain.location(self.pins) is None
        return variables.recorded(self.manifest.inherit, machines_tools=machines_tools)

    @functools.cached_property
    def _own_digests(self) -> dict[str, str]:
        """Of the user's own installations, by dependency."""
        own = filter(self.override, self.manifest.dependencies)
        return {each.name: installation.digest(self.dependency_folder(each)) for each in own}

    @property
    def _host(self) -> object:
        return [str(toolchain.location(self.pins)), self.manifest.native and hardware.cpu_flags()]

    @functools.cached_property
    def _sources(self) -> list[tuple[str, str]]:
        return self._read_sources()

    def _read_sources(self) -> list[tuple[str, str]]:
        found = []
        for written, root in self.source_roots.items():
            if not root.exists():
                raise InputError(f"{self.folder / 'backend.yaml'}: include: '{written}' is missing")
            found += [
                (f"{written}/{path.relative_to(root)}", file_digest(path)) for path in _walk(root)
            ]
        return found


def _walk(root: Path) -> Iterator[Path]:
    if root.is_file():
        if root.suffix != ".md" and root.name not in ("backend.yaml", "environment.yml"):
            yield root
    elif root.is_dir():
        for path in sorted(root.iterdir()):
            if not path.name.startswith(".") and not (path.name in NOT_SOURCES and path.is_dir()):
                yield from _walk(path)
