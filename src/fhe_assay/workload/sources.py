"""A workload's part of a case's identity: what its code says, wherever that lies."""

import ast
import copy
import functools
import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from fhe_assay.system import python_code, releases
from fhe_assay.system.files import file_digest, value_digest
from fhe_assay.system.package import PACKAGE
from fhe_assay.system.source_tree import source_tree
from fhe_assay.workload import imports, security
from fhe_assay.workload.catalog import Module

# What decides inputs behind the API, by the name through which a workload uses it.
_BEHIND_THE_API = {
    "rng": ("workload/contract.py", "rng"),
    "row_filter": ("schema/data.py", "row_filter"),
    "missing_numbers": ("schema/data.py", "missing_numbers"),
    "DistinctRounds": ("workload/distinct.py", None),
    "judge_keys": ("workload/security.py", None),
}
# They only check parameters, whose checked values are in the case.
_NEUTRAL_PACKAGES = {"fhe_assay", "pydantic", "pydantic_core", "typing_extensions"}
_FINDS_FILES = ("__file__", "__path__", "__spec__", "resources", "pkgutil", "getfile")
_FINDS_MODULES = ("import_module", "__import__", "runpy", "exec", "spec_from_file_location")
_KNOWS_ITS_NAME = {"id=__name__", "id=__package__", "attr=__module__"}


