"""Finds what there is to check in a checkout, so that a new file or backend needs no edit here."""

import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.provision.platforms import obstacle_to
from fhe_assay.system import hardware
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog

_NOT_OURS = {"__pycache__", "dist", "figures", "results", "target"}
_C_FAMILY = {".c", ".h", ".cpp", ".hpp"}


@dataclass(frozen=True)
class Step:
    name: str
    command: Sequence[str | Path]
    pins: Sequence[str] = ()
    """The conda-forge packages that bring its program."""
    obstacle: str = ""
    """Why it cannot run on this machine."""


def lint_steps() -> Iterator[Step]:
    files = list(_files())
    yield Step("ruff", _module("ruff", "check", "."))
    yield Step("ruff-format", _module("ruff", "format", "--diff", "."))
    yield Step("layers", ["lint-imports", "--no-cache"])
    yield Step("snakefmt", ["snakefmt", "--check", "--diff", "Snakefile", "workflows"])
    c_family = [path for path in files if path.suffix in _C_FAMILY]
    yield Step("clang-format", ["clang-format", "--dry-run", "--Werror", *c_family])
    scripts = [path for path in files if _is_shell_script(path)]
    yield Step("shellcheck", ["shellcheck", *scripts], pins=["shellcheck=0.11"])
    yield Step("hadolint", ["hadolint", "containers/Dockerfile"])
    yield Step("actionlint", ["actionlint"], pins=["actionlint=1.7", "shellcheck=0.11"])
    for name, sources in _python_programs(files).items():
        yield Step(f"mypy-{name}", _module("mypy", "--scripts-are-modules", *sources))


def backend_steps() -> Iterator[Step]:
    """The longest build first, so that the others can run beside it."""
    jobs = str(hardware.usable_cores())
    backends = catalog.backends().items()
    for name, backend in sorted(backends, key=lambda item: -item[1].manifest.build_seconds):
        lacking = sorted(set(backend.manifest.needs_cpu) - set(hardware.cpu_flags()))
        yield Step(
            f"backend-{name}",
            _module("fhe_assay.provision", name, "--checks", "--jobs", jobs),
            obstacle=f"this CPU lacks {', '.join(lacking)}" if lacking else obstacle_to(backend),
        )


def pytest_step(arguments: Sequence[str], *, short: bool) -> Step:
    """`short` holds unless the arguments name tests."""
    # Some tests need gigabytes, so more workers would only run out of memory.
    workers = str(min(hardware.usable_cores(), 4))
    # A file stays with one worker, which then makes its keys and shared runs once.
    sharing = ("-n", workers, "--dist=loadfile", "--no-loadscope-reorder")
    chosen = ("-o", f"testpaths={' '.join(short_tests())}") if short else ()
    return Step("pytest", _module("pytest", *sharing, *chosen, "-ra", *arguments))


def short_tests() -> list[str]:
    return shlex.split(shipped("tests/short.txt").read_text(), comments=True)


def _module(name: str, *words: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", name, *words]


def _files() -> Iterator[Path]:
    for folder, inner, names in os.walk(shipped()):
        inner[:] = sorted(n for n in inner if n == ".ci" or not (n in _NOT_OURS or n[0] == "."))
        yield from (Path(folder, name).relative_to(shipped()) for name in sorted(names))


def _is_shell_script(path: Path) -> bool:
    if path.suffix:
        return path.suffix == ".sh"
    with shipped(str(path)).open("rb") as stream:
        first = stream.readline().strip()
    return first.startswith(b"#!") and first.endswith(b"sh")


def _python_programs(files: Sequence[Path]) -> dict[str, list[Path]]:
    """Typed sources, split so that two programs may each have a `main.py`."""
    programs = {"harness": [Path("assay"), Path("src")]}
    for path in files:
        if path.suffix == ".py" and not {"src", "tests"} & set(path.parts):
            programs.setdefault("-".join(path.parent.parts[:2]), []).append(path)
    return programs
