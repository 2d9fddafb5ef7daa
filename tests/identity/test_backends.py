"""Which edits of a backend make new cases."""

import os
import sys

import pytest
import yaml

from fhe_assay.provision import backend as backend_module
from fhe_assay.provision.backend import Backend
from fhe_assay.system.package import shipped

MANIFEST = {
    "name": "mine",
    "library": {"name": "library", "version": "1"},
    "include": ["../shared"],
    "run": ["{python}", "{source}/main.py"],
    "workloads": {"square": {"variants": ["fast"]}},
}
FILES = {
    "mine/main.py": "import released\nprint(1)",
    "mine/kernel.c": "int n = 1;",
    "mine/README.md": "Old.",
    "mine/tests/check.py": "A = 1",
    "mine/environment.yml": "dependencies: [cmake=4, ninja=1]",
    "shared/common.h": "int m = 1;",
    "site/released.py": "A = 1",
    "site/released-1.0.dist-info/RECORD": "released.py,,\n",
}


def manifest(**keys):
    return {"mine/backend.yaml": yaml.safe_dump(MANIFEST | keys)}


def archive(sha256="0", url="https://example.org/a"):
    pin = {"sha256": sha256 * 64, "sources": [{"url": url}]}
    return manifest(dependencies=[{"name": "library", "archive": pin}])


def edit_of(name, besides=None):
    return (besides or {}) | {name: "A = 1"}, {name: "A = 2"}


# What the backend has besides, and the edit.
FREE = {
    "comment": ({}, {"mine/kernel.c": "// why\nint n=1;", "shared/common.h": "int m = 1; // m"}),
    "readme": ({}, {"mine/README.md": "New.", "mine/LICENSE": "Free."}),
    "test": edit_of("mine/tests/check.py"),
    "go test": edit_of("mine/wire_test.go"),
    "declared test": edit_of("mine/ntt_test.cpp", manifest(tests=["*_test.cpp"])),
    "test that a build file among the tests lists": edit_of(
        "mine/tests/unit.c",
        {"mine/CMakeLists.txt": "include(tests/all.cmake)", "mine/tests/all.cmake": "add(unit.c)"},
    ),
    "test named in a comment": edit_of("mine/tests/unit.c", {"mine/a.c": "// See tests/unit.c"}),
    "tools' files": ({}, {"mine/.gitignore": "a", "mine/.git/HEAD": "a", "mine/.main.py.swp": ""}),
    "run's output": ({}, {"mine/results/a.json": "1", "mine/figures/a.svg": "1"}),
    "words and forecasts": (
        {},
        manifest(description="New", scope="New", build_seconds=9, checks=[["true"]]),
    ),
    "another offer": ({}, manifest(workloads={"other": {"variants": ["slow"]}})),
    "order of pins": ({}, {"mine/environment.yml": "dependencies: [ninja=1, cmake=4]  # why"}),
    "archive's mirror": (archive(), archive(url="https://example.org/b")),
}
COUNTED = {
    "code": ({}, {"mine/kernel.c": "int n = 2;"}),
    "shared source": ({}, {"shared/common.h": "int m = 2;"}),
    "source's name": ({}, {"mine/kernel.c": None, "mine/other.c": "int n = 1;"}),
    "data": edit_of("mine/table.bin"),
    "undeclared test": edit_of("mine/primality_test.cpp"),
    "folder with a name of outputs": edit_of("mine/src/target/avx.c"),
    "tool's hidden settings": edit_of("mine/.cargo/config.toml"),
    "hidden file that it names": edit_of("mine/.tuning", {"mine/a.py": "open('.tuning')"}),
    "hidden folder that it names": edit_of("mine/.tables/1", {"mine/a.py": "glob('.tables/*')"}),
    "markdown that it names": edit_of("mine/input.md", {"mine/a.py": "open('input.md')"}),
    "test that it imports": edit_of("mine/tests/check.py", {"mine/a.py": "import tests.check"}),
    "test that it includes in turn": edit_of(
        "mine/tests/b.h", {"mine/a.c": '#include "tests/a.h"', "mine/tests/a.h": '#include "b.h"'}
    ),
    "test that it runs": edit_of("mine/tests/go.sh", manifest(run=["{source}/tests/go.sh"])),
    "folder that a command names": edit_of(
        "other/a.c", manifest(build=[["make", "-C", "{source}/../other"]])
    ),
    "its own build": edit_of("mine/build/main", manifest(run=["{source}/build/main"])),
    "flags": ({}, manifest(env={"CFLAGS": "-O1"})),
    "pin": ({}, {"mine/environment.yml": "dependencies: [cmake=3, ninja=1]"}),
    "archive": (archive(), archive(sha256="1")),
    "release that it imports": (
        {},
        {
            "site/released-1.0.dist-info/RECORD": None,
            "site/released-2.dist-info/RECORD": "released.py,",
        },
    ),
    "unreleased package that it imports": edit_of("site/loose.py", {"mine/a.py": "import loose"}),
    "package that it starts": edit_of("site/loose.py", manifest(run=["{python}", "-m", "loose"])),
}