@dataclass
class _Reading:
    """One module. In its words, a number stands for each module that counts by its source."""

    name: str
    path: Path
    home: str
    digest: str = ""
    words: set[str] = field(default_factory=set)
    modules: list[str] = field(default_factory=list)
    packages: set[str] = field(default_factory=set)
    docstrings: list[str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    variant_class: str = ""
    dense_calls: int = 0
    sparse_limits: bool = False

    def __post_init__(self) -> None:
        rewrites: python_code.Rewrites = {
            ast.Import: self._import,
            ast.ImportFrom: self._import_from,
            ast.ClassDef: self._class,
            ast.Call: self._call,
        }
        words, self.docstrings = python_code.tokens(imports.parse(self.path), rewrites)
        self.words = set(words)
        uses = words.count("id=modulus_limit") + words.count("attr=modulus_limit")
        self.sparse_limits = uses > self.dense_calls or "=modulus_limit as" in self.words
        for number, alias in enumerate(self.aliases):
            if self.words.isdisjoint((f"arg={alias}", f"name={alias}")):
                words = [f"id={number}" if word == f"id={alias}" else word for word in words]
        if not self.words.isdisjoint(_KNOWS_ITS_NAME):
            words.append(self.name)
        if self.path.suffix != ".py":
            self.digest = file_digest(self.path)
        elif not self.words <= {"(Module", "body:", ")"}:
            self.digest = hashlib.sha256(" ".join(words).encode()).hexdigest()

    def _module(self, name: str) -> str:
        if imports.find(name, self.home):
            self.modules.append(name)
            return f"#{len(self.modules)}"
        self.packages.add(name.partition(".")[0])
        return name

    def _bound_module(self, name: str, alias: str) -> list[object]:
        self.aliases.append(alias)
        return ["import", self._module(name), ast.Name(alias)]

    def _import(self, node: ast.Import) -> list[object]:
        return [
            self._bound_module(each.name, each.asname or each.name)
            if imports.find(each.name, self.home) and (each.asname or "." not in each.name)
            else ["import", self._module(each.name), each.name, ast.Name(each.asname or each.name)]
            for each in node.names
        ]

    def _import_from(self, node: ast.ImportFrom) -> list[object]:
        origin = imports.origin(node, self.name, self.path)
        written: list[object] = []
        for each in node.names:
            whole, bound = f"{origin}.{each.name}", each.asname or each.name
            if whole == "fhe_assay.api.Variant":
                self.variant_class = bound
            if each.name == "*":  # `__all__` may name a package's modules.
                self.modules += imports.children(origin, self.home)
            if imports.find(whole, self.home):
                written.append(self._bound_module(whole, bound))
            else:
                renamed = [f"{each.name} as", bound] if each.asname else []
                written.append(["from", self._module(origin), each.name, *renamed])
        return written

    def _class(self, node: ast.ClassDef) -> ast.ClassDef:
        """A workload's `summary` is for `assay list`."""
        if not any("Workload" in ast.unparse(base) for base in node.bases):
            return node
        kept = copy.copy(node)
        kept.body = []
        for statement in node.body:
            match statement:
                case ast.Assign([ast.Name("summary")], ast.Constant(str(text))):
                    self.summaries.append(text)
                case _:
                    kept.body.append(statement)
        return kept

    def _call(self, node: ast.Call) -> ast.Call:
        match node:
            case ast.Call(ast.Name(self.variant_class), [ast.Constant(str(text)), *others]):
                self.summaries.append(text)
                return ast.Call(node.func, [ast.Constant(""), *others], node.keywords)
            case ast.Call(ast.Name("modulus_limit"), [degree], []):
                self.dense_calls += not isinstance(degree, ast.Starred)
        return node


@functools.cache
def source_digest(module: Module) -> str:
    readings = _readings(module)
    words = set().union(*(each.words for each in readings.values()))
    order = {name: number for number, name in enumerate(readings)}
    with_docstrings = python_code.reads_docstrings(words)
    with_summaries = not words.isdisjoint(("attr=summary", "'summary'"))
    code = [
        [
            each.digest,
            [order.get(name) for name in each.modules],
            [order[name] for name in imports.parents(each.name) if name in order],
            each.docstrings * with_docstrings + each.summaries * with_summaries,
        ]
        for each in readings.values()
    ]
    # NumPy draws the inputs even of a workload that does not import it.
    packages = {"numpy"}.union(*(each.packages for each in readings.values())) - _NEUTRAL_PACKAGES
    used = sorted(filter(None, map(releases.release, packages)))
    harness = [_definition(*at) for name, at in _BEHIND_THE_API.items() if _uses(words, name)]
    if _uses(words, "modulus_limit"):
        harness.append(_limits(sparse=any(each.sparse_limits for each in readings.values())))
    folders = (_study_folder(r) for r in readings.values() if _uses(r.words, *_FINDS_FILES))
    data = [_data_files(folder, words) for folder in dict.fromkeys(filter(None, folders))]
    return value_digest([code, used, harness, data])


def _readings(module: Module) -> dict[str, _Reading]:
    """In the order in which imports reach them, which no renaming changes."""
    home = imports.top_of(module)
    found: dict[str, _Reading] = {}
    waiting = [module.name]
    while waiting:
        name = waiting.pop()
        if name not in found and (path := imports.find(name, home)):
            found[name] = reading = _read(name, path, home)
            waiting += imports.parents(name) + reading.modules
    return {name: reading for name, reading in found.items() if reading.digest}


@functools.cache
def _read(name: str, path: Path, home: str) -> _Reading:
    reading = _Reading(name, path, home)
    if _uses(reading.words, *_FINDS_MODULES) and (folder := _study_folder(reading)):
        _reach_by_name(reading, folder)
    return reading


def _uses(words: set[str], *names: str) -> bool:
    forms = ("id={}", "attr={}", "={}", "=importlib.{}")
    return any(form.format(name) in words for name in names for form in forms)


def _study_folder(reading: _Reading) -> Path | None:
    """None for the harness's own modules, which load users' files but have none of their own."""
    parts = reading.name.split(".")
    if parts[0] == "fhe_assay":
        return PACKAGE.joinpath(*parts[1:3]) if parts[1] == "studies" else None
    place = releases.locations(parts[0])[0]
    return place if place.is_dir() else None


def _reach_by_name(reading: _Reading, folder: Path) -> None:
    """An import by a computed name may reach any module of its study, or one named in a string."""
    package = reading.name.split(".")[: 3 if reading.name.startswith("fhe_assay.") else 1]
    inner = (path.relative_to(folder).with_suffix("").parts for path in _python_files(folder))
    names = [".".join((*package, *parts)).removesuffix(".__init__") for parts in inner]
    strings = sorted(word[1:-1] for word in reading.words if word.startswith("'"))
    named = [text for text in strings if all(map(str.isidentifier, text.split(".")))]
    reading.packages |= {text.partition(".")[0] for text in named}
    # Here names decide what runs, so they count.
    reading.digest = value_digest([reading.digest, names])
    reading.modules += names + named


def _python_files(folder: Path) -> list[Path]:
    files = (path for path in source_tree(folder) if path.suffix == ".py")
    return [path for path in files if not _is_aside(path.relative_to(folder))]


def _data_files(folder: Path, words: set[str]) -> dict[str, str]:
    """All of them, since a name may be computed; of those set aside, the ones that are named."""
    strings = " ".join(word for word in words if word.startswith("'"))
    found = {}
    for path in source_tree(folder):
        inner = path.relative_to(folder)
        is_data = path.suffix != ".py" and not _is_aside(inner)
        if is_data or f"/{path.name}'" in strings or ascii(path.name) in words:
            found[str(inner)] = file_digest(path)
    return found


def _is_aside(inner: Path) -> bool:
    if inner.parts[0] in ("configs", "datasets"):
        return inner.suffix == ".yaml"
    hidden = any(part.startswith(".") for part in inner.parts)
    return hidden or inner.suffix == ".md" or inner.parts[0] in ("exhibits", "tests")


@functools.cache
def _definition(file: str, function: str | None) -> str:
    tree: ast.AST = imports.parse(PACKAGE / file)
    if function:
        functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        tree = next(node for node in functions if node.name == function)
    no_imports: python_code.Rewrites = {ast.ImportFrom: lambda _: []}
    return value_digest(python_code.tokens(tree, no_imports)[0])


def _limits(*, sparse: bool) -> str:
    """By value: a corrected table measures again only the workloads that ask it for parameters."""
    weights = [None, *(range(0, 2049, 8) if sparse else ())]
    return value_digest([security.modulus_limit(2**n, w) for n in range(21) for w in weights])
