"""Which files can change what a backend measures, and a digest of what each says."""

import ast
import fnmatch
import functools
import hashlib
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from fhe_assay.provision import installation
from fhe_assay.provision.comments import without_comments
from fhe_assay.system import python_code, releases
from fhe_assay.system.files import file_digest
from fhe_assay.system.source_tree import source_tree

# These count only where a command, or a source that counts, names them.
_ASIDE = """
    .* *.md *.rst README* LICENSE* LICENCE* COPYING* NOTICE CITATION.cff *~ *.orig
    backend.yaml environment.yml rustfmt.toml tests *_test.go
"""
# Tools read these unasked.
_HIDDEN_SETTINGS = {
    *(".cargo", ".env", ".bazelrc", ".bazelversion", ".mvn", ".npmrc", ".nvmrc"),
    *(".python-version", ".tool-versions"),
}
_SCRIPTS = (".py", ".sh", ".js", ".jl", ".rb", ".pl", ".jar", ".so", ".wasm")
_BUILD_FILES = (".cmake", ".mk", "CMakeLists.txt")
_SYSTEM_PROGRAMS = ("/usr/bin", "/usr/sbin", "/bin", "/sbin")
_LARGEST_TEXT = 1 << 20


@dataclass(frozen=True)
class Source:
    path: Path
    digest: str
    text: str
    """Where to look for the names of other files."""


def measured_files(
    roots: Mapping[str, Path], commands: str, tests: Sequence[str]
) -> dict[str, Source]:
    """By their names under the roots. `tests` are patterns of more names to set aside."""
    aside_name = re.compile("|".join(map(fnmatch.translate, [*_ASIDE.split(), *tests]))).match
    counted, aside = {}, {}
    for written, root in roots.items():
        for path in source_tree(root):
            inner = path.relative_to(root)
            if any(aside_name(part) and part not in _HIDDEN_SETTINGS for part in inner.parts):
                aside[f"{written}/{inner}"] = path
            else:
                counted[f"{written}/{inner}"] = _read(path)
    text = "\n".join([commands, *(source.text for source in counted.values())])
    while named := {name: _read(path) for name, path in aside.items() if _names(text, name, path)}:
        counted |= named
        aside = {name: path for name, path in aside.items() if name not in named}
        # A build file among the tests is run by the build, but what it lists are tests.
        text = "\n".join(s.text for s in named.values() if not s.path.name.endswith(_BUILD_FILES))
    return counted


def named_roots(words: Sequence[str], places: Mapping[str, Path]) -> dict[str, Path]:
    """What commands reach through placeholders such as `{source}/../shared`."""
    found = {}
    for word in words:
        for written, place, rest in re.findall(r"(\{(\w+)\}(/[^\s:;,\"'{}]+))", word):
            if place in places and (path := Path(f"{places[place]}{rest}")).exists():
                found[written] = path
    return found


def named_programs(run: Sequence[str], *, on_path: bool) -> dict[str, Path]:
    """Those that `run` names by an absolute path or finds on PATH, but for the system's own."""
    paths = {word: word for word in re.findall(r"(?<![^\s=\"'])/[^\s;\"']+", " ".join(run))}
    if on_path and "/" not in run[0] and (program := shutil.which(run[0])):
        paths[run[0]] = program
    return {
        word: Path(path)
        for word, path in paths.items()
        if Path(path).is_file() and (os.access(path, os.X_OK) or path.endswith(_SCRIPTS))
        if str(Path(path).resolve().parent) not in _SYSTEM_PROGRAMS
    }


def python_imports(sources: Mapping[str, Source]) -> set[str]:
    """The top-level names that its Python files import from elsewhere."""
    scripts = {name: each.path for name, each in sources.items() if each.path.suffix == ".py"}
    own = {part.removesuffix(".py") for name in scripts for part in PurePath(name).parts}
    return {top for path in scripts.values() for top in _tops(path.read_bytes())} - own


def package_identity(top: str) -> str:
    """A release's name and version, or else a hash of the package as it lies."""
    if top in ("assay_backend", "fhe_assay"):
        return ""
    return releases.release(top) or "".join(map(installation.digest, releases.locations(top)))


@functools.cache
def _tops(content: bytes) -> list[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError):
        for node in python_code.imports(ast.parse(content)):
            if isinstance(node, ast.Import):
                names += (alias.name for alias in node.names)
            elif node.module and not node.level:
                names.append(node.module)
    return [name.partition(".")[0] for name in names]


def _read(path: Path) -> Source:
    facts = path.stat()
    mode = "x" if facts.st_mode & 0o100 else ""
    if facts.st_size > _LARGEST_TEXT:
        return Source(path, file_digest(path) + mode, "")
    content = path.read_bytes()
    if (code := without_comments(path.name, content)) is None:
        return Source(path, hashlib.sha256(content).hexdigest() + mode, content.decode("latin-1"))
    return Source(path, hashlib.sha256(ascii(code).encode()).hexdigest() + mode, code)


def _names(text: str, name: str, path: Path) -> bool:
    """Whether the text has the file's name, or that of its hidden folder, or imports it."""
    hidden = [part for part in PurePath(name).parts if part.startswith(".") and part != ".."]
    for word in (path.parent.name if path.name == "CMakeLists.txt" else path.name, *hidden):
        if word in text and re.search(rf"(?<![\w.\0-]){re.escape(word)}(?![\w.-])", text):
            return True
    if path.suffix != ".py":
        return False
    module = path.parent.name if path.stem == "__init__" else path.stem
    importing = rf"(module|\(alias name: name)=[\w.]*\b{re.escape(module)}\b"
    return module in text and bool(re.search(importing, text))
