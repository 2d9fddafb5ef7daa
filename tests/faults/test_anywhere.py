"""An installed package, odd paths and other platforms. tests/system does it with real builds."""

import os
import platform
import re
import zipfile
from pathlib import Path

import pytest
from fault_support import shell
from support import install_wheel

from fhe_assay.provision import aliases, platforms, toolchain
from fhe_assay.provision.build import fetch_archive
from fhe_assay.workload import catalog

ODD = 'it\'s a "naïve" $HOME {x};:*'


def test_the_installed_package_works_in_odd_folders_and_stays_unchanged(sandbox):
    packages = install_wheel(sandbox.root / 'it\'s a "naïve" venv')
    odd = sandbox.root / ODD
    backend = Path(sandbox.backend(
        build=[shell("cp {source}/main.py {build}/main.py")],  # Unquoted, as in a Makefile.
        run=["{python}", "{build}/main.py"],
    )[1]).rename(sandbox.root / f"{ODD} backend")  # fmt: skip
    sandbox.toy_experiments({})
    (odd / "tmp").mkdir(parents=True)
    env = {"PYTHONPATH": str(sandbox.site), "ASSAY_CACHE": str(odd / "cache")}
    env |= {"TMPDIR": str(odd / "tmp")}

    def contents():
        files = (path for path in packages.rglob("*") if "__pycache__" not in path.parts)
        return {path: path.stat().st_mtime_ns for path in files if path.is_file()}

    before = contents()
    command = (packages.parents[2] / "bin/python", "-m", "fhe_assay")
    words = ("run", "toy", "--backend-path", backend, "--workdir", odd / "work")
    sandbox.assay(*words, command=command, env=env, expect=0)

    assert contents() == before
    assert (odd / "work/figures/quick/index.html").exists()
    assert {row["status"] for row in sandbox.table(odd / "work/results/quick/summary.csv")} == {
        "ok"
    }
    assert list((odd / "cache/builds").glob("toy-*/main.py"))


def test_an_odd_path_gets_a_plain_name_that_keeps_its_neighbours(tmp_path):
    (tmp_path / ODD / "impls/seal").mkdir(parents=True)
    alias = aliases.plain(tmp_path / ODD / "impls/seal")
    assert not set(str(alias)) & set(" '\"ï$;:*{")
    assert alias.parent.samefile(tmp_path / ODD / "impls")
    assert aliases.plain(Path("/usr/bin")) == Path("/usr/bin")


def test_on_an_unsupported_platform_models_still_work(sandbox):
    (sandbox.site / "sitecustomize.py").write_text(
        "import platform\nplatform.system = lambda: 'Darwin'\nplatform.machine = lambda: 'arm64'\n"
    )
    sandbox.toy_experiments({"backends": ["toy", "model"]})
    outcome = sandbox.assay("run", "toy", *sandbox.backend(), expect=0)
    assert "(Darwin arm64) is unsupported" in outcome.err and "container" in outcome.err
    assert {row["status"] for row in sandbox.summary(backend="model")} == {"ok"}
    assert "container" in sandbox.summary(backend="toy", status="skipped")[0]["reason"]
    assert not sandbox.events()


@pytest.mark.parametrize(
    ("machine", "libc", "words"),
    [
        ("aarch64", ("glibc", "2.36"), "Linux aarch64"),
        ("x86_64", ("glibc", "2.17"), "with glibc 2.17"),
        ("x86_64", ("", ""), "without glibc"),
    ],
)
def test_another_linux_may_try_its_own_tools(private_cache, monkeypatch, machine, libc, words):
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)
    seal = catalog.backends()["seal"]
    assert words in platforms.obstacle_to(seal)
    monkeypatch.setitem(os.environ, "ASSAY_TOOLCHAIN", "system")
    assert not platforms.obstacle_to(seal)


