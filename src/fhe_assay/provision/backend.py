"""A backend's folder: what identifies it, where it is built, and how its commands are run."""

import functools
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from fhe_assay.provision import cache, installation, measured, toolchain, variables
from fhe_assay.provision.aliases import plain
from fhe_assay.schema.backend import BackendManifest, Dependency, Environment
from fhe_assay.schema.record import BackendBuild
from fhe_assay.schema.yaml_file import load
from fhe_assay.system import hardware
from fhe_assay.system.errors import InputError, ProvisionError, unknown
from fhe_assay.system.files import file_digest, value_digest
from fhe_assay.system.package import shipped
from fhe_assay.system.source_tree import NOT_SOURCES

_PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z]+(?:\.[\w.-]+)?)\}")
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
        files = {name: source.digest for name, source in self._running.items()}
        tools = [sorted(self.pins), toolchain.location(self.pins) is None]
        return value_digest([files, self._commands, self.surroundings, tools, self._python])

    @functools.cached_property
    def build_folder(self) -> Path:
        libraries = [str(self.dependency_folder(each)) for each in self.manifest.dependencies]
        # An outside backend is built where it lies, and its build may remember the place.
        place = "" if self.is_built_in else str(self.folder)
        key = [self._sources, self._recipe, self._host, libraries, place]
        if unlisted := self._unlisted_sources:
            key.append(unlisted)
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
        if any("{python}" in word for command in dependency.build for word in command):
            key.append(sys.implementation.cache_tag)  # A wheel loads in one version of Python.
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

    @property
    def _commands(self) -> object:
        """The recipe, without where an archive is fetched from."""
        parts = {"library", "encrypts", "timed", "dependencies", "env", "build", "run"}
        origins = {"dependencies": {"__all__": {"archive": {"sources"}}}}
        return self.manifest.model_dump(include=parts, exclude=origins, exclude_defaults=True)

    @functools.cached_property
    def _measured(self) -> dict[str, measured.Source]:
        manifest, roots = self.manifest, self._existing_roots()
        words = [*(w for words in manifest.build for w in words), *manifest.env.values()]
        places = {"source": self.folder, "kit": shipped("impls/kit")}
        inside = [root.resolve() for root in roots.values()]
        for written, path in measured.named_roots([*words, *manifest.run], places).items():
            place = path.resolve()
            is_listed = any(place.is_relative_to(root) for root in inside)
            # Without build commands, what lies in `build/` or `target/` is the user's own build.
            is_prebuilt = not manifest.build and not NOT_SOURCES.isdisjoint(Path(written).parts)
            if (is_prebuilt or not is_listed) and not self.folder.is_relative_to(place):
                roots[written] = path
        return measured.measured_files(roots, str(self._commands), manifest.tests)

    @functools.cached_property
    def _running(self) -> dict[str, measured.Source]:
        """With the programs that only `run` needs."""
        on_path = toolchain.location(self.pins) is None
        programs = measured.named_programs(self.manifest.run, on_path=on_path)
        return self._measured | measured.measured_files(programs, "", ())

    @property
    def _unlisted_sources(self) -> dict[str, str]:
        """Those that count although `_walk` passes them by: a change must not find an old build."""
        listed = dict(self._sources)
        return {name: each.digest for name, each in self._measured.items() if name not in listed}

    @property
    def _python(self) -> object:
        """What its Python files take from the harness: the helper, and with `{python}` the rest."""
        imported = measured.python_imports(self._running)
        helper = {"kit": shipped("impls/kit/python")} if "assay_backend" in imported else {}
        sources = measured.measured_files(helper, "", ())
        taken = [each.digest for each in sources.values()]
        if any("{python}" in word for word in self.manifest.run):
            run = self.manifest.run
            started = {name.partition(".")[0] for flag, name in pairwise(run) if flag == "-m"}
            tops = imported | measured.python_imports(sources) | started
            taken += sorted(filter(None, map(measured.package_identity, tops)))
            taken += [str(sys.version_info[:2])] * self.manifest.timed
        return taken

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
        return [
            (f"{written}/{path.relative_to(root)}", file_digest(path))
            for written, root in self._existing_roots().items()
            for path in _walk(root)
        ]

    def _existing_roots(self) -> dict[str, Path]:
        for written, root in self.source_roots.items():
            if not root.exists():
                raise InputError(f"{self.folder / 'backend.yaml'}: include: '{written}' is missing")
        return self.source_roots


def _walk(root: Path) -> Iterator[Path]:
    if root.is_file():
        if root.suffix != ".md" and root.name not in ("backend.yaml", "environment.yml"):
            yield root
    elif root.is_dir():
        for path in sorted(root.iterdir()):
            if not path.name.startswith(".") and not (path.name in NOT_SOURCES and path.is_dir()):
                yield from _walk(path)
