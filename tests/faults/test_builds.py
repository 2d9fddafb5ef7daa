"""A build is what it says, whatever the shell holds and whatever a variable points at."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from fault_support import shell

from fhe_assay.provision import installation, variables
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built, ensure_tools
from fhe_assay.system.errors import InputError
from fhe_assay.system.package import shipped

FLAGS = """CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS CMAKE_BUILD_TYPE CMAKE_TOOLCHAIN_FILE
    RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_PROFILE_RELEASE_OPT_LEVEL RUSTC_WRAPPER GOFLAGS GOAMD64
    CFLAGS_x86_64 CC_x86_64 CMAKE_CXX_COMPILER_LAUNCHER PKG_CONFIG_LIBDIR
    CGO_CFLAGS LD_PRELOAD LD_AUDIT GLIBC_TUNABLES MALLOC_PERTURB_ GOGC OMP_WAIT_POLICY BASH_ENV"""
SETTINGS = """https_proxy NO_PROXY SSL_CERT_FILE REQUESTS_CA_BUNDLE PIP_INDEX_URL GOPROXY CARGO_HOME
    CARGO_REGISTRIES_SITE_INDEX CARGO_HTTP_CAINFO MYLIB_HOME"""
LIBRARY = {"name": "library", "override": "TOY_LIBRARY", "build": [shell("env > {prefix}/seen")]}


@pytest.fixture
def load(sandbox, monkeypatch):
    """The toy backend, whose builds write down their variables, as a new process would see it."""
    monkeypatch.setenv("ASSAY_CACHE", str(sandbox.cache))

    def loaded(**manifest):
        build = [shell("env > {build}/seen; echo >> {incremental}/builds")]
        _, folder = sandbox.backend(dependencies=[LIBRARY], build=build, **manifest)
        return Backend.load(Path(folder))

    return loaded


def seen_by_builds(backend):
    folders = ensure_built(backend, 1), backend.dependency_folder(*backend.manifest.dependencies)
    return [(folder / "seen").read_text() for folder in folders]


def places(backend):
    library = backend.dependency_folder(*backend.manifest.dependencies)
    return {backend.identity, backend.build_folder, library}


def test_flags_reach_no_build_and_no_run_but_other_settings_do(load, monkeypatch):
    clean = places(load())
    for name in FLAGS.split():
        monkeypatch.setenv(name, "slow-flag")
    for name in SETTINGS.split():
        monkeypatch.setenv(name, "site")
    backend = load()
    for seen in seen_by_builds(backend):
        assert "slow-flag" not in seen
        assert {f"{name}=site" for name in SETTINGS.split()} <= set(seen.splitlines())
    assert places(backend) == clean
    assert "slow-flag" not in backend.environment(1).values()


@pytest.mark.parametrize("name", ["CC", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "ASKED_FOR"])
def test_a_variable_that_is_let_through_makes_other_builds_and_is_recorded(load, monkeypatch, name):
    monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", "/home/ada")
    plain = load(inherit=["ASKED_FOR"])
    before = places(plain)
    ensure_built(plain, 1)
    monkeypatch.setenv(name, "/home/ada/tools")
    backend = load(inherit=["ASKED_FOR"])
    assert not places(backend) & before
    assert all(f"{name}=/home/ada/tools\n" in seen for seen in seen_by_builds(backend))
    assert (backend.incremental_folder / "builds").read_text() == "\n"
    assert backend.describe("", unoptimised=False).variables[name] == "~/tools"


def test_a_pinned_toolchain_takes_no_compiler_from_the_shell(monkeypatch):
    monkeypatch.setenv("CC", "cc -O0")
    monkeypatch.setenv("LD_LIBRARY_PATH", "/elsewhere")
    monkeypatch.setattr(variables, "_python_needs_library_path", lambda: False)
    assert variables.recorded([], machines_tools=False) == {}
    monkeypatch.setattr(variables, "_python_needs_library_path", lambda: True)
    assert variables.recorded([], machines_tools=False) == {"LD_LIBRARY_PATH": "/elsewhere"}


def test_the_manifests_own_flags_are_part_of_a_dependencys_key(load):
    assert not places(load(env={"CFLAGS": "-O0"})) & places(load())


def test_an_incremental_folder_of_unknown_origin_is_emptied_and_ours_is_kept(load):
    folder = load().incremental_folder
    folder.mkdir(parents=True)
    (folder / "slow.o").touch()
    ensure_built(load(), 1)
    ensure_built(load(env={"EDITED": "1"}), 1)
    assert not (folder / "slow.o").exists()
    assert (folder / "builds").read_text() == "\n\n"


def test_any_change_to_an_installation_shows_and_only_changed_files_are_read(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "own/cache"))
    monkeypatch.setattr(installation, "_SETTLED_SECONDS", -1)
    read, file_digest = [], installation.file_digest
    monkeypatch.setattr(installation, "file_digest", lambda p: read.append(p) or file_digest(p))
    own, elsewhere = tmp_path / "own", tmp_path / "real.so"
    (own / ".libs").mkdir(parents=True)
    (own / "loop").symlink_to(own)
    (own / ".libs/linked.so").symlink_to(elsewhere)
    (own / "header.h").write_text("same")
    elsewhere.write_text("fast")
    first = installation.digest(own)

    read.clear()
    (own / "__pycache__").mkdir()
    (own / "__pycache__/module.pyc").touch()
    assert (installation.digest(own), read) == (first, [])

    before = elsewhere.stat()
    while elsewhere.stat().st_ctime_ns == before.st_ctime_ns:
        elsewhere.write_text("slow")
        os.utime(elsewhere, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert installation.digest(own) != first
    assert read == [own / ".libs/linked.so"]

    elsewhere.write_text("fast")
    elsewhere.chmod(0o600)
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "moved/cache"))
    assert installation.digest(own.rename(tmp_path / "moved")) == first


def test_an_override_may_name_a_file_only_where_no_folder_is_expected(load, sandbox, monkeypatch):
    library = sandbox.root / "library.so"
    library.write_text("fast")
    monkeypatch.setenv("TOY_LIBRARY", str(library))
    with pytest.raises(InputError, match=r"TOY_LIBRARY: .* is not a folder"):
        load().check()
    _, folder = sandbox.backend(dependencies=[{"name": "library", "override": "TOY_LIBRARY"}])
    Backend.load(Path(folder)).check()
    before = Backend.load(Path(folder)).identity
    library.write_text("slow")
    assert Backend.load(Path(folder)).identity != before


def test_a_swapped_library_is_built_and_measured_again_and_a_debug_one_is_marked(sandbox):
    own = sandbox.work / "own"
    own.mkdir()
    backend = sandbox.backend(
        dependencies=[LIBRARY | {"built_by": "a stranger"}],
        build=[shell("cp {dependency.library}/main.py {build}")],
        run=["{python}", "{build}/main.py"],
    )
    source = Path(backend[1], "main.py").read_text()
    sandbox.toy_experiments({})

    def marks_after_run(library):
        (own / "main.py").write_text(library)
        words = "run", "toy", *backend, "--workdir", "elsewhere"
        sandbox.assay(*words, env={"TOY_LIBRARY": "own"}, expect=0)
        return {row["marks"] for row in sandbox.table("elsewhere/results/quick/summary.csv")}

    assert marks_after_run(source) == {"own installation"}
    debug = source.replace('build="toy 1"', "unoptimised=True")
    assert marks_after_run(debug) == {"unoptimised; own installation"}


@pytest.mark.native
def test_the_cpp_helper_reports_a_debug_build_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-DFROM_THE_SHELL")
    monkeypatch.setenv("SOME_LIBRARYS_SWITCH", "FROM_THE_SHELL")
    backend = Backend.load(shipped("impls/c-client"))
    ensure_tools(backend)
    env = backend.environment(1)
    assert "FROM_THE_SHELL" not in str(env)
    source = '#include "assay/backend.hpp"\nint main() { return assay::serve(""); }'
    words = ["-std=c++20", "-O0", "-I{kit}/cpp", "-I{toolchain}/include", "-xc++", "-", "-odebug"]
    compiler = [env.get("CXX", "c++"), *backend.expand(words)]
    subprocess.run(compiler, input=source, text=True, cwd=tmp_path, env=env, check=True)

    for program, unoptimised in (
        (tmp_path / "debug", True),
        (ensure_built(backend, 1) / "backend", False),
    ):
        reply = subprocess.run([program], input=b"{}\n", capture_output=True, check=True).stdout
        assert json.loads(reply)["unoptimised"] is unoptimised
