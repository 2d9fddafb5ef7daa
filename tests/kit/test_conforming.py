"""The scaffolds, the tutorial and our own backends pass the same suite."""

import re
import sys

import pytest
from support import REPOSITORY

from fhe_assay.system import hardware
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native

# test_conforming_fpga.py has the other one.
BUILT_IN = {name: backend for name, backend in catalog.backends().items() if name != "fpga"}


def assert_conforms(real, folder):
    lines = real.assay("backend", "check", folder, expect=0).out.splitlines()
    assert lines[-1] == "The backend conforms."
    assert sum(line.startswith("ok") for line in lines) > 2


@pytest.mark.parametrize("language", ["python", "cpp", "rust"])
def test_a_scaffold_as_it_is(real, language):
    name = f"new-{language}"
    real.assay("backend", "new", name, "--language", language, expect=0)
    written = {path: path.read_bytes() for path in real.work.rglob("*") if path.is_file()}
    assert_conforms(real, name)
    linters = (sys.executable, "-m", "fhe_assay.provision", name, "--checks")
    real.assay(command=linters, expect=0)
    assert {p: p.read_bytes() for p in real.work.rglob("*") if p.is_file()} == written


def test_the_tutorial(real):
    tutorial = (REPOSITORY / "docs/backends.md").read_text().split("## Tutorial")[1].split("## ")[0]
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", tutorial, re.DOTALL))
    assert sum(len(code.splitlines()) for code in blocks.values()) <= 60
    folder = real.work / "tenseal"
    folder.mkdir()
    (folder / "backend.yaml").write_text(blocks["yaml"])
    (folder / "main.py").write_text(blocks["python"])
    assert_conforms(real, folder)


@pytest.mark.parametrize("backend", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_backend(real, backend):
    if lacking := set(backend.manifest.needs_cpu) - set(hardware.cpu_flags()):
        pytest.skip(f"this CPU lacks {', '.join(sorted(lacking))}")
    assert_conforms(real, backend.folder)