@pytest.fixture
def root(tmp_path, monkeypatch, write):
    write(tmp_path / "all", FILES | manifest())
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ASSAY_TOOLCHAIN", raising=False)
    monkeypatch.syspath_prepend(tmp_path / "all/site")
    return tmp_path / "all"


@pytest.fixture
def load(root, forget):
    def now(folder=root / "mine"):
        forget()
        backend = Backend.load(folder)
        assert backend.identity and backend.build_folder
        return backend

    return now


@pytest.mark.parametrize("edit", [*FREE, *COUNTED])
def test_an_edit_counts_only_if_it_can_change_a_measurement(root, load, write, edit):
    besides, change = (FREE | COUNTED)[edit]
    write(root, besides)
    before = load()
    write(root, change)
    after = load()
    assert (after.identity != before.identity) == (edit in COUNTED)
    if edit in COUNTED and not any(name.startswith("site/") for name in change):
        assert after.build_folder != before.build_folder


def test_a_backend_may_move(root, load):
    before = load().identity
    assert load((root / "mine").rename(root / "renamed")).identity == before


def test_links_count_by_what_they_reach(root, load, write):
    write(root, {"far/a.c": "int a = 1;"})
    (root / "mine/linked").symlink_to(root / "far")
    (root / "far/loop").symlink_to(root / "mine")
    before = load().identity
    write(root, {"far/a.c": "int a = 2;"})
    assert load().identity != before


def test_whether_a_file_is_executable_counts(root, load):
    before = load().identity
    (root / "mine/main.py").chmod(0o600)
    assert load().identity == before
    (root / "mine/main.py").chmod(0o700)
    assert load().identity != before


@pytest.mark.parametrize("run", [["tool"], ["{}/tool"], ["sh", "-c", "exec {}/tool --log={}/log"]])
def test_a_program_that_it_runs_counts_and_its_log_does_not(root, load, write, monkeypatch, run):
    words = [word.replace("{}", str(root / "bin")) for word in run]
    write(root, manifest(run=words) | {"bin/tool": "1", "mine/environment.yml": None})
    (root / "bin/tool").chmod(0o700)
    monkeypatch.setenv("PATH", f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}")
    before = load().identity
    write(root, {"bin/log": "ran"})
    assert load().identity == before
    (root / "bin/tool").write_text("2")
    assert load().identity != before


@pytest.mark.parametrize("pinned", [True, False])
def test_the_choice_of_tools_counts_where_there_are_pins(root, load, write, monkeypatch, pinned):
    write(root, {} if pinned else {"mine/environment.yml": None})
    before = load().identity
    monkeypatch.setenv("ASSAY_TOOLCHAIN", "system")
    assert (load().identity != before) == pinned


def test_the_harness_python_and_its_helper_count(root, load, write, monkeypatch):
    helper = "impls/kit/python/assay_backend.py"
    source = shipped(helper).read_text()
    write(root, {helper: source, "mine/a.py": "from assay_backend import serve"})
    monkeypatch.setattr(backend_module, "shipped", root.joinpath)
    seen = [load().identity]
    write(root, {helper: f"{source}\nA = 1"})
    seen.append(load().identity)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 99, 0))
        seen.append(load().identity)
    assert len(set(seen)) == 3
