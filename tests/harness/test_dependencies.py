"""pyproject.toml against the imports. tests/system/dependencies.sh tries its lower bounds."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from support import REPOSITORY

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
RUN = PROJECT["project"]["dependencies"]
DEV = PROJECT["dependency-groups"]["dev"]


def canonical(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


def imported(folder):
    for path in (REPOSITORY / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(("folder", "requirements"), [("src", RUN), ("tests", RUN + DEV)])
def test_every_import_is_declared(folder, requirements):
    declared = set(map(canonical, requirements))
    provided = {
        module
        for module, distributions in packages_distributions().items()
        if declared & set(map(canonical, distributions))
    }
    ours = {"fhe_assay"}
    for tree in {folder, "impls/kit/python"} - {"src"}:
        ours |= {path.stem for path in (REPOSITORY / tree).rglob("*")}
    assert set(imported(folder)) - provided - ours - sys.stdlib_module_names == set()


@pytest.mark.parametrize(("group", "requirements"), [("run", RUN), ("test", DEV)])
def test_every_declared_package_is_locked(group, requirements):
    pins = re.findall(r"^(\S+)==", (REPOSITORY / f"requirements/{group}.txt").read_text(), re.M)
    assert set(map(canonical, requirements)) <= set(pins)
