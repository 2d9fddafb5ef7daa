"""`bd-client`, as a user runs it."""

import subprocess
import sys

import numpy as np
import pytest
from support import REPOSITORY

from fhe_assay.provision.build import ensure_built
from fhe_assay.studies.deflation import ring, wire
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native


@pytest.fixture(scope="module")
def program():
    return ensure_built(catalog.backends([])["c-client"], 1) / "bd-client"


@pytest.fixture
def run(program, tmp_path, monkeypatch):
    """In a folder that holds the keys `sk` and `pk`, and `message`, which encrypts `plain`."""

    def run(line, status=0, given=b""):
        done = subprocess.run([program, *line.split()], input=given, capture_output=True)
        assert done.returncode == status, done.stderr
        return done.stderr.decode() if status else done.stdout

    monkeypatch.chdir(tmp_path)
    (tmp_path / "plain").write_bytes(bytes(range(256)) * 2 + b"end")
    run("keygen sk pk --log-n 8")
    run("encrypt pk plain message")
    return run


@pytest.mark.parametrize(
    ("length", "options"),
    [(0, ""), (1, ""), (9000, ""), (514, "--type i16"), (2048, "--type i32 --reorder")],
)
def test_any_bytes_come_back_through_pipes(run, length, options):
    content = np.random.default_rng(length).bytes(length)
    message = run(f"encrypt pk /dev/stdin /dev/stdout {options}", given=content)
    assert run(f"decrypt sk /dev/stdin /dev/stdout {options}", given=message) == content


def test_python_decrypts_the_papers_ciphertext(run, tmp_path):
    values = np.random.default_rng(0).integers(-(2**15), 2**15, 2**16).astype("<i2")
    run("keygen sk16 pk16")
    message = run("encrypt pk16 /dev/stdin /dev/stdout --type i16", given=values.tobytes())
    assert len(message) == 983_040 + wire.HEADER_BYTES
    (key,) = wire.read((tmp_path / "sk16").read_bytes(), wire.Kind.SECRET_KEY)
    (part,) = wire.read(message, wire.Kind.CIPHERTEXT)
    found = ring.decrypt(*part.polynomials, *key.polynomials, key.psi)
    noise = found - (values.astype(np.int64) << 39)
    assert noise.std() == pytest.approx((10.5 * (4 * 2**16 / 3 + 1)) ** 0.5, rel=0.05)


def test_secrets_are_private_and_each_run_draws_new_noise(run, tmp_path):
    run("decrypt sk message back")
    assert [(tmp_path / name).stat().st_mode & 0o77 for name in ("sk", "back")] == [0, 0]
    assert run("encrypt pk plain /dev/stdout") != (tmp_path / "message").read_bytes()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "usage"),
        ("encode pk plain out", "unknown action 'encode'"),
        ("encrypt pk plain", "takes 3 files, not 2"),
        ("encrypt pk plain out --type", "unknown type"),
        ("encrypt pk plain out --log-n 9", "no option '--log-n'"),
        ("keygen a b --log-n -1", "whole number"),
        ("keygen a b --log-n 7", "ring degree"),
        ("keygen a b --psi 5", "root of unity"),
        ("keygen sk b", "sk exists"),
        ("keygen a a", "two files"),
        ("encrypt pk absent out", "cannot read absent"),
        ("encrypt pk . out", "cannot read ."),
        ("encrypt pk plain absent/out", "cannot write absent/out"),
        ("encrypt sk plain out", "another kind"),
        ("encrypt pk plain ./plain", "both input and output"),
        ("encrypt pk plain sk", "sk holds a key"),
        ("encrypt pk plain message --type i16", "not whole i16"),
        ("encrypt pk plain message --fraction-bits 0", "outside"),
        ("encrypt pk plain message --reorder", "multiple of N"),
        ("decrypt sk cut plain", "shorter"),
        ("decrypt sk padded plain", "longer"),
        ("decrypt other-sk message plain", "is this its key"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(run, tmp_path, line, named):
    message = (tmp_path / "message").read_bytes()
    (tmp_path / "cut").write_bytes(message[: len(message) // 3])
    (tmp_path / "padded").write_bytes(message + b"\n")
    run("keygen other-sk other-pk --log-n 8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert named in run(line, status=2)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_compilers_warnings_do_not_stop_the_manuals_build(real):
    cmake = (sys.executable, "-m", "fhe_assay.provision", "c-client", "--", "cmake")
    source = REPOSITORY / "impls/c-client"
    # Stands for any compiler that warns where the pinned one does not, as GCC 12 does.
    flags = "-DCMAKE_C_FLAGS=-Wtraditional"
    real.assay(command=(*cmake, "-S", source, "-B", "build", "-G", "Ninja", flags), expect=0)
    built = real.assay(command=(*cmake, "--build", "build"), expect=0)
    assert "warning:" in built.out
    assert (real.work / "build/bd-client").is_file()
