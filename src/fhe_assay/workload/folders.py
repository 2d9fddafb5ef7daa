"""A study in a folder of its own, which is imported as a package wherever it lies."""

import hashlib
import importlib.util
import sys
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Self

from fhe_assay.records.paths import REPORT_FILES
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.errors import InputError


@dataclass(frozen=True)
class StudyFolder:
    name: str
    path: Path

    @classmethod
    def read(cls, given: Path) -> Self:
        if not given.is_dir():
            raise InputError(f"--study-path: '{given}' is not a folder")
        named = {load(StudyFile, path).study: path for path in study_files(given / "configs")}
        if not named:
            inner = [str(path.parents[1]) for path in sorted(given.glob("*/configs/*.yaml"))]
            hint = f"did you mean '{inner[0]}'?" if inner else "`assay study new` writes one"
            raise InputError(f"--study-path: '{given}' holds no study (no configs/*.yaml); {hint}")
        (name, path), *others = named.items()
        for other, place in others:
            raise InputError(f"{place}: study: '{other}' is not '{name}', as in {path.name}")
        if name.casefold() in map(str.casefold, REPORT_FILES):
            raise InputError(f"{path}: study: '{name}' names a file of the report; rename it")
        return cls(name, given.resolve())

    @property
    def package(self) -> str:
        """From the study's name alone: it is no other module's, and the same in every place."""
        return f"assay_study_{hashlib.sha256(self.name.encode()).hexdigest()[:12]}"

    @property
    def backends(self) -> list[Path]:
        patterns = ("backend.yaml", "[!.]*/backend.yaml", "[!.]*/[!.]*/backend.yaml")
        return [path.parent for pattern in patterns for path in sorted(self.path.glob(pattern))]

    def make_importable(self) -> None:
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """For Python's import system."""
        if name != self.package:
            return None
        inside = [str(self.path)]
        if (start := self.path / "__init__.py").is_file():
            return importlib.util.spec_from_file_location(
                name, start, submodule_search_locations=inside
            )
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = inside
        return spec


def study_files(configs: Path) -> tuple[Path, ...]:
    """Hidden files are an editor's or a file system's."""
    return tuple(sorted(configs.glob("[!.]*.yaml")))