def test_a_backend_that_needs_a_later_glibc_is_skipped_before_any_download(sandbox, server):
    (sandbox.site / "sitecustomize.py").write_text(
        "import platform\nplatform.libc_ver = lambda: ('glibc', '2.31')\n"
    )
    archive = {"sha256": "0" * 64, "sources": [{"url": server.url("whole")}]}
    wheel = {"name": "wheel", "archive": archive, "override": "ASSAY_TOY_DIR"}
    backend = sandbox.backend(needs_glibc="2.34", dependencies=[wheel])
    sandbox.toy_experiments({})
    reason = "needs glibc 2.34 or later, and this machine has glibc 2.31"

    sandbox.assay("run", "toy", *backend, expect=0)
    assert {(row["status"], reason in row["reason"]) for row in sandbox.summary()} == {
        ("skipped", True)
    }
    assert reason in sandbox.assay("fetch", "toy", *backend, expect=0).out
    doctor = sandbox.assay("doctor", "--offline", *backend, expect=0).out
    assert re.search(rf"gap +toy +{reason}\n.*ASSAY_TOY_DIR", doctor)
    assert not server.requests

    (own := sandbox.root / "own").mkdir()
    sandbox.assay("run", "toy", *backend, env={"ASSAY_TOY_DIR": str(own)}, expect=0)
    assert {row["status"] for row in sandbox.summary()} == {"ok"}


@pytest.mark.parametrize(
    ("libc", "runs"),
    [
        (("glibc", "2.4"), False),
        (("glibc", "2.33.9000"), False),
        (("musl", "3.0"), False),
        (("glibc", "2.34"), True),
        (("glibc", "2.100"), True),
    ],
)
def test_ones_own_tools_do_not_lift_what_a_wheel_needs(private_cache, monkeypatch, libc, runs):
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)
    monkeypatch.setenv("ASSAY_TOOLCHAIN", "system")
    monkeypatch.delenv("ASSAY_OPENFHE_PYTHON_DIR", raising=False)
    assert (platforms.obstacle_to(catalog.backends()["openfhe-python"]) == "") is runs


@pytest.mark.native
def test_pinned_wheels_need_the_glibc_that_their_backends_state():
    """A wheel's tag may say `any`; the symbol versions in its libraries tell the truth."""
    needed, stated = {}, {}
    for name, backend in catalog.backends().items():
        minors = [platforms.OLDEST_GLIBC[1]]
        for dependency in filter(lambda each: each.archive, backend.manifest.dependencies):
            if zipfile.is_zipfile(path := fetch_archive(dependency.name, dependency.archive)):
                with zipfile.ZipFile(path) as wheel:
                    for library in (n for n in wheel.namelist() if re.search(r"\.so\b", n)):
                        minors += map(int, re.findall(rb"GLIBC_2\.(\d+)", wheel.read(library)))
        needed[name] = f"2.{max(minors)}"
        stated[name] = backend.manifest.needs_glibc or f"2.{minors[0]}"
    assert needed == stated


def test_doctor_names_the_programs_that_snakemake_needs(sandbox):
    report = sandbox.assay("doctor", "--offline", env={"PATH": str(sandbox.root)}, expect=1).out
    assert re.findall(r"problem +(\w+) +not on PATH", report) == ["bash", "which"]


def test_a_toolchain_needs_no_binutils_of_the_machine(tmp_path):
    for name in ("x86_64-conda-linux-gnu-ar", "x86_64-conda-linux-gnu-cc", "cc"):
        (tmp_path / name).write_text(name)
    toolchain.link_short_names(tmp_path)
    assert (tmp_path / "ar").read_text() == "x86_64-conda-linux-gnu-ar"
    assert (tmp_path / "cc").read_text() == "cc"


def test_only_a_backend_marked_native_is_tuned_to_the_host():
    """The container image relies on it."""
    tuning = (b"-march=native", b"-mcpu=native", b"target-cpu=native", b"-mtune=native")
    for backend in catalog.backends().values():
        files = [path for path in backend.folder.rglob("*") if path.is_file()]
        tuned = [path for path in files if any(flag in path.read_bytes() for flag in tuning)]
        assert backend.manifest.native or not tuned
